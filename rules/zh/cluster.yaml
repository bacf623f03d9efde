version: 1
language: zh

texts:
  slow-rank.title: Rank {ranks} 拖慢了其他 Rank
  slow-rank.title.several: Rank {ranks} 拖慢了其他 Rank
  slow-rank.cause.compute: Rank {rank} 慢在计算：其 Kernel 比同类 Rank 多耗时 {time}（{share}）。
  slow-rank.cause.host: Rank {rank} 慢在 Host 侧：其设备比同类 Rank 多空闲 {time}。
  slow-rank.cause.unknown: Rank {rank} 在通信调用之间比同类 Rank 多耗时 {time}（{share}）。有了它的 step_trace_time.csv 才能判断是慢在计算还是 Host 侧。
  slow-rank.cost.step: 其他 Rank 因此每个 Step 损失 {time}，占该 Step 的 {share}。
  slow-rank.cost.capture: 其他 Rank 因此损失 {time}，占全部分析时间的 {share}。
  slow-rank.victims: Rank {ranks} 在其他通信域中晚到，只是因为此前在等待，并非问题所在。
  slow-rank.stages.declared: 各 Rank 只与同一流水线 Stage 内的 Rank 比较。
  slow-rank.stages.inferred: 作业未声明流水线 Stage，因此根据通信关系推断。
  slow-rank.stages.unknown: 数据中没有流水线 Stage 的信息；若作业使用了流水线，Stage 间的差异可能被误判为慢卡。
  slow-rank.unchecked: Rank {ranks} 缺失或没有可比较的同类 Rank，未作检查。
  slow-rank.copy: 建议从服务器复制 Rank {ranks} 的目录，以便对比算子和调用栈。
  slow-rank.remedy.compute: 将它的 Kernel 与同类 Rank 对比。形状更大或调用更多说明负载不均，请均衡序列长度、专家或层的分配；相同的 Kernel 运行更慢则指向芯片，请用 npu-smi 检查频率、温度和功耗，或将该 Rank 换到其他设备。
  slow-rank.remedy.host: 检查它所在的主机：数据加载或磁盘是否过慢，是否有其他进程占用 CPU，是否在做垃圾回收，或有仅由该 Rank 执行的日志和 Checkpoint。请为每个 Rank 绑定独立的 CPU 核。
  slow-rank.slack: 另一个 Stage 更加繁忙，因此 Step 实际缩短的时间可能远小于此。
  slow-rank.clean: 已比较的 {count} 个 Rank 都没有拖慢其他 Rank。
  slow-rank.single-steps: 但个别 Step 中存在拖慢（Rank {ranks}；Step {steps}），请选择其中一个 Step 查看。
  slow-rank.one-rank: 需要两个或更多 Rank。请打开包含全部 Rank 的目录。
  slow-rank.no-peers: 同一流水线 Stage 中没有两个 Rank 具有同一 Step 的耗时。

  slow-link.title: 链路 {link} 过慢
  slow-link.title.several: 有 {count} 条链路过慢
  slow-link.link: 链路 {link} 经 {transport} 的带宽为 {bandwidth}，而流量相同的链路为 {expected}。
  slow-link.common-end: 这些链路都连接 Rank {rank}，请先排查它的端口。
  slow-link.unresolved: 形如 ?3 的端点是通信域内的位置，对应的 Rank 未被采集。
  slow-link.hidden: 在慢卡修复之前，这部分损失可能被其掩盖。
  slow-link.copy: 建议从服务器复制 Rank {ranks} 的目录，以便查看单次传输。
  slow-link.remedy.network: 用 hccn_tool 检查两端的端口、光模块和线缆是否有误码和重传，并检查中间的交换机是否拥塞。更换其中一台主机即可确定是哪一端。
  slow-link.remedy.local: 用 npu-smi 检查两个设备的健康状态和拓扑，并确认是否有其他作业共用它们。
  slow-link.clean: 没有链路明显慢于同类链路（已比较 {count} 条；最慢的一条达到同类带宽的 {share}）。
  slow-link.unchecked: Rank {ranks} 没有通信矩阵，从它们发出的链路未作检查。
  slow-link.no-links: 没有通信矩阵。请以 profiler_level=Level1 或更高级别采集分布式作业。
  slow-link.no-peers: 没有两条链路承载相近且大到足以反映速度的消息。
