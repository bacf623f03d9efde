version: 1

also_on_gpus: [exposed-communication, expert-imbalance, stage-imbalance, pipeline-bubble]

checks:
  stage-imbalance:
    category: communication
    # The work of the heaviest stage over the mean of the others.
    ratio: 1.1
    # What that stage must have beyond an even share, and what a split of whole layers must gain to be proposed.
    step_share: 0.02
  pipeline-bubble:
    category: communication
    # Of the pipeline's time, what the schedule must force with equal stages.
    share: 0.1
  exposed-communication:
    category: communication
    # A role is named when transfers worth this share of the step could be hidden.
    step_share: 0.02
  expert-imbalance:
    category: communication
    # What a group must lose to its busiest ranks.
    step_share: 0.02
    # How far above an even share those ranks must lie, as a mean over the layers.
    ratio: 1.1

# The evidence of exposed-communication says what is moved; docs/parallel.md lists the names.
remedies:
  overlap-grad-reduce:
    checks: [exposed-communication]
    holds_for: &torch {framework: pytorch}
    evidence: [gradients]
    code: --overlap-grad-reduce
  overlap-param-gather:
    checks: [exposed-communication]
    holds_for: *torch
    evidence: [parameters]
    code: --use-distributed-optimizer --overlap-grad-reduce --overlap-param-gather
  fsdp-prefetch:
    checks: [exposed-communication]
    holds_for: *torch
    evidence: [sharded]
    code: |
      FSDP(model, auto_wrap_policy=policy, forward_prefetch=True, backward_prefetch=BackwardPrefetch.BACKWARD_PRE)
  ddp-buckets:
    checks: [exposed-communication]
    holds_for: *torch
    evidence: [replicated]
  ascend-mc2:
    checks: [exposed-communication]
    holds_for: &npu {framework: torch_npu}
    evidence: [tensor-npu]
    when: [training]
    code: --sequence-parallel --use-ascend-mc2
  tp-comm-overlap:
    checks: [exposed-communication]
    holds_for: *torch
    evidence: [tensor-gpu]
    when: [training]
    code: --sequence-parallel --tp-comm-overlap
  matmul-all-reduce:
    checks: [exposed-communication]
    holds_for: *npu
    evidence: [tensor-npu]
    unless: [training]
  cp-send-recv-overlap:
    checks: [exposed-communication]
    holds_for: *npu
    evidence: [context-npu]
    when: [training]
    code: --use-cp-send-recv-overlap
  moe-alltoall-overlap:
    checks: [exposed-communication]
    holds_for: *npu
    evidence: [tokens-npu]
    when: [training]
    code: --moe-grouped-gemm --moe-token-dispatcher-type alltoall --moe-alltoall-overlap-comm
  moe-expert-parallel-overlap:
    checks: [exposed-communication]
    holds_for: *torch
    evidence: [tokens-gpu]
    when: [training]
    code: --overlap-moe-expert-parallel-comm
  two-batch-overlap:
    checks: [exposed-communication]
    holds_for: *torch
    evidence: [tokens]
    unless: [training]
  interleaved-p2p:
    checks: [exposed-communication]
    holds_for: *torch
    evidence: [pipeline]
    when: [training]
    code: --num-layers-per-virtual-pipeline-stage N
  asynchronous-collective:
    checks: [exposed-communication]
    holds_for: *torch
    evidence: [unknown]
  overlap-remainder:
    checks: [exposed-communication]
    evidence: [remainder]

  balance-router:
    checks: [expert-imbalance]
    holds_for: *torch
    when: [training]
  place-experts:
    checks: [expert-imbalance]
    holds_for: *npu
    when: [training]
    code: --enable-expert-placement
  serving-expert-balance:
    checks: [expert-imbalance]
    holds_for: *torch
    unless: [training]

  megatron-layer-split:
    checks: [stage-imbalance]
    holds_for: *torch
    evidence: [split]
    when: [training]
    code: --pipeline-model-parallel-layout "{layout}"
  mindspeed-layer-split:
    checks: [stage-imbalance]
    holds_for: *npu
    evidence: [split]
    when: [training]
    code: --num-layer-list {split}
  vllm-layer-split:
    checks: [stage-imbalance]
    holds_for: *torch
    evidence: [split]
    unless: [training]
    code: export VLLM_PP_LAYER_PARTITION={split}
  interleaved-layer-split:
    checks: [stage-imbalance]
    holds_for: *torch
    evidence: [interleaved]
  lighter-stage:
    checks: [stage-imbalance]
    holds_for: *torch
    evidence: [no-split]
    when: [training]

  more-microbatches:
    checks: [pipeline-bubble]
    holds_for: *torch
    evidence: [microbatches]
  interleave-stages:
    checks: [pipeline-bubble]
    holds_for: *torch
    evidence: [interleave]
    code: --num-layers-per-virtual-pipeline-stage N
  more-chunks:
    checks: [pipeline-bubble]
    holds_for: *torch
    evidence: [more-chunks]
