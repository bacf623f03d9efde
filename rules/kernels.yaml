version: 1

# Kernels that are not what their core suggests. A pattern must match the whole name or type, in any case, and * stands
# for any text.
kernels:
  # These exchange data with other ranks, so their time includes waiting for the slowest.
  communication:
    # CANN's expert dispatch, and its products that are fused with a collective.
    - "MoeDistribute*"
    - "DistributeBarrier*"
    - "MatmulAllReduce*"
    - "InplaceMatmulAllReduce*"
    - "MatmulReduceScatter*"
    - "AllGatherMatmul*"
    - "GroupedMatMulAllReduce*"
    - "GroupedMatMulAlltoAll*"
    - "AlltoAllvGroupedMatMul*"
    - "AlltoAllAllGatherBatchMatMul*"
    - "BatchMatMulReduceScatterAlltoAll*"
    # DeepEP on Ascend.
    - "CamMoeDispatch*"
    - "CamMoeCombine*"
    - "MoeDispatchNormal*"
    - "MoeCombineNormal*"
    - "MoeLowLatency*"
    - "NotifyDispatch*"
    - "FusedDeepMoe*"
    - "DispatchFFNCombine*"
    - "DispatchGmmCombine*"
    # DeepEP on GPUs, with the name that it has in DeepSeek's own traces, and Hybrid-EP.
    - "*deep_ep*"
    - "*dpsk::ep::*"
    - "*internode_ll::*"
    - "*hybrid_ep::*dispatch_kernel*"
    - "*hybrid_ep::*combine_kernel*"
    - "*hybrid_ep::*device_sync_kernel*"
    # NCCL and RCCL.
    - "*ncclKernel*"
    - "*ncclDevKernel*"
    - "rccl*"
    - "void rccl*"
    - "*mscclKernel*"
    # The all-reduces of vLLM and SGLang, and those that they take from AITER, FlashInfer and PyTorch.
    - "*cross_device_reduce*"
    - "*quickreduce::*"
    - "*all_reduce_one_shot*"
    - "*all_reduce_two_shot*"
    - "*allreduce_fusion_kernel*"
    - "*shotAllreduce*"
    - "*_shot_all_reduce_kernel*"
    - "*multimem_all_reduce*"

  # These run on the AI CPU for as long as the kernel that they feed. They are PyPTO's.
  schedulers:
    - "simpler_aicpu_*"
    - "*TileFwkKernelServer*"
    - "PyptoRun*"

  # These compute, whatever the lists above say.
  compute:
    - "*get_dispatch_layout*"
    - "*deep_ep*_epilogue*"

  # What kernels do, by their type, or by their name where they have no type. The first list that fits counts, in the
  # order other, vector, attention, convolution, matmul. Any other kernel goes by its core.
  classes:
    vector: ["*convert*"]
    attention: ["*attention*", "*flash*", "*fmha*", "*attn*"]
    convolution: ["*conv*"]
    matmul: ["*matmul*", "*gemm*", "Cijk_*", "nvjet*"]
