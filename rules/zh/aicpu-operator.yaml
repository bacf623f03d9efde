version: 1
language: zh

texts:
  aicpu-operator.title: 有算子运行在较慢的 AI CPU 上
  aicpu-operator.title.short: 有短耗时 Kernel 运行在 AI CPU 上
  aicpu-operator.title.communication: AI CPU 上只运行了通信任务
  aicpu-operator.amount: "{kernels} 运行在 AI CPU 上，共耗时 {total}，占计算 Kernel 总耗时的 {share}。"
  aicpu-operator.over-threshold: 其中 {count} 个耗时达到 {threshold_us} us：{types}。
  aicpu-operator.under-threshold: 每个的耗时都低于 {threshold_us} us。
  aicpu-operator.exposed.step: Rank {rank} 损失最大：每个 Step 有 {time}（占 {share}）设备上没有其他任务在运行。这是收益的上限，因为替代写法本身也有开销。
  aicpu-operator.exposed.capture: Rank {rank} 损失最大：有 {time}（占全部分析时间的 {share}）设备上没有其他任务在运行。这是收益的上限，因为替代写法本身也有开销。
  aicpu-operator.exposed.unknown: 开始时间不可用，无法估算收益。
  aicpu-operator.double: 以下 Kernel 的输入或输出为 DOUBLE，改用 float32 后有望不再运行在 AI CPU 上：{names}。
  aicpu-operator.communication: 这些 AI CPU 任务用于调度通信，不是模型算子，无需改写。
  aicpu-operator.general: 请用其他算子实现这一步，或把它移出循环。较新的 CANN 也可能已提供对应的 AI Core 实现。
  aicpu-operator.clean: 没有模型算子运行在 AI CPU 上（已检查 {kernels}）。
  aicpu-operator.no-kernels: 没有可检查的计算 Kernel。请打开含有 kernel_details.csv、op_summary 或 Profiler 数据库的数据。
  aicpu-operator.no-cores: "{kernels} 中有 {count} 个未记录运行核，其中的 AI CPU Kernel 无法被发现。请连同 task_time 文件或 trace 一起打开整个文件夹，或使用 profiler_level=Level1 采集。"

  aicpu-operator.table.exact: 数据类型已按 CANN {table} 的支持表检查。
  aicpu-operator.table.older: 没有 CANN {version} 的数据类型支持表，已改用最接近的旧版本 {table}。
  aicpu-operator.table.assumed: 采集数据未记录 CANN 版本，已使用最新的数据类型支持表 {table}。
  aicpu-operator.table.none: CANN {version} 早于所有数据类型支持表，因此未检查数据类型。

  aicpu-operator.cause.input: 在 CANN {table} 的支持表中，AI Core 上的 {type} 不接受 {dtypes} 输入。
  aicpu-operator.cause.output: 在 CANN {table} 的支持表中，AI Core 上的 {type} 不产生 {dtypes} 输出。
  aicpu-operator.cause.allowed: 支持的类型有 {allowed}。
  aicpu-operator.cause.double-input: 输入含有 DOUBLE（float64），只有少数算子为它提供 AI Core 实现。
  aicpu-operator.cause.double-output: 输出为 DOUBLE（float64），只有少数算子为它提供 AI Core 实现。
  aicpu-operator.cause.not-dtype: 支持表允许这些数据类型，因此很可能是 {type} 的这种用法没有 AI Core 实现。
  aicpu-operator.cause.no-rule: 没有适用于 {type} 的数据类型规则；很可能是这种用法没有 AI Core 实现。
  aicpu-operator.cause.no-dtypes: 未记录数据类型。请使用 profiler_level=Level1 采集，以确认是否由数据类型引起。

  aicpu-operator.rewrite.float64: 在创建张量时就使用 float32。NumPy 数组默认是 float64。
  aicpu-operator.rewrite.float64.caveat: float32 约有 7 位有效数字。事后再转换没有帮助，因为那次 Cast 本身也可能落到 AI CPU 上。
  aicpu-operator.rewrite.int16: 把操作数创建为 int32。
  aicpu-operator.rewrite.int16.caveat: 内存占用加倍，乘积也不再按 16 位回绕。
  aicpu-operator.rewrite.tensor-equal: 比较之前，把两个张量都创建为 int32。
  aicpu-operator.rewrite.tensor-equal.caveat: int64 的取值必须能用 32 位表示。
  aicpu-operator.rewrite.complex128: 把操作数创建为 complex64。
  aicpu-operator.rewrite.complex128.caveat: 实部和虚部各约有 7 位有效数字。
  aicpu-operator.rewrite.integer-sort: 把键转换为 float32 再排序，然后按得到的顺序取回整数。
  aicpu-operator.rewrite.integer-sort.cause: AI Core 能对浮点数排序，但不支持 int32 和 int64。
  aicpu-operator.rewrite.integer-sort.caveat: float32 只能精确表示不超过 2^24（16,777,216）的整数，更大的键可能排错顺序。换用其他整数类型没有帮助。
  aicpu-operator.rewrite.index-select: 如果下标是整数，请改用 index_select 取值。
  aicpu-operator.rewrite.index-select.caveat: 它只沿一个维度取值，下标须为一维且非负，因此结果需要再调整 Shape。
  aicpu-operator.rewrite.masked-assign: 如果是按掩码赋值，请用 torch.where 在两个值之间选择。
  aicpu-operator.rewrite.masked-assign.caveat: v 须为标量或能广播到 x，不能是与选中元素一一对应的值。结果是新张量；x 的视图和其他引用仍是旧值。
  aicpu-operator.rewrite.masked-zero: 如果只是写入零或其他常数，请改用 masked_fill。
  aicpu-operator.rewrite.masked-zero.caveat: 结果是新张量；如需原地写入，请用 masked_fill_。
  aicpu-operator.rewrite.indexed-assign: 如果是按整数下标赋值，请改用 scatter_，或让前面的代码直接给出掩码。
  aicpu-operator.rewrite.indexed-assign.caveat: idx 须为一维、非负的 int64，v 须为每个下标提供一行。下标很少时原写法可能更快，请对两者都做测量。
  aicpu-operator.rewrite.masked-count: 如果只是统计选中元素的个数，请直接对掩码求和。
  aicpu-operator.rewrite.masked-count.caveat: 结果是设备上的张量，读取它会让 Host 等待。
  aicpu-operator.rewrite.masked-sum: 如果选出的值只用于求和，请把其余的值换成零，不必先选出来。
  aicpu-operator.rewrite.masked-sum.caveat: 求均值时要除以 wide.expand_as(x).sum()。
  aicpu-operator.rewrite.chained-masks: 如果是连续多次筛选，请在完整 Shape 上合并掩码，最后只筛选一次。
  aicpu-operator.rewrite.chained-masks.caveat: 中间的计算将作用于全部元素。
  aicpu-operator.rewrite.argmin: 改用 CANN 7.0.RC1 或更新的版本，其中 ArgMin 运行在 AI Core 上。
  aicpu-operator.rewrite.argmin.caveat: 驱动和框架必须与新的 CANN 配套。
  aicpu-operator.rewrite.cast-at-source: 创建张量时就指定最终的数据类型，使设备上不再执行 Cast。
  aicpu-operator.rewrite.cast-at-source.caveat: 名为 trans_Cast 或以其他算子命名的 Cast 是为那个算子自动插入的；请修改那个算子输入的数据类型。
