version: 1
language: zh

texts:
  verdict.ranks: 已比较的 Rank：{ranks}。
  verdict.steps: 已比较的 Step：{steps}。
  verdict.steps.unchecked: 无从比较的 Step：{steps}。
  verdict.whole-capture: 比较的是整次采集，未区分 Step。
  verdict.groups: 已比较的通信域：{groups}。
  verdict.groups.unchecked: 无从比较的通信域：{groups}。

  slow-rank.title: Rank {ranks} 是慢卡
  slow-rank.title.several: Rank {ranks} 是慢卡
  slow-rank.title.pause: Rank {ranks} 在 Step {steps} 中是慢卡
  slow-rank.pause: Rank {rank} 仅在 Step {steps} 中变慢，最多慢 {time}。以下数值是所有 Step 的平均值。
  slow-rank.peers.group: 比较对象是它所在的张量并行组，组内运行的 Shape 相同。
  slow-rank.peers.stage: 比较对象是以正常速度运行相同 Shape 的 Rank。
  slow-rank.peers.other-stages: 它所在的整个 Stage 都慢，比较对象是其他 Stage 中 Shape 相同的 Kernel。
  slow-rank.peers.group.totals: 比较对象是与它分担同一份工作的张量并行组。
  slow-rank.peers.totals: 可能是它的负载更重，也可能是设备更慢。
  slow-rank.cause.compute: Rank {rank} 慢在计算：其 Kernel 比同类 Rank 多耗时 {time}（{share}）。
  slow-rank.cause.host: Rank {rank} 存在 Host 瓶颈：其设备比同类 Rank 多空闲 {time}。
  slow-rank.cause.launches: Rank {rank} 的 Host 两次下发之间需要 {time}，而同类 Rank 只需 {usual}。
  slow-rank.paused: 因垃圾回收或数据加载而晚到（另有对应的诊断结果）：Rank {ranks}。
  slow-rank.hidden-host: 设备上排队的任务掩盖了其中的大部分；Kernel 变短后就掩盖不住了。
  slow-rank.cause.unknown: Rank {rank} 在通信调用之间比同类 Rank 多耗时 {time}（{share}）。有了它的 step_trace_time.csv 才能判断是慢在计算还是 Host 侧。
  slow-rank.cost.step: 其他 Rank 因此每个 Step 损失 {time}，占该 Step 的 {share}。
  slow-rank.cost.capture: 其他 Rank 因此损失 {time}，占全部分析时间的 {share}。
  slow-rank.victims: Rank {ranks} 在其他通信域中晚到，只是因为此前在等待，并非问题所在。
  slow-rank.stages.declared: 各 Rank 只与同一流水线 Stage 内的 Rank 比较。
  slow-rank.stages.inferred: 作业未声明流水线 Stage，因此根据通信关系推断。
  slow-rank.stages.unknown: 数据中没有流水线 Stage 的信息；若作业使用了流水线，Stage 间的差异可能被误判为慢卡。
  slow-rank.basis.shapes: Rank {ranks} 的设备是按整个作业中 Shape 相同的 Kernel 比较的。
  slow-rank.basis.totals: Rank {ranks} 无法按 Kernel Shape 比较，因此分不清负载更重与设备更慢，也无法发现整个 Stage 变慢。
  slow-rank.basis.unshared: Rank {ranks} 几乎没有与其他 Rank 相同的 Kernel，未检查其设备是否变慢。
  slow-rank.alone: Rank {ranks} 在所属 Stage 中没有同类 Rank，未检查其 Host 是否变慢。
  slow-rank.heavy-stage: Rank {ranks} 所在的 Stage 比其他 Stage 多计算 {share}，原因可能是负载更重或设备更慢。从该 Stage 移走一些层或可缩短 Step。
  slow-rank.heavy-stage.work: Rank {ranks} 所在的 Stage 比其他 Stage 多计算 {share}。这是因为负载更重，并非设备的问题。从该 Stage 移走一些层或可缩短 Step。
  slow-rank.unchecked: Rank {ranks} 缺失或没有可比较的同类 Rank，未作检查。
  slow-rank.copy: 建议从服务器复制 Rank {ranks} 的文件夹，以便对比算子和调用栈。
  slow-rank.remedy.compute: 将它的 Kernel 与同类 Rank 对比。Shape 更大或调用更多说明负载不均，请均衡序列长度、专家或层的分配；相同的 Kernel 运行更慢则指向芯片，请用 npu-smi 检查频率、温度和功耗，或将该 Rank 换到其他设备。
  slow-rank.remedy.compute.gpu: 将它的 Kernel 与同类 Rank 对比。输入更长说明负载不均，请均衡序列长度、专家或层的分配；相同的工作运行更慢则指向 GPU，请用 nvidia-smi 检查频率、温度和功耗，或将该 Rank 换到其他设备。
  slow-rank.remedy.device: 相同的工作运行更慢，问题指向芯片。请用 npu-smi 检查频率、温度和功耗，确认是否有其他作业共用该设备，或将该 Rank 换到其他设备。若整台主机都慢，请先检查其散热和供电。
  slow-rank.remedy.device.gpu: 相同的工作运行更慢，问题指向 GPU。请用 nvidia-smi 检查频率、温度和功耗，确认是否有其他作业共用该设备，或将该 Rank 换到其他设备。
  slow-rank.remedy.pause: 个别 Step 的延迟并不说明设备有故障。请选择这样的 Step 查看其中发生了什么，并采集更多 Step 以确认是否重现。
  slow-rank.remedy.host: 检查它所在的主机：数据加载或磁盘是否过慢，是否有其他进程占用 CPU，是否在做垃圾回收，或有仅由该 Rank 执行的日志和 Checkpoint。请为每个 Rank 绑定独立的 CPU 核。
  slow-rank.slack: 另一个 Stage 更加繁忙，因此 Step 实际缩短的时间可能远小于此。
  slow-rank.slack.work: 负载更重的 Rank 更加繁忙，因此在解决 load-imbalance 之前，Step 实际缩短的时间可能远小于此。
  slow-rank.clean: 已比较的 {count} 个 Rank 中没有慢卡。
  slow-rank.single-steps: 但个别 Step 中存在慢卡（Rank {ranks}；Step {steps}），请选择其中一个 Step 查看。
  slow-rank.single-steps.others: 另有 Rank 在个别 Step 中变慢（Rank {ranks}；Step {steps}）。
  slow-rank.one-rank: 需要两个或更多 Rank。请打开包含全部 Rank 的文件夹。
  slow-rank.no-peers: 同一流水线 Stage 中没有两个 Rank 具有同一 Step 的耗时。

  load-imbalance.title: Rank {ranks} 的负载比同类 Rank 更重
  load-imbalance.title.several: Rank {ranks} 的负载比同类 Rank 更重
  load-imbalance.summary: 由于输入更大或 Kernel 更多，Rank {rank} 比同类 Rank 多计算 {time}（{share}）。这并非其设备的问题。
  load-imbalance.remedy: 请让各副本的工作量相同：把序列打包成相同长度，或按开销分配序列；Attention 的开销随长度的平方增长。
  load-imbalance.clean: 没有哪个 Rank 的负载明显重于同一 Stage 的其他 Rank。
  load-imbalance.no-peers: 同一流水线 Stage 中没有两个 Rank 具有可比较的 Kernel。

  slow-link.title: "{link} 是慢链路"
  slow-link.title.several: 有 {count} 条慢链路
  slow-link.link: 链路 {link} 经 {transport} 的带宽为 {bandwidth}，而流量相同的链路为 {expected}。
  slow-link.common-end: 这些链路都连接 Rank {rank}，请先排查它的端口。
  slow-link.unresolved: 形如 ?3 的端点是通信域内的位置，对应的 Rank 未被采集。
  slow-link.hidden: 在慢卡修复之前，这部分损失可能被其掩盖。
  slow-link.copy: 建议从服务器复制 Rank {ranks} 的文件夹，以便查看单次传输。
  slow-link.remedy.network: 用 hccn_tool 检查两端的端口、光模块和线缆是否有误码和重传，并检查中间的交换机是否拥塞。更换其中一台主机即可确定是哪一端。
  slow-link.remedy.local: 用 npu-smi 检查两个设备的健康状态和拓扑，并确认是否有其他作业共用它们。
  slow-link.clean: 没有链路明显慢于同类链路（已比较 {count} 条；最慢的一条达到同类带宽的 {share}）。
  slow-link.unchecked: Rank {ranks} 没有通信矩阵，从它们发出的链路未作检查。
  slow-link.no-links: 没有通信矩阵。请以 profiler_level=Level1 或更高级别采集分布式作业。
  slow-link.no-links.gpu: GPU trace 不记录各条链路的流量。
  slow-link.no-peers: 没有两条链路承载相近且大到足以反映速度的消息。
