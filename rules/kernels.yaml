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
  # order other, vector, attention, convolution, matmul. The lists also name host operators, which decide for a kernel
  # that none of them knows. Any other kernel goes by its core.
  classes:
    vector:
      # These have a word of the lists below in their names, but do no matrix work.
      [ "*convert_kernel*", "*convertTensor*", "*causal_conv1d*", "*reshape_and_cache*", "*AttentionUpdate*",
        "*merge_attn_states*", "*fbgemm_gpu::*", "fbgemm::*", "_finalize_matmul*",
        "*at::native::*elementwise_kernel*", "*at::native::reduce_kernel*", "*multi_tensor_apply_kernel*",
        "triton_poi_*", "triton_red_*", "triton_per_*", "*nchwToNhwc*", "*nhwcToNchw*", "*batched_transpose*",
        "SubTensorOp*", "*deep_gemm::transpose*",
        # NPU types, for captures that name no core and for chips whose cores do both kinds of work.
        Abs, Add, Addcdiv, Addcmul, AddN, Adds, "Axpy*",
        "AddRmsNorm*", "AddLayerNorm*", "Apply*", "ArgMax*", "ArgMin*", "AsStrided", "Assign*",
        "AtomicAddrClean", "BatchNorm*", "BN*Train*", "BiasAdd*", "BroadcastTo*", Cast, "Concat*", Cos, "CrossEntropy*",
        Div, "DropOut*", "Embedding*", Equal, Exp, "Fill*", "Foreach*", "Gather*", "Gelu*", "Greater*", Index,
        "LayerNorm*", "Less*", Log, "Logical*", "LogSoftmax*", "LpNorm*", "MaskedFill", "MaxPool*", MemSet, Mul, Muls,
        Neg, "NLLLoss*", NotEqual, "OneHot*", OnesLike, Pow, Pows, Range, RealDiv, "ReduceM*", "ReduceSum*", "Relu*",
        "RmsNorm*", "Rotary*", Rsqrt, "Select*", "Sigmoid*", Sin, "Slice*", "Softmax*", Split, "SplitV*", Sqrt, Square,
        "StridedSlice*", Sub, "SwiGlu*", "Swish*", Tanh, TensorMove, "Tile", "TopK*", TransData, Transpose, TransposeD,
        ZerosLike ]
    attention:
      [ "*attention*", "*attn*", "*fmha*", "*flash_fwd*", "*flash_bwd*", "*flash::*", "*_sdpa_*", "*::mha_*", "*flash_mla*",
        "*mla_decode*", "*mla_prefill*", MLAKernel, "*WithPagedKVCache*", "*WithRaggedKVCache*", "*WithKVCacheKernel*",
        "_fwd_kernel_stage?", "_fwd_grouped_kernel_stage?", bwd_kernel_dk_dv, bwd_kernel_dq, reduce_segments ]
    convolution:
      [ "Conv?D*", "*Conv2D*", "*Conv3D*", "*convolution*", "*convolve*", "*_conv_*", "*MIOpenConv*", "*Sp3AsmConv*",
        "igemm_*", "*implicit_gemm*", "*xmma_fprop*", "*xmma_dgrad*", "*xmma_wgrad*", "*fprop_optimized*",
        "*dgrad_optimized*", "*wgrad_optimized*", "*dgrad_engine*", "*wgrad_alg*", "*winograd*", "*scudnn*",
        "*gemm_xdlops_bwd_weight*" ]
    matmul:
      [ "*matmul*", "*gemm*", "*gemv*", "Cijk_*", "*_Cijk_*", "nvjet*", "*splitKreduce*", "triton_tem_*", "triton_mm*",
        "triton_bmm*", "*fused_moe_kernel*", "*marlin*", "*scaled_mm*", "*grouped_mm*", "*wvSplitK*", "aten::mm",
        "aten::bmm", "aten::addmm*", "aten::_addmm_activation", "aten::baddbmm*", "aten::_int_mm", "aten::mv",
        "aten::addmv*", "aten::dot", "aten::linear" ]
