version: 1
language: en

texts:
  slow-rank.title: Rank {ranks} holds the others up
  slow-rank.title.several: Ranks {ranks} hold the others up
  slow-rank.cause.compute: "Rank {rank} is slow in compute: its kernels take {time} ({share}) longer than its peers'."
  slow-rank.cause.host: "Rank {rank} is slow on the host: its device stands idle for {time} longer than its peers'."
  slow-rank.cause.unknown: >-
    Rank {rank} spends {time} ({share}) more between its communication calls than its peers.
    Its step_trace_time.csv would tell whether in compute or on the host.
  slow-rank.cost.step: That costs them {time} per step, {share} of the step.
  slow-rank.cost.capture: That costs them {time}, {share} of all the time analysed.
  slow-rank.victims: "Late in other groups only because they waited first, and not at fault: rank {ranks}."
  slow-rank.stages.declared: Ranks were compared within their pipeline stage.
  slow-rank.stages.inferred: The job declares no pipeline stages, so they were inferred from its communication.
  slow-rank.stages.unknown: Nothing here shows pipeline stages; if the job has them, their differences may pass for a slow rank.
  slow-rank.unchecked: "Missing, or with no peer to compare with, and so not checked: rank {ranks}."
  slow-rank.copy: "Worth copying from the server, to compare operators and stacks: the folders of rank {ranks}."
  slow-rank.remedy.compute: >-
    Compare its kernels with a peer's. Larger shapes or more calls mean uneven work: balance sequence lengths, experts
    or layers. The same kernels running slower point to the chip: check its clock, temperature and power with npu-smi,
    or move the rank to another device.
  slow-rank.remedy.host: >-
    Look at its host: a slow data loader or disk, other processes on its cores, garbage collection, or logging and
    checkpoints that only this rank does. Bind each rank to CPU cores of its own.
  slow-rank.slack: Another stage is busier still, so the step may shrink by far less.
  slow-rank.clean: None of the {count} ranks compared holds the others up.
  slow-rank.single-steps: "In single steps some do (rank {ranks}; step {steps}): choose one of those steps."
  slow-rank.one-rank: It needs two or more ranks. Open the folder that holds them all.
  slow-rank.no-peers: No two ranks of one pipeline stage have times for the same step.

  slow-link.title: The link {link} is slow
  slow-link.title.several: "{count} links are slow"
  slow-link.link: "{link} moves {bandwidth} over {transport}, where links with the same traffic move {expected}."
  slow-link.common-end: All of them end at rank {rank}, so suspect its port before the links.
  slow-link.unresolved: An end such as ?3 is a position in the group, whose rank was not profiled.
  slow-link.hidden: The slow rank may hide this cost until it is fixed.
  slow-link.copy: "Worth copying from the server, to see the single transfers: the folders of rank {ranks}."
  slow-link.remedy.network: >-
    Check both ends' ports, optics and cable for errors and retransmissions with hccn_tool, and the switches between them
    for congestion. Swapping one of the hosts shows which end it is.
  slow-link.remedy.local: Check the health and the topology of both devices with npu-smi, and whether another job shares them.
  slow-link.clean: No link is far slower than its like ({count} compared; the slowest has {share} of their bandwidth).
  slow-link.unchecked: "With no matrix here, and so not checked: the links from rank {ranks}."
  slow-link.no-links: There is no communication matrix. Capture a distributed job with profiler_level=Level1 or higher.
  slow-link.no-peers: No two links carry like messages that are large enough to show their speed.
