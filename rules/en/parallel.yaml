version: 1
language: en

texts:
  exposed-communication.title: "Communication is not overlapped with compute: {roles}"
  exposed-communication.role.dp: data parallelism (dp)
  exposed-communication.role.tp: tensor parallelism (tp)
  exposed-communication.role.cp: context parallelism (cp)
  exposed-communication.role.ep: expert parallelism (ep)
  exposed-communication.role.pp: pipeline parallelism (pp)
  exposed-communication.role.unknown: traffic of no known role
  exposed-communication.summary: >-
    For {role}, data moves for {transfer}, and nothing computes during {exposed} of that. {time} would fit under
    {compute}.
  exposed-communication.under.dp: the passes that make the gradients and first use the parameters
  exposed-communication.under.tp: the matmuls beside it
  exposed-communication.under.cp: attention
  exposed-communication.under.ep: the experts' matmuls
  exposed-communication.under.pp: other micro-batches
  exposed-communication.under.unknown: the step's compute, as far as that does not depend on it
  exposed-communication.no-fault: Waiting for other ranks is not counted, and no rank or link is at fault.
  exposed-communication.remedy: Start each transfer as soon as its data is ready, and compute something else until it is needed.
  exposed-communication.clean: No role has much exposed transfer that compute could hide.
  exposed-communication.left-out: Operators whose waiting cannot be told from their transfer were left out.
  exposed-communication.unsplit: >-
    Waiting cannot be told from transfer here. Open all the ranks of a group, or capture with profiler_level=Level1.
  exposed-communication.no-data: No rank has both kernels and communication.

  remedy.overlap-grad-reduce: In Megatron and MindSpeed, reduce the gradients in buckets during the backward pass.
  remedy.overlap-param-gather: In Megatron and MindSpeed, gather the new parameters during the next forward pass.
  remedy.fsdp-prefetch: >-
    With FSDP, wrap each layer by itself and fetch the next one's parameters ahead. In FSDP2, call fully_shard on each
    layer, and set_modules_to_forward_prefetch to fetch further ahead.
  remedy.fsdp-prefetch.caveat: Each layer that is fetched ahead takes memory.
  remedy.ddp-buckets: >-
    DistributedDataParallel reduces gradients during the backward pass by itself. Use it in place of an all_reduce of
    your own, and keep bucket_cap_mb well below the size of the gradients.
  remedy.ascend-mc2: In MindSpeed, fuse each collective with its matmul.
  remedy.ascend-mc2.caveat: --use-ascend-coc is another way, and cannot be combined with it.
  remedy.tp-comm-overlap: In Megatron with Transformer Engine, run each collective in pieces beside its matmul.
  remedy.matmul-all-reduce: Fuse each all-reduce with its matmul, by torch_npu.npu_mm_all_reduce_base.
  remedy.cp-send-recv-overlap: In MindSpeed's ring attention, overlap the sends and receives.
  remedy.moe-alltoall-overlap: In MindSpeed, run the all-to-alls beside the experts' matmuls.
  remedy.moe-alltoall-overlap.caveat: With the allgather dispatcher, the switch is --moe-allgather-overlap-comm.
  remedy.moe-expert-parallel-overlap: In Megatron, run one micro-batch's all-to-alls beside another's compute.
  remedy.two-batch-overlap: >-
    Split each batch in two, so that one half computes while the other's tokens move: --enable-dbo in vLLM, or
    --enable-two-batch-overlap in SGLang.
  remedy.two-batch-overlap.caveat: Not every backend has it, and small batches lose by being split.
  remedy.interleaved-p2p: >-
    Megatron and MindSpeed overlap sends and receives only in the interleaved schedule. Turn that on, and leave out
    --no-overlap-p2p-communication.
  remedy.asynchronous-collective: >-
    Call the collective with async_op=True, and wait for its handle only where the result is needed. If the job has a
    parallel layout, give it with --layout to get the switch for its role.
  remedy.overlap-remainder: >-
    Most of one role's transfer is hidden already, so its switch is on. What remains is usually the first or last
    piece: try smaller buckets, or move less by using 16 bits.

  expert-imbalance.title: The experts of rank {ranks} get more than their share of tokens
  expert-imbalance.title.several: The experts of ranks {ranks} get more than their share of tokens
  expert-imbalance.summary: >-
    The experts of rank {rank} take {ratio} the time of an even share, and its other kernels do not, so its device is
    not at fault. The other ranks of its group wait for it in each layer.
  expert-imbalance.summary.layers: >-
    The totals are near even, but in each layer some rank's experts have more to do, and the others of its group wait
    for it.
  expert-imbalance.remedy: Route the tokens more evenly, or spread the busiest experts over the ranks.
  expert-imbalance.clean: No rank's experts have clearly more than their share.
  expert-imbalance.no-experts: No kernel is a grouped matmul of experts.
  expert-imbalance.no-peers: No two ranks of one expert group have kernels to compare.

  remedy.balance-router: >-
    In Megatron, raise --moe-aux-loss-coeff or use --moe-router-enable-expert-bias. --moe-expert-capacity-factor caps
    the load by dropping tokens.
  remedy.balance-router.caveat: These change what the model learns.
  remedy.place-experts: MindSpeed can move experts between the ranks of a group as their load changes.
  remedy.serving-expert-balance: Let the engine move and copy busy experts, with --enable-eplb in vLLM or SGLang.
