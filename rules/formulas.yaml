version: 1

# How a kernel's FLOPs and bytes follow from its shapes. The first entry that fits counts. An NPU kernel without one has
# no FLOPs, and its bytes are those of its inputs and outputs. docs/rules.md explains the keys and the arithmetic.
work:
  formulas:
    # These gather the rows of the left factor or scatter those of the result, so the greater number counts.
    collective-matmul:
      types: ["MatmulAllReduce*", "InplaceMatmulAllReduce*", "MatmulReduceScatter*", "AllGatherMatmul*"]
      flops: 2 * max(in0 * out0[-1], out0 * in1 / out0[-1])
    matmul:
      types: [MatMul, "MatMulV?", BatchMatMul, "BatchMatMulV?", "QuantBatchMatmul", "QuantBatchMatmulV?",
              "WeightQuantBatchMatmul", "WeightQuantBatchMatmulV?", Gemm, "GemmV?", FusedMatMul]
      family: matmul
    # This holds for any permutation that leaves the batch first in the right factor.
    transposed-matmul:
      types: [TransposeBatchMatMul]
      flops: 2 * sqrt(in0 * in1 / in1[0] * out0)
    grouped-matmul:
      types: [GroupedMatmul, "GroupedMatmulV?", "GroupedMatmulSwiglu*", "GroupedMatmulFinalizeRouting*"]
      family: grouped-matmul

    attention:
      types: [FlashAttentionScore, "FlashAttentionScoreV?", FlashAttentionVarLenScore]
      family: attention
    attention-backward:
      types: [FlashAttentionScoreGrad, "FlashAttentionScoreGradV?", FlashAttentionUnpaddingScoreGrad]
      family: attention-backward
    fused-inference-attention:
      types: ["FusedInferAttentionScore*"]
      family: inference-attention
      at: {query_rope: 24}
    inference-attention:
      types: ["PromptFlashAttention*", "IncreFlashAttention*"]
      family: inference-attention
    # The keys and values are a whole pool of blocks.
    paged-attention:
      types: ["PagedAttention*"]
      family: inference-attention
      bytes: unknown

    convolution:
      types: [Conv2D, "Conv2DV?", Conv3D, "Conv3DV?", DepthwiseConv2D]
      flops: 2 * positions(out0) * in1
    convolution-input-gradient:
      types: ["Conv?DBackpropInput", "Conv?DBackpropInputV?"]
      flops: 2 * positions(in2) * in1
      at: {precision: 1}
    convolution-filter-gradient:
      types: ["Conv?DBackpropFilter", "Conv?DBackpropFilterV?"]
      flops: 2 * positions(in2) * out0
    # In a static graph, the sizes are an attribute and not an input.
    static-convolution-input-gradient:
      types: ["Conv?DBackpropInputD"]
      flops: 2 * positions(in1) * in0
    static-convolution-filter-gradient:
      types: ["Conv?DBackpropFilterD"]
      flops: 2 * positions(in1) * out0

    # It lists no outputs, but writes the parameters and both moments.
    adam:
      types: [ApplyAdamWV2]
      bytes: 2 * (bytes(in0) + bytes(in1) + bytes(in2)) + bytes(in3)
    reads-what-it-returns:
      types: [Slice, SliceD, "StridedSlice", "StridedSliceD", "StridedSliceV?", Gather, "GatherV?", GatherV2D, GatherNd,
              "GatherElements*", Index, IndexSelect, AsStrided, Embedding]
      bytes: 2 * outputs
    reads-nothing:
      types: [ZerosLike, OnesLike, Fill, FillD, Fills]
      bytes: outputs
    # These list a whole cache or table, and touch only the new rows.
    cache-write:
      types: ["ReshapeAndCache*"]
      bytes: 2 * (bytes(in0) + bytes(in1))
    paged-cache-write:
      types: [ScatterPaKvCache]
      bytes: 2 * (bytes(in0) + bytes(in3))
    latent-cache-write:
      types: ["KvRmsNormRopeCache*", ScatterPaCache]
      bytes: 2 * bytes(in0)
    scatter:
      types: [Scatter, "ScatterUpdate*", "ScatterNdUpdate*", "ScatterElements*", "ScatterAdd*", "ScatterNdAdd*"]
      bytes: bytes(in1) + 2 * bytes(in2)
    index-put:
      types: ["IndexPut*"]
      bytes: 2 * bytes(in1)
    touches-an-unknown-part:
      types: [ViewCopy, "MlaPreprocess*", "MlaProlog*", "*LightningIndexer*"]
      bytes: unknown

    # On a GPU, a kernel has the inputs of its host operator, and no outputs.
    operator-matmul:
      operators: ["aten::mm", "aten::bmm"]
      flops: 2 * in0 * in1[-1]
      bytes: inputs + in0 / in0[-1] * in1[-1] * width(in0)
    operator-matmul-with-bias:
      operators: ["aten::addmm", "aten::addmm_", "aten::_addmm_activation", "aten::baddbmm", "aten::baddbmm_"]
      flops: 2 * in1 * in2[-1]
      bytes: inputs + in1 / in1[-1] * in2[-1] * width(in1)
      at: {precision: 1}
    # The width of the result is an argument.
    operator-narrow-matmul:
      operators: ["aten::_scaled_mm", "aten::_int_mm", "aten::_grouped_mm", "aten::_scaled_grouped_mm"]
      flops: 2 * in0 * in1[-1]
      bytes: unknown
    operator-linear:
      operators: ["aiter::gemm_a16w16", "aiter::gemm_a8w8*", "vllm::rocm_unquantized_gemm*"]
      flops: 2 * in0 * in1[0]
      bytes: unknown
    operator-matrix-vector:
      operators: ["aten::mv", "aten::dot"]
      flops: 2 * in0
    operator-matrix-vector-with-bias:
      operators: ["aten::addmv", "aten::addmv_"]
      flops: 2 * in1

    operator-convolution:
      operators: ["aten::cudnn_convolution"]
      family: operator-convolution
      at: {padding: 2, stride: 3, dilation: 4}
    operator-convolution-miopen:
      operators: ["aten::miopen_convolution", "aten::miopen_depthwise_convolution"]
      family: operator-convolution
      at: {padding: 3, stride: 4, dilation: 5}
    operator-convolution-depthwise:
      operators: ["aten::_conv_depthwise2d"]
      family: operator-convolution
      at: {stride: 4, padding: 5, dilation: 6}
    operator-convolution-transposed:
      operators: ["aten::cudnn_convolution_transpose", "aten::miopen_convolution_transpose"]
      flops: 2 * positions(in0) * in1
      bytes: unknown
    operator-convolution-backward:
      operators: ["aten::convolution_backward"]
      family: operator-convolution-backward
      at: {transposed: 7, gradients: 10}

    torch-flash-attention:
      operators: ["aten::_flash_attention_forward"]
      family: operator-attention
      at: {lengths: 3, causal: 8}
    torch-flash-attention-backward:
      operators: ["aten::_flash_attention_backward"]
      family: operator-attention-backward
      at: {lengths: 6, causal: 11}
    torch-efficient-attention:
      operators: ["aten::_efficient_attention_forward"]
      family: operator-attention
      at: {lengths: 4, causal: 9}
    torch-efficient-attention-backward:
      operators: ["aten::_efficient_attention_backward"]
      family: operator-attention-backward
      at: {lengths: 6, causal: 14}
    torch-cudnn-attention:
      operators: ["aten::_scaled_dot_product_cudnn_attention"]
      family: operator-attention
      at: {sequence_axis: 2, causal: 6}
    torch-cudnn-attention-inner:
      operators: ["aten::_cudnn_attention_forward"]
      family: operator-attention
      at: {sequence_axis: 2, lengths: 4, causal: 10}
    torch-cudnn-attention-backward:
      operators: ["aten::_scaled_dot_product_cudnn_attention_backward", "aten::_cudnn_attention_backward"]
      family: operator-attention-backward
      at: {sequence_axis: 2, lengths: 9, causal: 14}
    flash-attention:
      operators: ["flash_attn::_flash_attn_forward"]
      family: operator-attention
      at: {causal: 5}
    flash-attention-backward:
      operators: ["flash_attn::_flash_attn_backward"]
      family: operator-attention-backward
      at: {causal: 11}
    flash-attention-packed:
      operators: ["flash_attn::_flash_attn_varlen_forward"]
      family: operator-attention
      at: {lengths: 3, causal: 9}
    flash-attention-packed-backward:
      operators: ["flash_attn::_flash_attn_varlen_backward"]
      family: operator-attention-backward
      at: {lengths: 9, causal: 15}
    aiter-paged-prefill:
      operators: ["aiter::mha_batch_prefill"]
      family: operator-attention
      at: {lengths: 3, blocks: 5}

    # The result is as large as the larger of the first two inputs.
    operator-elementwise:
      operators: ["aten::add", "aten::add_", "aten::sub", "aten::sub_", "aten::mul", "aten::mul_", "aten::div",
                  "aten::div_", "aten::neg", "aten::exp", "aten::log", "aten::sqrt", "aten::rsqrt", "aten::pow",
                  "aten::tanh", "aten::sigmoid", "aten::silu", "aten::silu_", "aten::gelu", "aten::clamp*",
                  "aten::addcmul*", "aten::addcdiv*", "aten::lerp*", "aten::silu_backward", "aten::gelu_backward",
                  "aten::threshold_backward", "aten::_softmax", "aten::_log_softmax", "aten::_softmax_backward_data",
                  "aten::_log_softmax_backward_data", "aten::native_layer_norm", "aten::native_layer_norm_backward",
                  "aten::_fused_rms_norm*", "aten::*_batch_norm", "aten::*_batch_norm_backward"]
      bytes: inputs + max(bytes(in0), bytes(in1))
    # These take their results as inputs, or return next to nothing.
    operator-with-listed-results:
      operators: ["aten::copy_", "aten::fill_", "aten::sum", "aten::mean", "aten::linalg_vector_norm", "*::silu_and_mul",
                  "*::gelu_and_mul", "_C::rms_norm", "aiter::rmsnorm", "aiter::add_rmsnorm"]
      bytes: inputs
