version: 1
language: zh

texts:
  checks.clean: 未发现问题。
  checks.muted: 已被规则文件屏蔽。
  checks.worst: 数据取自受影响最大的 Rank {rank}。
  checks.totals: 次数和耗时均为 {steps} 个 Step 的合计。
  checks.outside: 其中 {time} 位于采集的第一个 Kernel 之前或最后一个之后，作业连续运行时这部分可能被掩盖。
  checks.unchecked: Rank {ranks} 因缺少数据未作检查。
  checks.share.step: 最多可节省该 Step 的 {share}。
  checks.share.capture: 最多可节省全部分析时间的 {share}。
  checks.off-path: 它本身耗时 {own}，但只使 Step 增加 {gain}：其余部分不在关键路径上。
  checks.left: 此处的收益是修复 {cause} 之后剩余的部分。单独修复本项可节省 {gain}，因为它同时会掩盖 {cause}。
  checks.masked: 它被其他诊断结果掩盖了。与 {others} 一起修复，Step 可缩短 {gain}。
  checks.off-path.kernels: 修复可在设备上省出 {own}，但 Step 只缩短 {gain}：其余部分不在关键路径上。

  needs.kernels: 缺少 Kernel 及其时间：需要 kernel_details.csv 或 Profiler 数据库。
  needs.kernels.gpu: 缺少 Kernel，需以 ProfilerActivity.CUDA 采集。
  needs.shapes: 缺少数据类型和 Shape，需以 Level1 采集。
  needs.shapes.gpu: 缺少 Kernel 的数据类型和 Shape，需以 record_shapes=True 采集。
  needs.cores: 缺少 Kernel 所在的核，需以 Level1 采集。
  needs.types: 缺少 Kernel 的类型。请以 Level1 采集，或改用 match.type（它会从名称中读取类型）。
  needs.stacks: 缺少 Python 调用栈，需以 with_stack=True 采集。
  needs.op-state: 缺少 Kernel 的 OP State；Level1 会将其记录在 kernel_details.csv 和较新的数据库中。
  needs.pipes: 缺少 Pipe 占比，需以 Level1 和 PipeUtilization 指标采集。
  needs.device-info: 缺少 Block 数或核数，后者位于 PROF_*/device_*/info.json。
  needs.frequency: 缺少 AI Core 频率，它位于 trace 或 Profiler 数据库中。
  needs.operators: 缺少框架算子，需要以 ProfilerActivity.CPU 采集的 trace 或数据库。
  needs.operators.mindspore: 没有该检查能识别的框架算子。
  needs.runtime: 缺少 CANN 调用，需要 Level1 及以上的 trace 或数据库。
  needs.copies: 没有拷贝记录，它们在 trace 或 Profiler 数据库中。
  needs.collections: 没有垃圾回收记录，需设置 gc_detect_threshold。
  needs.collections.mindspore: 没有垃圾回收记录，MindSpore 的 Profiler 没有对应的选项。
  needs.communication: 缺少通信耗时：需要 Level1 及以上的 communication.json 或 analysis.db。
  needs.pieces: 缺少通信任务，需要 Level1 及以上的 trace 或数据库。
  needs.groups: 没有哪个通信域具备两个及以上可比 Rank 的 Step 耗时和通信耗时。
  needs.step-times: 缺少 Step 耗时：需要 step_trace_time.csv 或 analysis.db。
  needs.memory: 缺少内存记录，需以 profile_memory=True 采集。
  needs.steps: Step 太少，看不出趋势；采集五个即可。
  needs.environment: 缺少环境变量，它们位于 profiler_metadata.json 或 Profiler 数据库中。
  needs.ascend: 仅适用于昇腾 NPU。
  needs.pytorch: 仅适用于 PyTorch。

  pipes.bound: 受 {pipe} 限制（{share}）
  pipes.headroom: 尚有余量：{pipe} 为 {share}
  pipes.share: "{pipe}（占 {share}）"

  dynamic-shape.title: 所有 Kernel 都是动态 Shape
  dynamic-shape.summary: 记录了状态的 {count} 个 Kernel 中没有静态 Shape 的。这在 Eager 模式下很常见，只有算子在运行时编译才会带来开销。
  dynamic-shape.remedy: 除非 operator-compile 也有发现，否则无需修改。

  operator-no-bound.title: 未用满任何 Pipe 的 Kernel
  operator-no-bound.summary: "{count} 个 Kernel（共 {time}）没有用满所在核的任何一个 Pipe。"
  operator-no-bound.remedy: 若各 Pipe 串行工作（如拷贝），请减少数据搬运；否则使用更大、更规整的 Shape。

  block-dim.title: 有 Kernel 未用满所有核
  block-dim.summary: "{count} 个 Kernel（共 {time}）的 Block 数不能被核数整除。"
  block-dim.remedy: 调整 Shape 或切分，使每个核分到相同数量的 Block。
  block-dim.detail: "{blocks} 个 Block，{cores} 个核"

  aicore-frequency.title: AI Core 降频运行
  aicore-frequency.summary: "{count} 个 Cube Kernel（共 {time}）在降频状态下运行。"
  aicore-frequency.remedy: 检查设备的散热和功耗限制。
  aicore-frequency.detail: "{mean} MHz，额定 {rated} MHz"

  cube-performance.title: 大型矩阵乘的瓶颈
  cube-performance.summary: "{count} 次大型矩阵乘共耗时 {time}。余量并不等于可节省的时间。"
  cube-performance.remedy: 将未对齐的内轴补齐；尚有余量的可尝试合并为更少、更大的矩阵乘。受 mac 限制的已达到上限。
  cube-performance.aligned: Shape 均已对齐。尚有余量的可尝试合并为更少、更大的矩阵乘；受 mac 限制的已达到上限。
  cube-performance.misaligned: 内轴 {size} 不是 {alignment} 的倍数

  attention-performance.title: Attention 算子的瓶颈
  attention-performance.summary: "{count} 个 Attention Kernel 共耗时 {time}。余量并不等于可节省的时间。"
  attention-performance.remedy: 将未对齐的 Head 维度或序列长度补齐。补齐 Head 维度后，scale 仍应按原维度计算。
  attention-performance.aligned: 各维度均已对齐，补齐没有收益。
  attention-performance.head: Head 维度 {size} 不是 {alignment} 的倍数
  attention-performance.sequence: 序列长度 {size} 不是 {alignment} 的倍数

  vector-performance.title: 高耗时 Vector Kernel 的瓶颈
  vector-performance.summary: 较耗时类型的 {count} 个 Vector Kernel 共耗时 {time}。余量并不等于可节省的时间。
  vector-performance.remedy: 受 mte2 或 mte3 限制的，请与相邻算子融合以减少数据搬运；受 vec 限制的，请减少参与计算的元素。
  vector-performance.together: 受 {pipes} 共同限制

  layout-churn.title: 时间耗费在格式和数据类型转换上
  layout-churn.summary: "{count} 个 Kernel（共 {time}）只是在转换或转置张量。"
  layout-churn.remedy: 在各层之间保持同一种格式和数据类型。

  operator-compile.title: 算子在运行时在线编译
  operator-compile.summary: "{count} 次调用经过算子编译器，在 Host 侧耗时 {time}。"
  operator-compile.remedy: 让各 Step 的 Shape 保持一致，并优先使用有预编译 aclnn Kernel 的算子。

  synchronize-stream.title: Host 在多数下发之后都进行同步
  synchronize-stream.summary: "{count} 次下发之后紧跟着流同步，任务无法排队。"
  synchronize-stream.remedy: 找出让 Host 等待的原因（如调试开关，或在每个算子之后读取数值），并将其去掉。

  host-sync-stall.title: Host 同步之后设备出现空闲
  host-sync-stall.summary: "{count} 次同步之后，设备共空闲 {time}。"
  host-sync-stall.remedy: 把数值留在设备上，使用非阻塞拷贝，并降低读取和打印的频率。

  sync-batchnorm.title: SyncBatchNorm 在每一层都要通信
  sync-batchnorm.summary: 共调用 {count} 次。
  sync-batchnorm.remedy: 如精度允许，改用普通 BatchNorm。

  gc-pause.title: Python 垃圾回收使 Host 停顿
  gc-pause.summary: "{count} 次回收（单次较长，或在一个 Step 内累计较长）共耗时 {time}。"
  gc-pause.remedy: 降低回收频率或让所有 Rank 在同一 Step 回收，并避免循环引用。

  gc-suspected.title: Host 和设备同时停顿
  gc-suspected.summary: 在 {count} 段间隙（共 {time}）中，设备空闲且 Host 几乎不调用 CANN。垃圾回收、I/O 和锁都会有这种表现。
  gc-suspected.remedy: 请先确定是哪一种原因。可用 Python 的 gc.callbacks 为垃圾回收计时。
  gc-suspected.gap: "{type} 之前"

  slow-dataloader.title: 数据加载过慢
  slow-dataloader.summary: "{count} 次取数（单次较慢，或在一个 Step 内累计较长）共耗时 {time}。"
  slow-dataloader.remedy: 将数据解压后放在高速磁盘上，并在作业开始前完成耗时的预处理。

  copy-wait.title: 设备在等待拷贝
  copy-wait.summary: 设备有 {time} 只在执行拷贝（共 {count} 次）。
  copy-wait.remedy: 减少搬运的数据量，把不变的数据留在设备上，或在计算当前 Batch 时用另一条流预取下一个 Batch。
  copy-wait.pageable: 耗时最长的拷贝来自可分页内存，需要先中转并会阻塞 Host。请改用锁页内存，并以非阻塞方式拷贝。
  copy-wait.to-host: 把结果留在设备上，减少取回的次数，并一次性取回。
  copy-wait.on-device: 检查克隆、拼接和赋值能否改为原地操作或使用视图。

  memory-api.title: 设备内存的申请和释放耗时过长
  memory-api.summary: "{count} 次调用共耗时 {time}。"
  memory-api.remedy: 保持 Shape 稳定以复用内存块，且不要在循环中清空分配器的缓存。

  affinity-optimizer.title: 该优化器有融合版本
  affinity-optimizer.summary: 优化器更新在 Host 侧耗时 {time}（调用 {count} 次）。
  affinity-optimizer.remedy: 改用融合优化器（亲和优化器），它下发的 Kernel 少得多，但会多占一些内存。

  launch-starved.title: Host 瓶颈：设备在等待 Kernel 下发
  launch-starved.summary: 设备经常空闲，且 {count} 个 Kernel 一经下发就开始执行，说明队列是空的。它们之前的空闲共 {time}。
  launch-starved.remedy: 让每次下发承担更多计算；若已保留的内存不足设备的一半，可增大 Batch。
  launch-starved.reserved: 该 Rank 最多保留了 {size}

  idle-device.title: 设备有大量时间处于空闲
  idle-device.summary: 设备有 {time} 既不执行 Kernel 也不通信。
  idle-device.remedy: 在时间线上查看 Host 在最长的间隙中做什么。若间隙多而短，请下发更少、更大的 Kernel。
  idle-device.no-trace: 作业存在 Host 瓶颈，或是在等待请求，本次采集无法区分。请用 ProfilerActivity.CPU 同时采集 Host 侧，并打开包含 trace 的文件夹。Host 变快最多能带来的收益见 Step 页面，也可用 whatif --scale host:0 查看。
  idle-device.stalls: "{time} 及以上的间隙"
  idle-device.gap: "{type} 之前"
  idle-device.outside: 第一个 Kernel 之前或最后一个之后

  step-jitter.title: 部分 Step 明显慢于其他 Step
  step-jitter.summary: 有 {count} 个 Step 偏慢，合计比中位数多 {time}。
  step-jitter.remedy: 针对增长的部分处理。单独查看该 Step 的诊断结果可找到原因。
  step-jitter.detail: "{part}增加了 {time}"
  step-jitter.inside: "{name} 耗时 {time}"

  fusible-sequence.title: 相同的 Kernel 序列反复出现，可以融合
  fusible-sequence.summary: "{count} 段序列（跨度共 {time}）的大部分时间在等待 Host 或搬运数据。"
  fusible-sequence.remedy: 用一个融合算子替换该序列；若其输入不变，则只计算一次。
  fusible-sequence.host: Host 瓶颈
  fusible-sequence.transfer: 搬运数据

  frequent-aclnn.title: 相同的 Kernel 被大量下发
  frequent-aclnn.summary: 少数几种 Kernel 共下发 {count} 次，耗时 {time}。对于层数多的模型这很常见。
  frequent-aclnn.remedy: 若它们来自对张量的循环，请合并处理。

  affinity-api.title: 可能被亲和 API 替换的算子序列
  affinity-api.summary: 有 {count} 处序列的名称符合已知模式。仅凭名称不能证明它们之间存在数据依赖。
  affinity-api.remedy: 若这些算子之间确有数据依赖，请用一次调用替换它们，并核对精度。

  fusible-kernel-chain.title: 可由融合算子替换的 Kernel 链
  fusible-kernel-chain.summary: "{count} 条 Kernel 链的跨度共 {time}。"
  fusible-kernel-chain.remedy: 用表中的融合算子替换整条链。

  collective-stall.title: 集合通信的等待远长于传输
  collective-stall.summary: 有 {count} 次集合通信停滞，共持续 {time}，其中只有很少的时间在传输数据。
  collective-stall.remedy: 找出最后到达的 Rank 及其原因，它可能未被采集。在采集的第一个 Step 中，各 Rank 开始采集的时间不同也会有同样的表现。
  collective-stall.detail: 传输 {time}

  small-packets.title: 通信小包过多，带宽未用满
  small-packets.summary: "{count} 次小包传输共耗时 {time}。"
  small-packets.remedy: 减少次数、增大消息：使用更大的 Bucket 或 Batch、梯度累积，或更低的 ZeRO 级别。
  small-packets.detail: "{share} 小于 {size}"

  bandwidth-contention.title: 通信与矩阵乘抢占内存带宽
  bandwidth-contention.summary: "{count} 次传输（共 {time}）在矩阵乘占用同一内存时变慢。"
  bandwidth-contention.remedy: 关闭通信掩盖后再测一次；开启掩盖仍可能更快。

  rdma-retransmission.title: RDMA 传输超时并重传
  rdma-retransmission.summary: 有 {count} 次传输超过了重传超时，共 {time}。
  rdma-retransmission.remedy: 检查交换机和网口的流控配置及错误计数。

  byte-alignment.title: 集合通信的数据块未按字节对齐
  byte-alignment.summary: 在 {count} 次集合通信中，大小未对齐的拷贝共耗时 {time}。
  byte-alignment.remedy: 补齐缓冲区，使每个 Rank 的分片对齐。

  collective-extra-copy.title: 部分集合通信多做了一次拷贝
  collective-extra-copy.summary: "{count} 次集合通信的片内拷贝多于同类，耗时也更长。"
  collective-extra-copy.remedy: 对齐缓冲区地址；大张量的切片往往没有对齐。
  collective-extra-copy.detail: 同类耗时 {time}

  slow-parallel-group.title: 通信域 {group} 在等待 Rank {rank}
  slow-parallel-group.summary: 慢卡造成的延迟体现在这里，并非额外的损失。仅受其牵连而变慢的通信域未列出。
  slow-parallel-group.remedy: 按照 slow-rank 的诊断结果处理该 Rank。

  memory-leak.title: 已分配内存随每个 Step 增长
  memory-leak.summary: 每个 Step 结束时的已分配内存都多于上一个 Step。照此下去内存将耗尽。
  memory-leak.remedy: 去掉使这些张量无法释放的引用。
  memory-leak.growth: 每个 Step 增长 {size}，已达 {level}
  memory-leak.blocks: "{size} 始终未释放"

  memory-fragmentation.title: 已保留内存在增长，而已分配内存不变
  memory-fragmentation.summary: 空闲块大小不合适，分配器因而不断申请新内存。
  memory-fragmentation.remedy: 让各 Step 的张量大小保持一致，例如补齐到少数几种固定长度。
  memory-fragmentation.detail: 保留内存从 {from} 增至 {to}，比峰值用量多 {size}

  environment.title: 值得调整的环境变量
  environment.summary: 有 {count} 个已记录的变量与通常的建议不同。
  environment.remedy: 在作业启动前逐个修改并测量效果。
  environment.unset: "{name} 未设置"
  environment.ASCEND_GLOBAL_LOG_LEVEL: 记录错误以外的日志会拖慢 Host。
  environment.ASCEND_LAUNCH_BLOCKING: Host 会等待每一个 Kernel。
  environment.ACLNN_CACHE_LIMIT: Shape 多变时，更大的缓存有帮助。
  environment.HOST_CACHE_CAPACITY: 动态 Shape 的缓存，会占用 Host 内存。
  environment.PYTORCH_NPU_ALLOC_CONF: 可扩展内存段能减少碎片。
  environment.HCCL_ALGO: 通常由 HCCL 自行选择算法效果最好。
  environment.HCCL_RDMA_TC: 须与网络的 QoS 配置一致，默认值为 132。
  environment.HCCL_RDMA_SL: 须与网络的 QoS 配置一致，默认值为 4。
