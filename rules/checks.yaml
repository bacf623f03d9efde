version: 1

# Offered when checks could not run: it records everything that any of them needs.
capture: |
  # torch_npu 2.1-2.12, CANN >= 8.0.RC3
  from torch_npu import profiler as p

  config = p._ExperimentalConfig(profiler_level=p.ProfilerLevel.Level1,
                                 aic_metrics=p.AiCMetrics.PipeUtilization,
                                 gc_detect_threshold=1, data_simplification=False)
  with p.profile(activities=[p.ProfilerActivity.CPU, p.ProfilerActivity.NPU],
                 with_stack=True, record_shapes=True, profile_memory=True,
                 schedule=p.schedule(wait=1, warmup=1, active=5, repeat=1),
                 experimental_config=config,
                 on_trace_ready=p.tensorboard_trace_handler("./profile")) as prof:
      for batch in batches:
          train_step(batch)
          prof.step()
capture_mindspore: |
  # MindSpore 2.7.1-2.10
  from mindspore import profiler as p

  config = p._ExperimentalConfig(profiler_level=p.ProfilerLevel.Level1,
                                 aic_metrics=p.AicoreMetrics.PipeUtilization,
                                 data_simplification=False)
  with p.profile(activities=[p.ProfilerActivity.CPU, p.ProfilerActivity.NPU],
                 with_stack=True, record_shapes=True, profile_memory=True,
                 schedule=p.schedule(wait=1, warmup=1, active=5, repeat=1),
                 experimental_config=config,
                 on_trace_ready=p.tensorboard_trace_handler("./profile")) as prof:
      for batch in batches:
          train_step(batch)
          prof.step()

# These know PyTorch's operators or its way of compiling them.
not_on_mindspore: [dynamic-shape, operator-compile, affinity-api, affinity-optimizer]
# The other checks know Ascend's kernels or tools.
also_on_gpus: [copy-wait, slow-dataloader, sync-batchnorm, step-jitter, memory-leak, idle-device]

# docs/checks.md says what each limit means. Most of them are those of msprof-analyze 26.1.
# The code samples are in remedies.yaml; `examples` is for those of other rule files.
checks:
  dynamic-shape:
    # With this many of these calls it is more than a note.
    calls: [aclopCompileAndExecute]
    count: 20
  operator-no-bound:
    pipes: [vec, mac, scalar, mte1, mte2, mte3, fixpipe]
    bound_share: 0.8
    threshold_us: 20
  block-dim: {}
  aicore-frequency:
    drop_share: 0.05
    idle_mhz: 800
  cube-performance:
    least_mb: 100
    alignment: 256
    mac_share: 0.8
    mte2_share: 0.95
    # Any other dtype takes 2.
    dtype_bytes: {FLOAT: 4, INT32: 4, INT8: 1, UINT8: 1, DOUBLE: 8, INT64: 8}
  attention-performance:
    alignment: 128
    mte2_share: 0.8
    vec_share: 0.75
    fixpipe_share: 0.75
  vector-performance:
    compute_share: 0.01
    least_ms: 1000
    together_share: 0.9
    pipe_share: 0.7
    # A pipe is named among those that bind together from this ratio on.
    member_share: 0.1
  layout-churn:
    types: [TransData, Transpose, Cast]
    compute_share: 0.05
    examples: {}

  operator-compile:
    category: host
    calls: [aclopCompileAndExecute]
    count: 20
    step_share: 0.03
  synchronize-stream:
    category: host
    launch_share: 0.5
    least_launches: 4
  host-sync-stall:
    category: host
    calls: [aclrtSynchronizeStream, aclrtSynchronizeDevice, aclrtSynchronizeEvent]
    step_share: 0.01
  sync-batchnorm:
    category: host
    operators: [SyncBatchNorm]
    count: 20
  gc-pause:
    category: host
    threshold_ms: 1
    # Shorter events count where the device idles under them for this time in a step, or for this share of it.
    sum_ms: 1
    sum_share: 0.05
  gc-suspected:
    category: host
    gap_ms: 200
    sum_ms: 200
    call_share: 0.01
    per_call_ms: 10
  slow-dataloader:
    category: host
    operators: [dataloader]
    threshold_ms: 10
    sum_ms: 10
    sum_share: 0.05
  copy-wait:
    category: memory
    step_share: 0.05
  memory-api:
    category: memory
    calls: [aclMallocMemInner, aclrtFreePhysical, aclrtFree]
    total_ms: 10
  affinity-optimizer:
    category: host
    optimizers: [SGD, Adam, AdamW, AdamP, Adadelta, Lamb, BertAdam, RMSprop, RMSpropTF]
  launch-starved:
    category: host
    idle_share: 0.1
    prompt_us: 50
    kernel_share: 0.5
  idle-device:
    category: host
    idle_share: 0.4
    # These three are for captures without host events.
    stall_ms: 2
    stall_share: 0.05
    unexplained_share: 0.15
  step-jitter:
    category: host
    least_steps: 5
    factor: 1.2
    events: [aclopCompileAndExecute, dataloader]

  fusible-sequence:
    category: host
    shortest: 3
    longest: 10
    busy_share: 0.4
    transfer_share: 0.8
    # A kernel that multiplies for this share of its time hides its transfers behind that.
    mac_share: 0.2
    repeats: 5
    capture_share: 0.01
  frequent-aclnn:
    category: host
    count_per_step: 20
  # A sequence is names between spaces: a/b is either, a? may be absent, and | separates whole alternatives.
  affinity-api:
    category: host
    examples: {}
    sequences:
      torch_npu.fast_gelu: gelu
      torch_npu.npu_scaled_masked_softmax: softmax mul? masked_fill_/add | mul? masked_fill_/masked_fill/add softmax
      optimizer.clip_grad_norm_fused_: add reciprocal mul
      torch_npu.npu_fusion_attention: matmul add? mul? masked_fill_/add? softmax dropout? matmul
      torch_npu.npu_rotary_mul: chunk/slice neg cat mul? mul? add
      torch_npu.npu_rms_norm: pow? mean? add? rsqrt mul type_as?
      torch_npu.npu_swiglu: >-
        slice/chunk silu mul | slice/chunk mul silu | slice/chunk sigmoid mul mul | slice/chunk mul sigmoid mul
        | slice/chunk mul mul sigmoid
      torch_npu.npu_geglu: slice/chunk gelu mul | slice/chunk mul gelu
      torch_npu.npu_group_norm_silu: group_norm silu
      torch_npu.npu_add_layer_norm: add layer_norm
      torch.addmm: mm/matmul add
      torch_npu.npu_moe_token_permute: argsort argsort index_select
      torch_npu.npu_moe_token_unpermute: index_select mul reduce_sum
      torch.nn.functional.silu: sigmoid mul
      # Rule files may name these, but they are not advised. torch_npu deprecates the first three, npu_linear replaces
      # what is one operator already, and the others need MindSpeed.
      torch_npu.npu_confusion_transpose: ""
      torch_npu.npu_mish: ""
      torch_npu.npu_silu: ""
      torch_npu.npu_linear: ""
      mindspeed.ops.npu_matmul_add: ""
      mindspeed.ops.npu_moe_token_permute: ""
      mindspeed.ops.npu_moe_token_unpermute: ""
    from_cann:
      torch_npu.npu_fusion_attention: 7.0.RC1
      torch_npu.npu_rotary_mul: 7.0.RC1
      torch_npu.npu_rms_norm: 7.0.0
      torch_npu.npu_swiglu: 8.0.RC1
      torch_npu.npu_geglu: 8.0.RC1
      torch_npu.npu_group_norm_silu: 8.0.RC1
      torch_npu.npu_add_layer_norm: 8.0.RC1
      torch_npu.npu_moe_token_permute: 8.2.RC1
      torch_npu.npu_moe_token_unpermute: 8.2.RC1
  fusible-kernel-chain:
    examples: {}
    chains:
      LayerNorm: Cast LayerNorm Cast
      GatherElements: Transpose Transpose GatherElement* Transpose
      RotaryMul: Mul Slice Neg Slice ConcatD Cast? Mul Add | Mul AsStrided Neg AsStrided ConcatD Mul Add
      RMSNorm: >-
        Cast Square MemSet ReduceMean Add Rsqrt Mul Cast Mul
        | Cast Square ReduceMeanD Add Rsqrt Cast Cast Mul Cast Cast Mul Cast
      # What CANN's graph engine fuses, as far as a change to the model's code can do the same.
      FlashAttention: BatchMatMul* Mul/Muls/RealDiv? Add/MaskedFill? TransData? Softmax/SoftmaxV2 BatchMatMul*
      AddRmsNorm: Add RmsNorm
      ProductWithBias: MatMul*/BatchMatMul*/Conv2D/Conv3D/Conv2DBackpropInput*/Conv3DBackpropInput* BiasAdd
      ProductWithAddedBias: MatMul*/Conv2D/Conv3D TransData? Add
      ScaledConvolution: Conv2D/Conv3D/DepthwiseConv2D TransData? Mul
      ProductWithActivation: MatMul*/BatchMatMul*/Conv2D/Conv3D Relu/ReluV2/Relu6/LeakyRelu/PRelu
      SummedProducts: BatchMatMul* Cast? MemSet? ReduceSum/ReduceSumD
      FoldedConvolution: Conv2D/Conv3D/DepthwiseConv2D/Conv2DTranspose* TransData? TransData? BatchNorm/BNInfer*
      PaddedConvolution: Pad/PadD/PadV3* TransData? TransData? Conv2D/DepthwiseConv2D
      HardSwish: Add/Adds Relu6/ClipByValue* Mul Mul/Muls/Div/RealDiv
      Swish: Sigmoid Mul
      Relu: Cast Relu Cast
      Concat: ConcatD/ConcatV2D ConcatD/ConcatV2D
    # These also come about by chance, so each must be worth this share of the step.
    common: [FlashAttention, AddRmsNorm, ProductWithBias, ProductWithActivation, SummedProducts, FoldedConvolution,
             PaddedConvolution, HardSwish, Swish, Relu, Concat]
    # So do these, whose last kernel must also read a vector.
    with_vector: [ProductWithAddedBias, ScaledConvolution]
    common_share: 0.01

  collective-stall:
    category: communication
    step_share: 0.05
    transit_share: 0.2
    # Shorter ones count where they wait for this share of a step together. Below latency_ms, none is a stall.
    sum_share: 0.05
    latency_ms: 0.5
  small-packets:
    category: communication
    sdma_mb: 16
    rdma_mb: 1
    operator_share: 0.2
    least_share: 0.001
  bandwidth-contention:
    category: communication
    expected_gb_s: 18
    bandwidth_share: 0.8
    # A smaller transfer is slow by its latency alone.
    least_mb: 0.1
  rdma-retransmission:
    category: communication
    timeout_ms: 4000
  byte-alignment:
    category: communication
    alignment: 512
  collective-extra-copy:
    category: communication
    factor: 1.2

  memory-leak:
    category: memory
    least_steps: 3
    growth_mb: 1
  memory-fragmentation:
    category: memory
    least_steps: 3
    steady_share: 0.01
    growth_share: 0.05

  environment:
    category: environment
    # An empty value here means that the variable should stay unset.
    if_set_must_be: {ASCEND_GLOBAL_LOG_LEVEL: 3, ASCEND_LAUNCH_BLOCKING: 0, HCCL_ALGO: "", HCCL_RDMA_TC: "", HCCL_RDMA_SL: ""}
    at_least: {ACLNN_CACHE_LIMIT: 10000, HOST_CACHE_CAPACITY: 1}
    must_contain: {PYTORCH_NPU_ALLOC_CONF: "expandable_segments:True"}
    # These are more than a note, and so are the caches when the device idles for this share of the step.
    harmful: [ASCEND_GLOBAL_LOG_LEVEL, ASCEND_LAUNCH_BLOCKING]
    host_bound_share: 0.3
    settings:
      ASCEND_GLOBAL_LOG_LEVEL: export ASCEND_GLOBAL_LOG_LEVEL=3
      ACLNN_CACHE_LIMIT: export ACLNN_CACHE_LIMIT=100000
      HOST_CACHE_CAPACITY: export HOST_CACHE_CAPACITY=20
      HCCL_ALGO: unset HCCL_ALGO
