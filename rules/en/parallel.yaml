version: 1
language: en

texts:
  exposed-communication.title: "Communication is not overlapped with compute: {roles}"
  exposed-communication.role.dp: data parallelism (dp)
  exposed-communication.role.tp: tensor parallelism (tp)
  exposed-communication.role.cp: context parallelism (cp)
  exposed-communication.role.ep: expert parallelism (ep)
  exposed-communication.role.pp: pipeline parallelism (pp)
  exposed-communication.role.unknown: traffic of unknown role
  exposed-communication.summary: >-
    For {role}, transfers take {transfer}, of which {exposed} is exposed. {time} could overlap with {compute}.
  exposed-communication.under.dp: the passes that produce the gradients and first use the parameters
  exposed-communication.under.tp: the adjacent matmuls
  exposed-communication.under.cp: attention
  exposed-communication.under.ep: the experts' matmuls
  exposed-communication.under.pp: other micro-batches
  exposed-communication.under.unknown: the step's compute that does not depend on it
  exposed-communication.no-fault: Waiting for other ranks is not counted, and no rank or link is at fault.
  exposed-communication.remedy: Start each transfer as soon as its data is ready, and compute something else until it is needed.
  exposed-communication.clean: No role has much exposed transfer that compute could overlap.
  exposed-communication.left-out: Operators whose waiting cannot be separated from their transfer were left out.
  exposed-communication.unsplit: >-
    Waiting cannot be separated from transfer here. Open all the ranks of a group, or capture with
    profiler_level=Level1.
  exposed-communication.no-data: No rank has both kernels and communication.
  exposed-communication.unsplit.gpu: Waiting cannot be told from transfer here. Open the traces of all the ranks of a group.

  remedy.overlap-grad-reduce: In Megatron and MindSpeed, overlap the gradient reduction with the backward pass.
  remedy.overlap-param-gather: In Megatron and MindSpeed, overlap the parameter all-gather with the next forward pass.
  remedy.fsdp-prefetch: >-
    With FSDP, wrap each layer separately and prefetch the next layer's parameters. In FSDP2, call fully_shard on each
    layer, and set_modules_to_forward_prefetch to prefetch further ahead.
  remedy.fsdp-prefetch.caveat: Each prefetched layer takes memory.
  remedy.ddp-buckets: >-
    DistributedDataParallel overlaps the gradient reduction with the backward pass by itself. Use it instead of your own
    all_reduce, and keep bucket_cap_mb well below the size of the gradients.
  remedy.ascend-mc2: In MindSpeed, fuse each collective with its matmul.
  remedy.ascend-mc2.caveat: --use-ascend-coc is an alternative, and cannot be combined with it.
  remedy.tp-comm-overlap: >-
    In Megatron with Transformer Engine, split each collective into chunks that overlap with its matmul.
  remedy.matmul-all-reduce: Fuse each all-reduce with its matmul, using torch_npu.npu_mm_all_reduce_base.
  remedy.cp-send-recv-overlap: In MindSpeed's ring attention, overlap the sends and receives.
  remedy.moe-alltoall-overlap: In MindSpeed, overlap the all-to-alls with the experts' matmuls.
  remedy.moe-alltoall-overlap.caveat: With the allgather dispatcher, the flag is --moe-allgather-overlap-comm.
  remedy.moe-expert-parallel-overlap: In Megatron, overlap one micro-batch's all-to-alls with another's compute.
  remedy.two-batch-overlap: >-
    Split each batch in two, so that one half computes while the other's tokens move: --enable-dbo in vLLM, or
    --enable-two-batch-overlap in SGLang.
  remedy.two-batch-overlap.caveat: Not every backend supports it, and small batches get slower when split.
  remedy.interleaved-p2p: >-
    Megatron and MindSpeed overlap sends and receives only in the interleaved schedule. Turn that on, and leave out
    --no-overlap-p2p-communication.
  remedy.asynchronous-collective: >-
    Call the collective with async_op=True, and wait for its handle only where the result is needed. If the job has a
    parallel layout, give it with --layout to see the flag for this kind of parallelism.
  remedy.overlap-remainder: >-
    Most of one role's transfer is already overlapped, so overlap is turned on for it. What remains is usually the first
    or last chunk: try smaller buckets, or communicate in 16 bits.

  expert-imbalance.title: The experts of rank {ranks} get more than their share of tokens
  expert-imbalance.title.several: The experts of ranks {ranks} get more than their share of tokens
  expert-imbalance.summary: >-
    The experts of rank {rank} take {ratio} the time of an even share, while its other kernels are normal, so its device
    is not at fault. The other ranks of its group wait for it in each layer.
  expert-imbalance.summary.layers: >-
    The totals are nearly even, but in each layer some rank's experts have more work, and the rest of its group waits
    for it.
  expert-imbalance.remedy: Route the tokens more evenly, or spread the busiest experts over the ranks.
  expert-imbalance.clean: No rank's experts have clearly more than their share.
  expert-imbalance.no-experts: There are no grouped matmuls of experts.
  expert-imbalance.no-peers: No two ranks of one expert group have kernels to compare.

  remedy.balance-router: >-
    In Megatron, raise --moe-aux-loss-coeff or use --moe-router-enable-expert-bias. --moe-expert-capacity-factor caps
    the load by dropping tokens.
  remedy.balance-router.caveat: These change what the model learns.
  remedy.place-experts: MindSpeed can move experts between the ranks of a group as their load changes.
  remedy.serving-expert-balance: Let the engine move and replicate hot experts, with --enable-eplb in vLLM or SGLang.

  stage-imbalance.title: Pipeline stage {stage} has more work than the others
  stage-imbalance.title.last: The last pipeline stage has more work than the others
  stage-imbalance.summary: Stage {stage} works for {time}, which is {ratio} the mean of the other stages, and they wait for it.
  stage-imbalance.why.head: The output head and the loss add {time}.
  stage-imbalance.why.embedding: The embedding adds {time}.
  stage-imbalance.why.other: Kernels outside the layers add {time}.
  stage-imbalance.why.more-layers: It holds {layers} layers where the others hold {usual}, which adds {time}.
  stage-imbalance.why.longer-layers: >-
    Its layers take longer than theirs, for example because of experts or more recomputation, which adds {time}.
  stage-imbalance.why.unknown: Its kernels show no layers, so what makes it heavy is not known.
  stage-imbalance.why.unknown.last: >-
    Its kernels show no layers. On the last stage, the cause is most often the output head and the loss.
  stage-imbalance.why.totals: >-
    Only compute totals could be compared, in which more work and slower devices look alike. Copy the kernel table of a
    rank of each stage to see what makes it heavy.
  stage-imbalance.split: The best split replayed gives the stages {split} layers instead of {present}.
  stage-imbalance.split.weighed: The most even split gives the stages {split} layers instead of {present}.
  stage-imbalance.split.coarse: Moving a whole layer would overshoot, so the saving is for perfectly balanced stages.
  stage-imbalance.split.unknown: The saving is for perfectly balanced stages.
  stage-imbalance.after: Once {causes} is fixed, the most even split is {split}.
  stage-imbalance.besides: The time that {causes} adds to the stage is not included.
  stage-imbalance.absent: Stages that were not captured may have even more work.
  stage-imbalance.even-so-far: >-
    The captured stages are balanced, but a heavy one may be among the others. Open a rank of every stage.
  stage-imbalance.remedy: >-
    Move work from this stage to the lighter ones. They then need more memory, especially the first stage.
  stage-imbalance.clean: No stage has enough extra work to matter.
  stage-imbalance.heaviest: Stage {stage} has the most, at {ratio} the mean of the others.
  stage-imbalance.through: That comes from {causes}, and not from how the layers are split.
  stage-imbalance.untold: In this capture, a heavy stage cannot be distinguished from {causes}.
  stage-imbalance.no-pipeline: The capture shows no pipeline parallelism.
  stage-imbalance.no-stages: This needs two or more pipeline stages, and compute times for each one that was captured.
  stage-imbalance.range: A pipeline is judged on whole steps, and not on a time range.

  remedy.megatron-layer-split: In Megatron, set the layers of each stage.
  remedy.megatron-layer-split.caveat: >-
    Older versions have only --decoder-first-pipeline-num-layers and --decoder-last-pipeline-num-layers.
  remedy.mindspeed-layer-split: In MindSpeed, list the number of layers on each stage.
  remedy.vllm-layer-split: In vLLM, list the number of layers on each stage.
  remedy.interleaved-layer-split: >-
    In Megatron, --pipeline-model-parallel-layout sets the layers of each chunk. Divide each stage's layers among its
    chunks.
  remedy.lighter-stage: >-
    In Megatron, --decoder-first-pipeline-num-layers and --decoder-last-pipeline-num-layers set the layers of the first
    and last stage. To move less than a layer's work, recompute less on the heavy stage, or fuse its loss.

  pipeline-bubble.title: "Pipeline bubble: too few micro-batches ({count}) for {stages} stages"
  pipeline-bubble.summary: >-
    Even with equal stages, filling and draining would take {share} of the pipeline's time. Here the busiest stage waits
    {time} for the others, and {twice} micro-batches would halve that. No rank is at fault.
  pipeline-bubble.batch: >-
    The saving holds at the same global batch size if each micro-batch can be halved and its kernels stay as efficient.
    With one sequence per micro-batch, the global batch size must double instead: a step then takes about {step}, for
    twice the samples.
  pipeline-bubble.remedy: Use more micro-batches per step, or fewer stages.
  pipeline-bubble.clean: With {count} micro-batches on {stages} stages, the schedule's bubble is {share}.
  pipeline-bubble.clean.measured: The stages wait less than half as long as they would under the 1F1B schedule.
  pipeline-bubble.no-count: >-
    Some sends have no matching receive, so the number of stages is not known. Open all ranks, or give the sizes with
    --layout.
  pipeline-bubble.no-passes: This needs the forward and backward passes and the communication of each captured stage.

  remedy.more-microbatches: >-
    In Megatron and MindSpeed, their number is --global-batch-size divided by --micro-batch-size and by the
    data-parallel size.
  remedy.more-microbatches.caveat: A larger global batch changes what the model learns.
  remedy.interleave-stages: >-
    In Megatron and MindSpeed, two virtual stages per rank halve the bubble at the same batch size.
  remedy.interleave-stages.caveat: It doubles the sends and receives, and keeps more activations.
  remedy.more-chunks: Lower --num-layers-per-virtual-pipeline-stage, since the bubble shrinks with the size of a chunk.
