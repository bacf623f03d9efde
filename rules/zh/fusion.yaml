version: 1
language: zh

texts:
  needs.products: Kernel 中没有矩阵乘或卷积，因此没有输出头。
  unfused-loss.title: 交叉熵损失未融合
  unfused-loss.summary: "交叉熵中有 {count} 个 Kernel 各自遍历全部 logits，共耗时 {time}。"
  unfused-loss.remedy: 改用融合的交叉熵，它在前向和反向各只遍历一次 logits；传入 logits 前不要转成 float32。之后请对比损失曲线。
  remedy.npu-cross-entropy.caveat: 适用于 Atlas A2 和 A3，且单个 Rank 须持有完整词表。
  remedy.npu-split-cross-entropy: 在 Megatron 和 MindSpeed 中，这些 Kernel 来自 vocab_parallel_cross_entropy。未用张量并行时，可直接换成融合损失；使用张量并行时，先调用 torch_npu.npu_fused_linear_online_max_sum，在组内归约其最大值与求和结果，再调用 torch_npu.npu_fused_cross_entropy_loss_with_max_sum。
  remedy.npu-split-cross-entropy.caveat: 只有较新的 torch_npu 版本提供这两个接口。
  remedy.megatron-cross-entropy: 在 Megatron 中开启 Transformer Engine 的融合损失，它支持切分的词表。
  remedy.liger-cross-entropy: Liger Kernel 为 PyTorch 提供了融合实现。
  remedy.liger-cross-entropy.caveat: 单个 Rank 须持有完整词表。
  remedy.mindspore-cross-entropy: mindspore.ops.SoftmaxCrossEntropyWithLogits 用一个 Kernel 同时算出损失及其梯度。
  remedy.mindspore-cross-entropy.caveat: 它需要 one-hot 标签，且单个 Rank 须持有完整词表。

  needs.layers: 未识别出层。层由重复出现的 Kernel 或 Host 的 nn.Module 事件识别。
  unfused-block.title: 每层中有模块未融合
  unfused-block.summary: "{count} 个模块至多只需一个 Kernel，却分成多个执行，共耗时 {time}。修复还能省去设备等待它们下发的时间。"
  unfused-block.remedy: 按表中所示替换各模块，并核对精度。
  unfused-block.forward: "{block}，前向，{kernels} 个 Kernel"
  unfused-block.backward: "{block}，反向，{kernels} 个 Kernel"
  unfused-block.once: 只计算一次，供所有层使用
  remedy.rotary-tables: 每一层都重新计算旋转位置编码的余弦和正弦。请在每次前向中只计算一次，再传给各层。
  remedy.mindspeed-switches: 在 MindSpeed 中，对应的开关是 --use-fused-rmsnorm、--use-fused-rotary-pos-emb、--use-fused-swiglu 和 --use-flash-attn。
  remedy.compile-blocks: 不使用 Liger Kernel 时，也可以让编译器融合这些模块。

  remedy.product-bias: 把偏置直接传给线性层或卷积，它会在写出结果时加上偏置。
  remedy.product-bias.caveat: 若张量并行会对多个 Rank 的乘积求和，则只能由其中一个 Rank 加上偏置。
  remedy.fold-scale: 如果各通道的缩放系数是常量，预先把它乘到卷积的权重和偏置上即可。
  remedy.product-activation: 用 TorchAir 或 MindSpore 的 jit 把模型编译成图，CANN 的图引擎便可在矩阵乘或卷积内部完成激活。
  remedy.summed-products: 如果求和沿批次维进行，把批次维并入内轴，一次矩阵乘即可完成两步。
  remedy.convolution-padding: 如果填充值为零且两侧相同，请交给卷积自己填充。
  remedy.relu-dtype: ReLU 在任何数据类型下都是精确的，可以去掉它前后的类型转换。
  remedy.one-concat: 如果一次拼接的结果又沿同一轴参与下一次拼接，请在一次调用中拼接所有张量。
