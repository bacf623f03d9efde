version: 1
language: zh

texts:
  remedies.in-use: 本次采集中已有别处在使用 {kernel}，请照那里的写法修改表中的位置。

  remedy.no-jit: 安装二进制算子包，并关闭在线编译。
  remedy.no-internal-formats: 让张量保持基础格式，预编译 Kernel 可以直接使用。
  remedy.no-internal-formats.caveat: 卷积在内部格式下可能更快，请对两者都做测量。
  remedy.inner-layouts: 在 aclnn 算子内部运行的 TransData 是该算子按 Shape 自行选择的布局，任何格式开关都去不掉。可尝试其他 Shape，例如把很长的轴分成几段。
  remedy.float-casts: 矩阵乘已经使用低精度。这些 Cast 是为以 float32 计算的算子准备输入，如损失、归一化或权重更新。请对同一张量只转换一次并复用，或改用在 Kernel 内部提升精度的算子。
  remedy.float-casts.caveat: 这些算子往往需要 float32 才能保证精度，不要直接降低其精度。
  remedy.other-casts: 按读取它的算子所用的数据类型创建张量。
  remedy.transposed-view: 矩阵乘可以直接使用转置后的视图。
  remedy.autocast: 矩阵乘以 float32 运行。使用混合精度后，其后的 Kernel 搬运的数据可减少一半。
  remedy.autocast.caveat: 它会增加 Cast 并使结果略有变化。芯片须支持 bfloat16（A2 及更新的型号）。
  remedy.between-replays: 该作业已在使用图，设备是在两次重放之间等待。请在图运行期间准备下一次输入，推迟一轮再读取结果，并把重放之间的 Kernel 移入图中。
  remedy.npu-graph: 把一轮计算捕获成图，之后每轮只需下发一次即可重放。
  remedy.npu-graph.caveat: Shape 和地址必须保持不变，且这一轮中不能在 Host 上读取数值。任务队列为 Level 2 时无法捕获图。
  remedy.task-queue: 把更多下发工作移到任务队列线程上。
  remedy.task-queue.caveat: 内存峰值可能上升。它要求使用预编译算子和非阻塞下发，且开启后无法捕获图。多数性能数据不记录该变量，请先确认是否已设置。
  remedy.cpu-affinity: 为每个进程绑核，使其独占 CPU 核。
  remedy.cpu-affinity.caveat: 多数性能数据不记录该变量，请先确认是否已设置。
  remedy.inductor: 让编译器融合连续的 Vector Kernel。
  remedy.inductor.caveat: 它需要 Triton-Ascend，遇到新的 Shape 会重新编译。
  remedy.mindspore-jit: 如果该函数尚未编译，请把它编译成图。O1 级别还会融合算子。
  remedy.no-blocking: 关闭阻塞式下发。
  remedy.no-device-sync: 把 torch.npu.synchronize() 移出循环。如需计时，请记录 Event。
  remedy.record-collections: 开启垃圾回收检测后重新采集。
  remedy.loader-workers: 在设备计算的同时，用 Worker 进程加载数据。
  remedy.busy-loader-workers: 数据加载器已有 Worker 进程，但它们跟不上。只有在 CPU 核有空闲时，增加其数量才有帮助。
  remedy.fused-optimizer.caveat: 参数须为 float32 或 float16 且不能被重新分配，zero_grad() 也不能把梯度置为 None。
  remedy.layer-norm-dtype: 让 LayerNorm 的输入、权重和偏置使用同一种数据类型，其前后就不再需要 Cast。
  remedy.gather-last: 调整张量布局，改为沿最后一维取值，这样无需转置。
  remedy.larger-buckets: 如果这些小传输是 DistributedDataParallel 的梯度 Bucket，请增大它们。
  remedy.expandable-segments: 启用分配器的可扩展内存段。
  remedy.ge-memory: 让图引擎的内存可以原地扩展。

  comment.before-tensors: 在创建任何张量之前
  comment.no-contiguous: 转置之后不要调用 .contiguous()
  comment.when-building: 在构建模型时调整该层的尺寸
  comment.mask-padding: 并用掩码屏蔽补齐的部分
  comment.after-warm-up: 预热几轮之后，只捕获一次
  comment.each-pass: 每轮执行；结果在 y 中
  comment.for-a-loop: 代替循环调用 add_()
  comment.pinned: 源张量须在锁页内存中
  comment.read-rarely: 每 100 个 Step 才调用一次 total.item()
  comment.no-convert: 并去掉 convert_sync_batchnorm()
  comment.after-building: 在构建模型之后调用一次
  comment.same-arguments: 其余参数保持不变
  comment.other-values: 这是近似算法，结果会有所不同
  comment.softmax-sizes: 最后两维须为 32 的倍数且不超过 4096
  comment.true-hides: True 表示屏蔽该位置
  comment.silu-first: silu(前一半) * 后一半
  comment.not-public: 不属于公开 API
  comment.inference-only: 仅用于推理，没有梯度
  comment.two-dimensions: a 和 b 须为二维
  comment.to-compare: 仅用于对比
  comment.keeps-graph: 直接保存 loss 会留住整张计算图
  comment.wide-mask: 使掩码能广播到 x
