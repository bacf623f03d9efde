version: 1

also_on_gpus: [unfused-loss, unfused-block]

# docs/fusion.md says what each key means.
checks:
  unfused-loss:
    step_share: 0.002
    pass_us: 20
    pass_share: 0.1
    parts: [Cast, Copy, Fill, Max, Add, Exp, Sum, Div, Mul, LogSoftmax, LogSoftmaxGrad, NllLoss, NllLossGrad]
    # For each operation, its other names: NPU types, then the host operators and the kernels of GPUs.
    operations: &operations
      Add: Adds AddV2 Sub Subs add_ sub_ rsub *CUDAFunctor_add* *CUDAFunctorOn*_add*
      Cast: copy_ _to_copy *_copy_kernel*
      Concat: ConcatD ConcatV2* cat *CatArrayBatchedCopy*
      Copy: TensorMove Slice SliceD StridedSlice* AsStrided ViewCopy Transpose TransposeD Split SplitV* BroadcastTo*
      Cos: "*cos_kernel*"
      CrossEntropy: "*CrossEntropy* *cross_entropy*kernel*"
      Div: RealDiv Divs div_ *DivFunctor*
      Dropout: DropOutDoMask* DropoutV* native_dropout* *fused_dropout_kernel* *masked_scale_kernel*
      DropoutMask: "DSA*GenBitMask *DropOutGenMask*"
      Erf: "*erf_kernel*"
      Exp: exp_ *::exp_kernel*
      Fill: Fills ZerosLike MemSet AtomicAddrClean fill_ zero_ *FillFunctor*
      Log: log_ *::log_kernel*
      LogSoftmax: LogSoftmaxV2 _log_softmax *LogSoftMaxForwardEpilogue*
      LogSoftmaxGrad: _log_softmax_backward_data *LogSoftMaxBackwardEpilogue*
      Mask: MaskedFill Select SelectV2 masked_fill_ where *masked_fill_kernel* *where_kernel*
      Max: ArgMaxWithValue ReduceMax* amax *reduce_kernel*MaxOps* *reduce_kernel*MaxNanFunctor*
      Mean: ReduceMean* *reduce_kernel*MeanOps*
      Mul: Muls mul_ *MulFunctor*
      Neg: "*neg_kernel*"
      NllLoss: nll_loss*forward *nll_loss*forward*kernel*
      NllLossGrad: nll_loss*backward *nll_loss*backward*kernel*
      Pow: Pows Square *pow_tensor_scalar_kernel*
      Rsqrt: "*rsqrt_kernel*"
      Sigmoid: "*::sigmoid_kernel*"
      Silu: Swish silu_ *::silu_kernel*
      SiluGrad: SwishGrad silu_backward *silu_backward_kernel*
      Sin: "*sin_kernel*"
      Softmax: SoftmaxV2 ScaledMaskedSoftmax _softmax *softmax_warp_forward* *cunn_SoftMaxForward*
      SoftmaxGrad: ScaledMaskedSoftmaxGrad _softmax_backward_data *softmax_warp_backward* *cunn_SoftMaxBackward*
      Sqrt: "*::sqrt_kernel*"
      Sum: ReduceSum* *reduce_kernel*sum_functor*
      Tanh: "*::tanh_kernel*"
      TanhGrad: tanh_backward *tanh_backward_kernel*

  unfused-block:
    step_share: 0.002
    operations: *operations
    examples: {}
    # These may lie anywhere in a block, and go with it.
    glue: [Cast, Copy, Fill, DropoutMask]
    # A backward pass is what autograd makes of the usual forward code, and its key ends in Grad.
    chains:
      RMSNorm: >-
        Pow/Mul Mean Add Rsqrt Mul Mul? | Pow/Mul Mean Add Sqrt Div Mul? | Pow/Mul Mean Add Sqrt Reciprocal Mul Mul?
      RMSNormGrad: >-
        Mul? Mul? Sum? Add? Mul Mul Sum Mul? Pow Mul Mul? Div/Mul Pow? Mul Mul Add?
        | Mul? Mul? Sum? Add? Mul Mul Sum RsqrtGrad Div/Mul Pow? Mul Mul Add?
      LayerNorm: >-
        Mean Add Pow/Mul Mean Add Add? Sqrt Div Mul Add? | Mean Add Pow/Mul Mean Add Add? Rsqrt Mul Mul Add?
      RoPE: Mul Neg Concat Mul Add | Neg Concat Mul Mul Add
      RoPEGrad: Mul Neg Add Mul Add | Mul Mul Neg Add Add | Mul Neg Concat Mul Add
      RoPE-tables: Cos Sin | Sin Cos | Cos Mul Sin Mul | Sin Mul Cos Mul
      SwiGLU: Silu Product? Mul | Sigmoid Mul Product? Mul
      SwiGLUGrad: Mul Mul Product? Product? Add? SiluGrad Concat?
      GELU: Mul Mul? Pow/Mul Mul Add Mul Tanh Add Mul | Mul Mul/Div Erf Add Mul
      Attention: Product Mul/Div? Add/Mask? Add/Mask? Softmax Dropout? Product
      AttentionGrad: Product Dropout? Mul? SoftmaxGrad SoftmaxGrad? Sum? Mask? Mul/Div? Product
    # How many tensors of the block's size the fused kernel reads and writes. Fused attention keeps its scores on the
    # chip, and the rotary tables need not be computed again.
    tensors:
      { RMSNorm: 2, RMSNormGrad: 3, LayerNorm: 2, RoPE: 2, RoPEGrad: 2, RoPE-tables: 0, SwiGLU: 3, SwiGLUGrad: 5, GELU: 2,
        Attention: 0, AttentionGrad: 0 }
    on_npu:
      RMSNorm: torch_npu.npu_rms_norm
      LayerNorm: torch.nn.functional.layer_norm
      RoPE: torch_npu.npu_rotary_mul
      SwiGLU: torch_npu.npu_swiglu
      GELU: torch.nn.functional.gelu
      Attention: torch_npu.npu_fusion_attention
    on_gpu:
      RMSNorm: liger_kernel.transformers.LigerRMSNorm
      LayerNorm: torch.nn.functional.layer_norm
      RoPE: liger_kernel.transformers.liger_rotary_pos_emb
      SwiGLU: liger_kernel.transformers.LigerSwiGLUMLP
      GELU: torch.nn.functional.gelu
      Attention: torch.nn.functional.scaled_dot_product_attention
    on_mindspore:
      RMSNorm: mindspore.ops.rms_norm
      LayerNorm: mindspore.nn.LayerNorm
      RoPE: mindspore.ops.rotary_position_embedding
      SwiGLU: mindspore.ops.swiglu
      GELU: mindspore.ops.gelu
      Attention: mindspore.ops.flash_attention_score
