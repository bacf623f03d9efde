version: 1

# What to try beyond a check's own sentence, in this order. Their texts are in en/ and zh/, and so are the comments,
# written here as "# {name}". docs/rules.md explains the conditions.
#
# The versions are those whose source or reference was read: the release branches of torch_npu and op-plugin up to
# 26.1.0, and MindSpore's API reference. One torch_npu version has a build for each CANN, hence cann_from.
remedies:
  no-jit:
    checks: [operator-compile]
    holds_for: &npu {framework: torch_npu, from: "2.1", to: "2.12"}
    unless: [precompiled-kernels]
    code: torch_npu.npu.set_compile_mode(jit_compile=False)
  no-internal-formats:
    checks: [operator-compile, layout-churn]
    holds_for: *npu
    when: [internal-formats]
    evidence: [TransData, "aclop*"]
    code: |
      torch_npu.npu.config.allow_internal_format = False  # {before-tensors}
  inner-layouts:
    checks: [layout-churn]
    evidence: [TransData]
    when: [inner-layouts]
  float-casts:
    checks: [layout-churn]
    evidence: [Cast]
    when: [mixed-precision-casts]
  other-casts:
    checks: [layout-churn]
    evidence: [Cast]
    unless: [mixed-precision-casts]
  transposed-view:
    checks: [layout-churn]
    holds_for: &torch {framework: PyTorch, from: "2.1", to: "2.12"}
    evidence: [Transpose]
    code: |
      y = x @ w.T  # {no-contiguous}

  round-shapes:
    checks: [operator-no-bound]
    code: hidden = (hidden + 255) // 256 * 256
  even-blocks:
    checks: [block-dim]
    code: rows = (rows + cores - 1) // cores * cores
  device-health:
    checks: [aicore-frequency]
    holds_for: &cann {framework: CANN}
    code: |
      npu-smi info -t temp -i 0
      npu-smi info -t power -i 0
  round-inner-axis:
    checks: [cube-performance, low-efficiency]
    when: [misaligned]
    code: |
      size = (size + 255) // 256 * 256  # {when-building}
  round-sequence:
    checks: [attention-performance]
    when: [misaligned]
    code: |
      seq_len = (seq_len + 127) // 128 * 128  # {mask-padding}
  autocast:
    checks: [vector-performance]
    holds_for: *npu
    when: [float32-products]
    code: |
      with torch.autocast("npu", dtype=torch.bfloat16):
          loss = model(batch)

  between-replays:
    checks: [launch-starved, fusible-sequence, host-sync-stall]
    when: [graphs]
    unless: [only-moves-data]
  # Graph capture raises an error under TASK_QUEUE_ENABLE=2.
  npu-graph:
    checks: &launching [launch-starved, fusible-sequence]
    holds_for: {<<: *npu, cann_from: 8.1.RC1}
    unless: [only-moves-data, graphs, training, task-queue-2]
    excludes: [task-queue]
    code: |
      graph = torch.npu.NPUGraph()
      with torch.npu.graph(graph):  # {after-warm-up}
          y = model(x)
      x.copy_(batch)  # {each-pass}
      graph.replay()
  task-queue:
    checks: *launching
    holds_for: {<<: *npu, cann_from: 8.0.RC3}
    unless: [only-moves-data, graphs, task-queue-2]
    code: export TASK_QUEUE_ENABLE=2
  cpu-affinity:
    checks: *launching
    holds_for: {<<: *npu, cann_from: 8.0.RC2}
    unless: [only-moves-data]
    unless_set: {CPU_AFFINITY_CONF: ["1*", "2*"]}
    code: export CPU_AFFINITY_CONF=1
  inductor:
    checks: [fusible-sequence]
    holds_for: {<<: *npu, from: "2.7.1", cann_from: 8.5.0}
    unless: [graphs]
    unless_kernels: ["triton_*fused*"]
    code: block = torch.compile(block, backend="inductor")
  mindspore-jit:
    checks: *launching
    holds_for: {framework: MindSpore, from: "2.6", to: "2.11"}
    unless: [graphs]
    code: forward = mindspore.jit(forward, jit_level="O1")
  foreach:
    checks: [frequent-aclnn]
    holds_for: {<<: *npu, cann_from: 7.0.0}
    evidence: ["aclnnInplaceAdd_*"]
    unless_kernels: ["Foreach*"]
    code: |
      torch._foreach_add_(tensors, others)  # {for-a-loop}

  no-blocking:
    checks: [synchronize-stream, environment]
    holds_for: *npu
    evidence: [ASCEND_LAUNCH_BLOCKING, "aclrtSynchronizeStream*"]
    unless_set: {ASCEND_LAUNCH_BLOCKING: ["", "0"]}
    code: unset ASCEND_LAUNCH_BLOCKING
  no-device-sync:
    checks: [host-sync-stall]
    holds_for: *npu
    evidence: ["aclrtSynchronizeDevice*"]
  stay-on-device:
    checks: [host-sync-stall]
    holds_for: *torch
    evidence: ["*Stream*", "*Event*"]
    code: |
      x = x.to(device, non_blocking=True)  # {pinned}
      total += loss.detach()  # {read-rarely}
  plain-batchnorm:
    checks: [sync-batchnorm]
    holds_for: *torch
    code: |
      norm = torch.nn.BatchNorm2d(channels)  # {no-convert}
  gc-freeze:
    checks: [gc-pause]
    code: |
      gc.freeze()  # {after-building}
      gc.set_threshold(100_000, 50, 50)
  record-collections:
    checks: [gc-suspected]
    holds_for: {<<: *npu, cann_from: 8.0.RC3}
    code: config = torch_npu.profiler._ExperimentalConfig(gc_detect_threshold=1)
  loader-workers:
    checks: [slow-dataloader]
    holds_for: *torch
    unless: [loader-workers]
    code: loader = DataLoader(data, batch_size, num_workers=8, persistent_workers=True)
  busy-loader-workers:
    checks: [slow-dataloader]
    holds_for: *torch
    when: [loader-workers]
  one-step:
    checks: [step-jitter]
    code: npulens-cli advise PATH --step N

  # torch_npu's fused optimizers refuse bfloat16 parameters.
  fused-optimizer:
    checks: [affinity-optimizer]
    holds_for: *npu
    unless: [bfloat16-parameters]
    code: |
      optimizer = torch_npu.optim.NpuFused{optimizer}(model.parameters(), lr=lr)  # {same-arguments}
  fused-adamw:
    checks: [affinity-optimizer]
    holds_for: {<<: *npu, cann_from: 8.0.0}
    evidence: ["*#AdamW.step"]
    when: [bfloat16-parameters]
    code: |
      optimizer = torch.optim.AdamW(model.parameters(), lr=lr, fused=True)  # {same-arguments}

  fast-gelu:
    checks: &api [affinity-api]
    holds_for: *npu
    evidence: [torch_npu.fast_gelu]
    unless_kernels: ["FastGelu*"]
    code: |
      y = torch_npu.fast_gelu(x)  # {other-values}
  masked-softmax:
    checks: *api
    holds_for: *npu
    evidence: [torch_npu.npu_scaled_masked_softmax]
    unless_kernels: ["ScaledMaskedSoftmax*"]
    code: |
      p = torch_npu.npu_scaled_masked_softmax(scores, mask, scale)  # {softmax-sizes}
  fused-clipping:
    checks: *api
    holds_for: *npu
    evidence: [optimizer.clip_grad_norm_fused_]
    when: [fused-optimizer]
    code: optimizer.clip_grad_norm_fused_(max_norm)
  fused-attention:
    checks: &fusing [affinity-api, fusible-kernel-chain, unfused-block]
    holds_for: *npu
    evidence: [torch_npu.npu_fusion_attention, FlashAttention]
    unless_kernels: ["FlashAttentionScore*"]
    code: |
      y = torch_npu.npu_fusion_attention(q, k, v, heads, "BNSD", scale=scale, keep_prob=1 - dropout,
                                         atten_mask=mask)[0]  # {true-hides}
  rotary:
    checks: *fusing
    holds_for: *npu
    evidence: [torch_npu.npu_rotary_mul, RotaryMul]
    unless_kernels: ["RotaryMul*", "RotaryPositionEmbedding*"]
    code: q = torch_npu.npu_rotary_mul(q, cos, sin)
  rms-norm:
    checks: *fusing
    holds_for: {<<: *npu, cann_from: 7.0.0}
    evidence: [torch_npu.npu_rms_norm, RMSNorm]
    unless_kernels: ["RmsNorm*", "AddRmsNorm*"]
    code: y = torch_npu.npu_rms_norm(x, weight, epsilon=eps)[0]
  swiglu:
    checks: *fusing
    holds_for: *npu
    evidence: [torch_npu.npu_swiglu]
    unless_kernels: ["SwiGlu*"]
    code: |
      y = torch_npu.npu_swiglu(x, dim=-1)  # {silu-first}
  geglu:
    checks: *api
    holds_for: *npu
    evidence: [torch_npu.npu_geglu]
    unless_kernels: ["GeGlu*"]
    code: |
      y = torch_npu.npu_geglu(x, dim=-1, approximate=0)[0]  # {not-public}
  group-norm-silu:
    checks: *api
    holds_for: *npu
    evidence: [torch_npu.npu_group_norm_silu]
    # It has no gradient.
    unless: [training]
    unless_kernels: ["GroupNormSilu*"]
    code: |
      y = torch_npu.npu_group_norm_silu(x, weight, bias, groups, eps)[0]  # {inference-only}
  add-layer-norm:
    checks: *api
    holds_for: *npu
    evidence: [torch_npu.npu_add_layer_norm]
    unless_kernels: ["AddLayerNorm*"]
    code: |
      y = torch_npu.npu_add_layer_norm(x, residual, weight, bias, eps)[0]  # {not-public}
  addmm:
    checks: *api
    holds_for: *torch
    evidence: [torch.addmm]
    code: |
      y = torch.addmm(bias, a, b)  # {two-dimensions}
  silu:
    checks: *fusing
    holds_for: *torch
    evidence: [torch.nn.functional.silu, Swish]
    code: y = torch.nn.functional.silu(x)
  token-permute:
    checks: *api
    holds_for: *npu
    evidence: [torch_npu.npu_moe_token_permute]
    unless_kernels: ["MoeTokenPermute*"]
    code: |
      routed, order = torch_npu.npu_moe_token_permute(tokens, experts)  # {not-public}
  token-unpermute:
    checks: *api
    holds_for: *npu
    evidence: [torch_npu.npu_moe_token_unpermute]
    unless_kernels: ["MoeTokenUnpermute*"]
    code: |
      y = torch_npu.npu_moe_token_unpermute(routed, order, probs)  # {not-public}
  layer-norm-dtype:
    checks: [fusible-kernel-chain]
    evidence: [LayerNorm]
  gather-last:
    checks: [fusible-kernel-chain]
    evidence: [GatherElements]
  add-rms-norm:
    checks: &chain [fusible-kernel-chain]
    holds_for: *npu
    evidence: [AddRmsNorm]
    unless: [training]
    code: y, _, residual = torch_npu.npu_add_rms_norm(x, residual, weight, eps)
  product-bias:
    checks: *chain
    evidence: [ProductWithBias, ProductWithAddedBias]
  fold-scale:
    checks: *chain
    evidence: [ScaledConvolution]
    unless: [training]
  product-activation:
    checks: *chain
    evidence: [ProductWithActivation]
    unless: [graphs, training]
  summed-products:
    checks: *chain
    evidence: [SummedProducts]
    unless: [training]
  fold-batch-norm:
    checks: *chain
    holds_for: *torch
    evidence: [FoldedConvolution]
    unless: [training]
    code: conv = torch.nn.utils.fusion.fuse_conv_bn_eval(conv.eval(), norm.eval())
  convolution-padding:
    checks: *chain
    evidence: [PaddedConvolution]
  hardswish:
    checks: *chain
    holds_for: *torch
    evidence: [HardSwish]
    code: y = torch.nn.functional.hardswish(x)
  relu-dtype:
    checks: *chain
    evidence: [Relu]
  one-concat:
    checks: *chain
    evidence: [Concat]

  rotary-tables:
    checks: &block [unfused-block]
    evidence: [RoPE-tables]
  mindspeed-switches:
    checks: *block
    holds_for: *npu
    evidence: [torch_npu.npu_rms_norm, torch_npu.npu_rotary_mul, torch_npu.npu_swiglu, torch_npu.npu_fusion_attention]
  compile-blocks:
    checks: *block
    holds_for: *torch
    evidence: ["liger_kernel.*"]
    code: layer = torch.compile(layer)

  npu-cross-entropy:
    checks: [unfused-loss]
    holds_for: *npu
    code: |
      loss = torch_npu.npu_cross_entropy_loss(logits.flatten(0, -2), labels.flatten(), reduction="none")[0]
  npu-split-cross-entropy:
    checks: [unfused-loss]
    holds_for: *npu
    evidence: [npu-vocab-parallel]
  megatron-cross-entropy:
    checks: [unfused-loss]
    holds_for: *torch
    evidence: [gpu-vocab-parallel]
    code: --cross-entropy-loss-fusion --cross-entropy-fusion-impl te
  liger-cross-entropy:
    checks: [unfused-loss]
    holds_for: *torch
    evidence: [gpu]
    code: |
      from liger_kernel.transformers import LigerCrossEntropyLoss
      loss = LigerCrossEntropyLoss()(logits.flatten(0, -2), labels.flatten())
  mindspore-cross-entropy:
    checks: [unfused-loss]
    holds_for: {framework: MindSpore, from: "2.0", to: "2.11"}

  all-ranks:
    checks: [collective-stall]
    code: npulens FOLDER_OF_ALL_RANKS --page cluster
  larger-buckets:
    checks: [small-packets]
    holds_for: *torch
    code: model = DistributedDataParallel(model, bucket_cap_mb=100)
  no-overlap:
    checks: [bandwidth-contention]
    holds_for: *torch
    code: |
      torch.distributed.all_reduce(x, async_op=False)  # {to-compare}
  port-counters:
    checks: [rdma-retransmission]
    holds_for: *cann
    code: hccn_tool -i 0 -stat -g
  pad-buffer:
    checks: [byte-alignment]
    holds_for: *torch
    code: |
      unit = 512 * world_size // x.element_size()
      x = torch.nn.functional.pad(x.flatten(), (0, -x.numel() % unit))
  aligned-address:
    checks: [collective-extra-copy]
    holds_for: *torch
    code: assert buffer.data_ptr() % 128 == 0

  detach:
    checks: [memory-leak]
    holds_for: *torch
    code: |
      history.append(loss.detach())  # {keeps-graph}
  # The allocator raises an error if it is given either of the other two options as well.
  expandable-segments:
    checks: [memory-api, memory-fragmentation, environment]
    holds_for: {<<: *npu, cann_from: 7.0.0}
    evidence: [PTA, "aclrt*", "aclMalloc*", PYTORCH_NPU_ALLOC_CONF]
    unless: [expandable-segments]
    unless_set:
      PYTORCH_NPU_ALLOC_CONF: ["*max_split_size_mb*", "*garbage_collection_threshold*"]
      PYTORCH_ALLOC_CONF: ["?*"]
    code: export PYTORCH_NPU_ALLOC_CONF={allocator_options}expandable_segments:True
  ge-memory:
    checks: [memory-fragmentation]
    holds_for: *cann
    evidence: [GE]
    unless_set: {GE_USE_STATIC_MEMORY: ["3", "4"]}
    code: export GE_USE_STATIC_MEMORY=3
