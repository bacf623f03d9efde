version: 1

# Offered when checks could not run: it records everything that any of them needs.
capture: |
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

# The other checks know Ascend's kernels or tools.
also_on_gpus: [slow-dataloader, sync-batchnorm, step-jitter, memory-leak]

# docs/checks.md says what each limit means. Most of them are those of msprof-analyze 26.1.
checks:
  dynamic-shape:
    # With this many of these calls it is more than a note.
    calls: [aclopCompileAndExecute]
    count: 20
    code: &no_jit |
      torch_npu.npu.set_compile_mode(jit_compile=False)
      torch_npu.npu.config.allow_internal_format = False
  operator-no-bound:
    pipes: [vec, mac, scalar, mte1, mte2, mte3, fixpipe]
    bound_share: 0.8
    threshold_us: 20
    code: hidden = (hidden + 255) // 256 * 256
  block-dim:
    code: rows = (rows + cores - 1) // cores * cores
  aicore-frequency:
    drop_share: 0.05
    idle_mhz: 800
    code: |
      npu-smi info -t temp -i 0
      npu-smi info -t power -i 0
  cube-performance:
    least_mb: 100
    alignment: 256
    mac_share: 0.8
    mte2_share: 0.95
    # Any other dtype takes 2.
    dtype_bytes: {FLOAT: 4, INT32: 4, INT8: 1, UINT8: 1, DOUBLE: 8, INT64: 8}
    code: x = torch.nn.functional.pad(x, (0, -x.shape[-1] % 256))
  attention-performance:
    alignment: 128
    mte2_share: 0.8
    vec_share: 0.75
    fixpipe_share: 0.75
    code: seq_len = (seq_len + 127) // 128 * 128
  vector-performance:
    compute_share: 0.01
    least_ms: 1000
    together_share: 0.9
    pipe_share: 0.7
    code: |
      with torch.autocast("npu", dtype=torch.bfloat16):
          loss = model(batch)
  layout-churn:
    types: [TransData, Transpose, Cast]
    compute_share: 0.05
    examples:
      TransData: torch_npu.npu.config.allow_internal_format = False
      Cast: model.to(torch.bfloat16)  # once, so that layers need no casts between them
      Transpose: y = x @ w.T  # with no .contiguous() after a transpose

  operator-compile:
    category: host
    calls: [aclopCompileAndExecute]
    count: 20
    step_share: 0.03
    code: *no_jit
  synchronize-stream:
    category: host
    launch_share: 0.5
    least_launches: 4
    code: unset ASCEND_LAUNCH_BLOCKING
  host-sync-stall:
    category: host
    calls: [aclrtSynchronizeStream, aclrtSynchronizeDevice, aclrtSynchronizeEvent]
    step_share: 0.01
    code: |
      x = x.to("npu", non_blocking=True)  # from pinned memory
      total += loss.detach()              # and total.item() every 100 steps
  sync-batchnorm:
    category: host
    operators: [SyncBatchNorm]
    count: 20
    code: norm = torch.nn.BatchNorm2d(channels)  # and no convert_sync_batchnorm()
  gc-pause:
    category: host
    threshold_ms: 1
    code: |
      gc.freeze()  # once, after building the model
      gc.set_threshold(100_000, 50, 50)
  gc-suspected:
    category: host
    gap_ms: 200
    call_share: 0.01
    per_call_ms: 10
    code: torch_npu.profiler._ExperimentalConfig(gc_detect_threshold=1)
  slow-dataloader:
    category: host
    operators: [dataloader]
    threshold_ms: 10
    code: DataLoader(data, num_workers=8, pin_memory=True, persistent_workers=True, prefetch_factor=4)
  memory-api:
    category: memory
    calls: [aclMallocMemInner, aclrtFreePhysical, aclrtFree]
    total_ms: 10
    code: &expandable export PYTORCH_NPU_ALLOC_CONF=expandable_segments:True
  affinity-optimizer:
    category: host
    optimizers: [SGD, Adam, AdamW, AdamP, Adadelta, Lamb, BertAdam, RMSprop, RMSpropTF]
    code: optimizer = torch_npu.optim.NpuFused{optimizer}(model.parameters(), lr=lr)
  launch-starved:
    category: host
    idle_share: 0.1
    prompt_us: 50
    kernel_share: 0.5
    code: |
      export TASK_QUEUE_ENABLE=2
      export CPU_AFFINITY_CONF=1
  step-jitter:
    category: host
    least_steps: 5
    factor: 1.2
    events: [aclopCompileAndExecute, dataloader]
    code: npulens-cli advise PATH --step N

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
    code: model = torch.compile(model, backend=torchair.get_npu_backend())
  frequent-aclnn:
    category: host
    count_per_step: 20
    code: torch._foreach_add_(tensors, others)  # in place of a loop of add_()
  # A sequence is names between spaces: a/b is either, a? may be absent, and | separates whole alternatives.
  affinity-api:
    category: host
    examples:
      torch_npu.npu_confusion_transpose: y = torch_npu.npu_confusion_transpose(x, perm, shape, transpose_first=True)
      torch_npu.fast_gelu: y = torch_npu.fast_gelu(x)
      torch_npu.npu_scaled_masked_softmax: p = torch_npu.npu_scaled_masked_softmax(scores, mask, scale)
      optimizer.clip_grad_norm_fused_: optimizer.clip_grad_norm_fused_(max_norm)
      torch_npu.npu_fusion_attention: y = torch_npu.npu_fusion_attention(q, k, v, heads, "BNSD", scale=scale)[0]
      torch_npu.npu_rotary_mul: &rotary q = torch_npu.npu_rotary_mul(q, cos, sin)
      torch_npu.npu_rms_norm: &rms y = torch_npu.npu_rms_norm(x, weight, epsilon=eps)[0]
      torch_npu.npu_swiglu: y = torch_npu.npu_swiglu(x, dim=-1)
      torch_npu.npu_geglu: y = torch_npu.npu_geglu(x, dim=-1)[0]
      torch_npu.npu_group_norm_silu: y = torch_npu.npu_group_norm_silu(x, weight, bias, groups, eps)[0]
      torch_npu.npu_add_layer_norm: y = torch_npu.npu_add_layer_norm(x, residual, weight, bias, eps)[0]
      torch.addmm: y = torch.addmm(bias, a, b, beta=beta, alpha=alpha)
      torch_npu.npu_linear: y = torch_npu.npu_linear(x, weight, bias)
      torch_npu.npu_mish: y = torch_npu.npu_mish(x)
      torch_npu.npu_silu: y = torch_npu.npu_silu(x)
    sequences:
      torch_npu.npu_confusion_transpose: permute/transpose contiguous? reshape/view | reshape/view contiguous? permute/transpose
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
      torch.addmm: mul mul add
      mindspeed.ops.npu_matmul_add: matmul add
      mindspeed.ops.npu_moe_token_permute: argsort argsort index_select
      mindspeed.ops.npu_moe_token_unpermute: index_select mul reduce_sum
      torch_npu.npu_linear: linear
      torch_npu.npu_mish: mish
      torch_npu.npu_silu: silu | sigmoid mul | mul sigmoid
    from_cann:
      torch_npu.npu_fusion_attention: 7.0.RC1
      torch_npu.npu_rotary_mul: 7.0.RC1
      torch_npu.npu_rms_norm: 7.0.0
      torch_npu.npu_swiglu: 7.0.0
      torch_npu.npu_geglu: 8.0.RC1
      torch_npu.npu_group_norm_silu: 8.0.RC1
      torch_npu.npu_add_layer_norm: 8.0.RC1
      torch.addmm: 8.0.RC1
      mindspeed.ops.npu_matmul_add: 8.0.RC3
      mindspeed.ops.npu_moe_token_permute: 8.0.RC3
      mindspeed.ops.npu_moe_token_unpermute: 8.0.RC3
  fusible-kernel-chain:
    examples:
      LayerNorm: y = torch.nn.functional.layer_norm(x, shape, weight, bias)  # all of one dtype
      GatherElements: y = torch.gather(x, dim, index)
      RotaryMul: *rotary
      RMSNorm: *rms
    chains:
      LayerNorm: Cast LayerNorm Cast
      GatherElements: Transpose Transpose GatherElement* Transpose
      RotaryMul: Mul Slice Neg Slice ConcatD Cast? Mul Add | Mul AsStrided Neg AsStrided ConcatD Mul Add
      RMSNorm: >-
        Cast Square MemSet ReduceMean Add Rsqrt Mul Cast Mul
        | Cast Square ReduceMeanD Add Rsqrt Cast Cast Mul Cast Cast Mul Cast

  collective-stall:
    category: communication
    step_share: 0.05
    transit_share: 0.2
    code: npulens FOLDER_OF_ALL_RANKS --page cluster
  small-packets:
    category: communication
    sdma_mb: 16
    rdma_mb: 1
    operator_share: 0.2
    code: model = DistributedDataParallel(model, bucket_cap_mb=100)
  bandwidth-contention:
    category: communication
    expected_gb_s: 18
    bandwidth_share: 0.8
    # A smaller transfer is slow by its latency alone.
    least_mb: 0.1
    code: torch.distributed.all_reduce(x, async_op=False)  # to compare
  rdma-retransmission:
    category: communication
    timeout_ms: 4000
    code: hccn_tool -i 0 -stat -g
  byte-alignment:
    category: communication
    alignment: 512
    code: |
      unit = 512 * world_size // x.element_size()
      x = torch.nn.functional.pad(x.flatten(), (0, -x.numel() % unit))
  collective-extra-copy:
    category: communication
    factor: 1.2
    code: assert buffer.data_ptr() % 128 == 0

  memory-leak:
    category: memory
    least_steps: 3
    growth_mb: 1
    code: history.append(loss.item())  # not the tensor, which keeps its graph
  memory-fragmentation:
    category: memory
    least_steps: 3
    steady_share: 0.01
    growth_share: 0.05
    code: *expandable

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
      ASCEND_LAUNCH_BLOCKING: unset ASCEND_LAUNCH_BLOCKING
      ACLNN_CACHE_LIMIT: export ACLNN_CACHE_LIMIT=100000
      HOST_CACHE_CAPACITY: export HOST_CACHE_CAPACITY=20
      PYTORCH_NPU_ALLOC_CONF: *expandable
      HCCL_ALGO: unset HCCL_ALGO
