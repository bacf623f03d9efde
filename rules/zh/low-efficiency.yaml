version: 1
language: zh

texts:
  needs.flops: 没有带 Shape 的矩阵类 Kernel，需以 Level1 和 record_shapes=True 采集。
  needs.flops.gpu: 没有带算子 Shape 的矩阵类 Kernel，需以 record_shapes=True 采集。
  needs.like-kernels: 没有同类而 Shape 不同的两个矩阵类 Kernel 可供比较。

  low-efficiency.title: 矩阵类 Kernel 远慢于同类
  low-efficiency.summary: FLOP/s 远低于同一设备上同类水平的 Kernel：{count} 个，耗时 {time}。
  low-efficiency.remedy: 调整它们的 Shape：补齐未对齐的轴（如词表），把很长的累加拆成几次矩阵乘，把细长的矩阵乘合并为一次。收益取决于 Kernel 的 Tiling，修改后请对比两次采集。
  low-efficiency.detail: "{rate}，而同类可达 {like}：{cause}"
  low-efficiency.no-cause: 从 Shape 看不出原因，请查看与它同时运行的任务
  low-efficiency.misaligned: 内轴 {size} 不是 {alignment} 的倍数
  low-efficiency.long-sum: 在 {size} 个元素上累加，而结果很小
  low-efficiency.thin: 有一个轴只有 {size} 个元素
  low-efficiency.few-cores: 只用了 {cores} 个核中的 {blocks} 个
  low-efficiency.loading: 有 {share} 的时间在从内存搬入数据
