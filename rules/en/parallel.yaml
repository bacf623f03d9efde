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
  exposed-communication.unsplit.gpu: Waiting cannot be told from transfer here. Open the traces of all the ranks of a group.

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

  stage-imbalance.title: Pipeline stage {stage} has more work than the others
  stage-imbalance.title.last: The last pipeline stage has more work than the others
  stage-imbalance.summary: Stage {stage} works for {time}, which is {ratio} the mean of the other stages, and they wait for it.
  stage-imbalance.why.head: The output head and the loss add {time}.
  stage-imbalance.why.embedding: The embedding adds {time}.
  stage-imbalance.why.other: Kernels outside the layers add {time}.
  stage-imbalance.why.more-layers: It holds {layers} layers against their {usual}, which adds {time}.
  stage-imbalance.why.longer-layers: >-
    Each of its layers takes longer than theirs, as with experts or more recomputation, which adds {time}.
  stage-imbalance.why.unknown: Its kernels show no layers, so what makes it heavy is not known.
  stage-imbalance.why.unknown.last: >-
    Its kernels show no layers. On the last stage, the cause is most often the output head and the loss.
  stage-imbalance.why.totals: >-
    Only compute totals could be compared, in which more work and slower devices look alike. Copy the kernel table of a
    rank of each stage to see what makes it heavy.
  stage-imbalance.split: Of the splits replayed, the best gives the stages {split} layers in place of {present}.
  stage-imbalance.split.weighed: The most even split gives the stages {split} layers in place of {present}.
  stage-imbalance.split.coarse: A whole layer is too large to even them out, so the saving is that of perfectly even stages.
  stage-imbalance.split.unknown: The saving is that of perfectly even stages.
  stage-imbalance.after: Fix {causes} first, and the most even split is {split}.
  stage-imbalance.besides: What {causes} adds to the stage is left out of it.
  stage-imbalance.absent: Stages that were not captured may have more work still.
  stage-imbalance.even-so-far: >-
    The captured stages are even, but the heavy one may be among the others. Open a rank of every stage.
  stage-imbalance.remedy: >-
    Move work from this stage to the lighter ones. They then need more memory, the first stage most of all.
  stage-imbalance.clean: No stage has enough extra work to matter.
  stage-imbalance.heaviest: Stage {stage} has the most, at {ratio} the mean of the others.
  stage-imbalance.through: That comes from {causes}, and not from how the layers are split.
  stage-imbalance.untold: In this capture, a heavy stage cannot be told from {causes}.
  stage-imbalance.no-pipeline: The capture shows no pipeline parallelism.
  stage-imbalance.no-stages: The compute times of two or more pipeline stages are needed, and of each that was captured.
  stage-imbalance.range: A pipeline is judged on whole steps, and not on a time range.

  remedy.megatron-layer-split: In Megatron, give each stage its layers.
  remedy.megatron-layer-split.caveat: >-
    Older versions have only --decoder-first-pipeline-num-layers and --decoder-last-pipeline-num-layers.
  remedy.mindspeed-layer-split: In MindSpeed, list the layers of the stages.
  remedy.vllm-layer-split: In vLLM, list the layers of the stages.
  remedy.interleaved-layer-split: >-
    In Megatron, --pipeline-model-parallel-layout gives the layers of each chunk. Share each stage's number among its
    chunks.
  remedy.lighter-stage: >-
    In Megatron, --decoder-first-pipeline-num-layers and --decoder-last-pipeline-num-layers set the layers of the two
    ends. For less than a layer, recompute less on the heavy stage, or fuse its loss.

  pipeline-bubble.title: "Too few micro-batches for {stages} pipeline stages: {count}"
  pipeline-bubble.summary: >-
    Even with equal stages, filling and draining would take {share} of the pipeline's time. Here the busiest stage waits
    {time} for the work of the others, and {twice} micro-batches would halve it. No rank is at fault.
  pipeline-bubble.batch: >-
    The saving holds at the same global batch if each micro-batch can be halved and its kernels stay as efficient. With
    one sequence in a micro-batch, the global batch must double instead: a step then takes about {step}, for twice the
    samples.
  pipeline-bubble.remedy: Put more micro-batches through the pipeline in each step, or use fewer stages.
  pipeline-bubble.clean: With {count} micro-batches on {stages} stages, the schedule forces a bubble of {share}.
  pipeline-bubble.clean.measured: The stages wait less than half as long as they would under the 1F1B schedule.
  pipeline-bubble.no-count: >-
    Some sends have no other end, so the number of stages is not known. Open all ranks, or give the sizes with --layout.
  pipeline-bubble.no-passes: The forward and backward passes and the communication of each captured stage are needed.

  remedy.more-microbatches: >-
    In Megatron and MindSpeed, their number is --global-batch-size over --micro-batch-size and the data-parallel size.
  remedy.more-microbatches.caveat: A larger global batch changes what the model learns.
  remedy.interleave-stages: In Megatron and MindSpeed, two chunks on each stage halve the bubble at the same batch.
  remedy.interleave-stages.caveat: It doubles the sends and receives, and keeps more activations.
  remedy.more-chunks: Lower --num-layers-per-virtual-pipeline-stage, since the bubble shrinks with the size of a chunk.
