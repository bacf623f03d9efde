version: 1
language: en

texts:
  needs.products: No matmuls or convolutions among the kernels, and so no output head.
  unfused-loss.title: The cross-entropy loss is not fused
  unfused-loss.summary: "Cross-entropy kernels that each pass over all the logits: {count}, taking {time}."
  unfused-loss.remedy: >-
    Use a fused cross-entropy, which passes over the logits once in each direction, and give it the logits without a
    cast to float32. Then compare the loss curves.
  remedy.npu-cross-entropy.caveat: For Atlas A2 and A3, where one rank holds the whole vocabulary.
  remedy.npu-split-cross-entropy: >-
    In Megatron and MindSpeed these kernels are vocab_parallel_cross_entropy. Without tensor parallelism, call the fused
    loss instead. With it, use torch_npu.npu_fused_linear_online_max_sum, reduce its maxima and sums over the group, and
    finish with torch_npu.npu_fused_cross_entropy_loss_with_max_sum.
  remedy.npu-split-cross-entropy.caveat: Only recent releases of torch_npu have these two.
  remedy.megatron-cross-entropy: >-
    In Megatron, turn on Transformer Engine's fused loss, which supports a sharded vocabulary.
  remedy.liger-cross-entropy: Liger Kernel has a fused cross-entropy for PyTorch.
  remedy.liger-cross-entropy.caveat: One rank must hold the whole vocabulary.
  remedy.mindspore-cross-entropy: mindspore.ops.SoftmaxCrossEntropyWithLogits gives the loss and its gradient in one kernel.
  remedy.mindspore-cross-entropy.caveat: It takes one-hot labels, and one rank must hold the whole vocabulary.

  needs.layers: No layers were found. They are identified from repeating kernels or the host's nn.Module events.
  unfused-block.title: Blocks in each layer are not fused
  unfused-block.summary: >-
    Blocks that run as several kernels but need at most one: {count}, taking {time}. A fix also saves the time in which
    the device waits for their launches.
  unfused-block.remedy: Replace each block as the table says, and check the numerics.
  unfused-block.forward: "{block}, forward, in {kernels} kernels"
  unfused-block.backward: "{block}, backward, in {kernels} kernels"
  unfused-block.once: compute it once for all layers
  remedy.rotary-tables: >-
    Each layer recomputes the rotary embedding's cosines and sines. Compute them once per pass, and share them between
    the layers.
  remedy.mindspeed-switches: >-
    In MindSpeed, the flags are --use-fused-rmsnorm, --use-fused-rotary-pos-emb, --use-fused-swiglu and
    --use-flash-attn.
  remedy.compile-blocks: Without Liger Kernel, the compiler can fuse these blocks.

  remedy.product-bias: >-
    Pass the bias to the linear layer or the convolution itself, which adds it as it writes its result.
  remedy.product-bias.caveat: >-
    If tensor parallelism sums the matmul results of several ranks, only one of them may add it.
  remedy.fold-scale: If the scale of each channel is constant, multiply the convolution's weights and bias by it once.
  remedy.product-activation: >-
    Compile the model into a graph, with TorchAir or MindSpore's jit. CANN's graph engine can then fuse the activation
    into the matmul or convolution.
  remedy.summed-products: >-
    If the sum runs over the batch, merge the batch into the inner axis, so that one matmul does both.
  remedy.convolution-padding: If the padding is zeros and the same on both sides, let the convolution do it.
  remedy.relu-dtype: ReLU is exact in any dtype, so leave out the casts around it.
  remedy.one-concat: If one concatenation feeds the next along the same axis, concatenate all the tensors in one call.
