version: 1
language: en

texts:
  verdict.ranks: "Ranks compared: {ranks}."
  verdict.steps: "Steps compared: {steps}."
  verdict.steps.unchecked: "Steps with nothing to compare: {steps}."
  verdict.whole-capture: The capture was compared as a whole, without steps.
  verdict.groups: "Groups compared: {groups}."
  verdict.groups.unchecked: "Groups with nothing to compare: {groups}."

  slow-rank.title: Rank {ranks} is a straggler
  slow-rank.title.several: Ranks {ranks} are stragglers
  slow-rank.title.pause: Rank {ranks} is a straggler in step {steps}
  slow-rank.pause: Rank {rank} is late only in step {steps}, by up to {time}. The following figures are means over all steps.
  slow-rank.peers.group: Those peers are its tensor-parallel group, which ran the same shapes.
  slow-rank.peers.stage: Those peers are the ranks that ran the same shapes at the usual speed.
  slow-rank.peers.other-stages: Its whole stage is slow, and those peers are the other stages, on kernels of the same shapes.
  slow-rank.peers.group.totals: Those peers are its tensor-parallel group, which shares its work.
  slow-rank.peers.totals: It may have more work or a slower device.
  slow-rank.cause.compute: "Rank {rank} is slow in compute: its kernels take {time} ({share}) longer than its peers'."
  slow-rank.cause.host: "Rank {rank} is host-bound: its device idles for {time} longer than its peers'."
  slow-rank.cause.launches: >-
    The host of rank {rank} takes {time} from one launch to the next, against {usual} for its peers.
  slow-rank.paused: "Ranks that are late because of garbage collection or the data loader, which have their own findings: {ranks}."
  slow-rank.hidden-host: Work queued on its device hides most of that, but will not once the kernels get shorter.
  slow-rank.cause.unknown: >-
    Rank {rank} spends {time} ({share}) more between its communication calls than its peers. Its step_trace_time.csv
    would show whether compute or the host is slow.
  slow-rank.cost.step: That costs them {time} per step, {share} of the step.
  slow-rank.cost.capture: That costs them {time}, {share} of all the time analysed.
  slow-rank.victims: "Ranks that are late in other groups only because they waited first, and are not at fault: {ranks}."
  slow-rank.stages.declared: Ranks were compared within their pipeline stage.
  slow-rank.stages.inferred: The job declares no pipeline stages, so they were inferred from its communication.
  slow-rank.stages.unknown: >-
    Nothing here shows pipeline stages; if the job has them, a heavy stage may be mistaken for a straggler.
  slow-rank.basis.shapes: "Ranks whose devices were compared on kernels of the same shapes, wherever those ran: {ranks}."
  slow-rank.basis.totals: >-
    Ranks that could not be compared on kernel shapes: {ranks}. There, more work looks like a slower device, and a slow stage
    cannot be detected.
  slow-rank.basis.unshared: >-
    Ranks that were not checked for a slow device, since the others run almost none of the same kernels: {ranks}.
  slow-rank.alone: "Ranks that were not checked for a slow host, for lack of a peer in the stage: {ranks}."
  slow-rank.heavy-stage: >-
    The stage of rank {ranks} computes {share} longer than the other stages, because of more work or slower devices.
    Moving layers off it may shorten the step.
  slow-rank.heavy-stage.work: >-
    The stage of rank {ranks} computes {share} longer than the other stages. It has more work, and its devices are not at
    fault. Moving layers off it may shorten the step.
  slow-rank.unchecked: "Ranks that are missing or have no peer, and so were not checked: {ranks}."
  slow-rank.copy: "To compare operators and stacks, copy these ranks' folders from the server: {ranks}."
  slow-rank.remedy.compute: >-
    Compare its kernels with a peer's. Larger shapes or more calls mean uneven work: balance sequence lengths, experts
    or layers. The same kernels running slower point to the chip: check its clock, temperature and power with npu-smi,
    or move the rank to another device.
  slow-rank.remedy.compute.gpu: >-
    Compare its kernels with a peer's. Longer inputs mean uneven work: balance sequence lengths, experts or layers. The
    same work running slower points to the GPU: check its clock, temperature and power with nvidia-smi, or move the rank
    to another device.
  slow-rank.remedy.device: >-
    The same work runs slower, which points to the chip. Check its clock, temperature and power with npu-smi, and whether
    another job shares it, or move the rank to another device. Where a whole host is slow, check its cooling and power first.
  slow-rank.remedy.device.gpu: >-
    The same work runs slower, which points to the GPU. Check its clock, temperature and power with nvidia-smi, and whether
    another job shares it, or move the rank to another device.
  slow-rank.remedy.pause: >-
    A delay in single steps does not indicate a faulty device. Select such a step to see what happened in it, and
    capture more steps to see whether it recurs.
  slow-rank.remedy.host: >-
    Check its host for a slow data loader or disk, other processes on its cores, garbage collection, or logging and
    checkpoints that only this rank does. Bind each rank to dedicated CPU cores.
  slow-rank.slack: Another stage is even busier, so the step may shrink by far less.
  slow-rank.slack.work: >-
    Ranks with more work are even busier, so the step may shrink by far less until load-imbalance is fixed.
  slow-rank.clean: None of the {count} ranks compared is a straggler.
  slow-rank.single-steps: "Some are late in single steps (rank {ranks}; step {steps}): select one of those steps."
  slow-rank.single-steps.others: Others are late in single steps (rank {ranks}; step {steps}).
  slow-rank.one-rank: It needs two or more ranks. Open the folder that holds them all.
  slow-rank.no-peers: No two ranks of one pipeline stage have times for the same step.

  load-imbalance.title: Rank {ranks} has more work than its peers
  load-imbalance.title.several: Ranks {ranks} have more work than their peers
  load-imbalance.summary: >-
    Rank {rank} has {time} ({share}) more compute than its peers, from larger inputs or more kernels. Its device is not
    at fault.
  load-imbalance.remedy: >-
    Give each replica the same work: pack sequences to one length, or distribute them by cost. The cost of attention
    grows with the square of the length.
  load-imbalance.clean: No rank has clearly more work than the others of its stage.
  load-imbalance.no-peers: No two ranks of one pipeline stage have kernels to compare.

  slow-link.title: The link {link} is slow
  slow-link.title.several: "{count} links are slow"
  slow-link.link: "{link} reaches {bandwidth} over {transport}, while links with the same traffic reach {expected}."
  slow-link.common-end: All of them end at rank {rank}, so suspect its port before the links.
  slow-link.unresolved: An end such as ?3 is a position in the group, whose rank was not profiled.
  slow-link.hidden: The straggler may mask this cost until it is fixed.
  slow-link.copy: "To see the single transfers, copy these ranks' folders from the server: {ranks}."
  slow-link.remedy.network: >-
    Check both ends' ports, optics and cable for errors and retransmissions with hccn_tool, and the switches between them
    for congestion. Swapping one of the hosts shows which end it is.
  slow-link.remedy.local: Check the health and the topology of both devices with npu-smi, and whether another job shares them.
  slow-link.clean: No link is far slower than its peers ({count} compared; the slowest has {share} of their bandwidth).
  slow-link.unchecked: "Ranks whose links were not checked, for lack of a communication matrix: {ranks}."
  slow-link.no-links: There is no communication matrix. Capture a distributed job with profiler_level=Level1 or higher.
  slow-link.no-links.gpu: A GPU trace does not record the traffic of each link.
  slow-link.no-peers: No two links carry similar messages that are large enough to show their speed.
