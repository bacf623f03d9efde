version: 1
language: zh

texts:
  exposed-communication.title: 通信未被计算掩盖：{roles}
  exposed-communication.role.dp: 数据并行（dp）
  exposed-communication.role.tp: 张量并行（tp）
  exposed-communication.role.cp: 上下文并行（cp）
  exposed-communication.role.ep: 专家并行（ep）
  exposed-communication.role.pp: 流水线并行（pp）
  exposed-communication.role.unknown: 并行方式未知的通信
  exposed-communication.summary: "{role}的传输耗时 {transfer}，其中 {exposed} 未被掩盖。有 {time} 可以由{compute}掩盖。"
  exposed-communication.under.dp: 产生梯度的反向和首次使用参数的前向
  exposed-communication.under.tp: 相邻的矩阵乘
  exposed-communication.under.cp: Attention 计算
  exposed-communication.under.ep: 专家的矩阵乘
  exposed-communication.under.pp: 其他微批次
  exposed-communication.under.unknown: Step 中不依赖它的计算
  exposed-communication.no-fault: 等待其他 Rank 的时间未计入，这也不是任何 Rank 或链路的问题。
  exposed-communication.remedy: 数据一就绪就开始传输，在用到结果之前先做其他计算。
  exposed-communication.clean: 各并行方式都没有大量可被计算掩盖却未掩盖的传输。
  exposed-communication.left-out: 无法区分等待与传输的算子未计入。
  exposed-communication.unsplit: 此处无法区分等待与传输。请打开一个通信域的所有 Rank，或使用 profiler_level=Level1 采集。
  exposed-communication.no-data: 没有哪个 Rank 同时具有 Kernel 和通信数据。
  exposed-communication.unsplit.gpu: 这里无法区分等待与传输。请打开通信域内所有 Rank 的 trace。

  remedy.overlap-grad-reduce: 在 Megatron 和 MindSpeed 中，用反向计算掩盖梯度归约。
  remedy.overlap-param-gather: 在 Megatron 和 MindSpeed 中，用下一次前向计算掩盖参数的 AllGather。
  remedy.fsdp-prefetch: 使用 FSDP 时，请逐层包装，并预取下一层的参数。在 FSDP2 中，对每一层调用 fully_shard，并用 set_modules_to_forward_prefetch 预取更多层。
  remedy.fsdp-prefetch.caveat: 每多预取一层都会占用更多内存。
  remedy.ddp-buckets: DistributedDataParallel 会自动在反向过程中归约梯度。请用它代替自己写的 all_reduce，并让 bucket_cap_mb 远小于梯度的总大小。
  remedy.ascend-mc2: 在 MindSpeed 中，把每个集合通信与对应的矩阵乘融合。
  remedy.ascend-mc2.caveat: --use-ascend-coc 是另一种方式，两者不能同时使用。
  remedy.tp-comm-overlap: 在使用 Transformer Engine 的 Megatron 中，把集合通信分块，与对应的矩阵乘并行执行。
  remedy.matmul-all-reduce: 用 torch_npu.npu_mm_all_reduce_base 把每个 AllReduce 与对应的矩阵乘融合。
  remedy.cp-send-recv-overlap: 在 MindSpeed 的 Ring Attention 中，掩盖发送和接收。
  remedy.moe-alltoall-overlap: 在 MindSpeed 中，让 AllToAll 与专家的矩阵乘并行执行。
  remedy.moe-alltoall-overlap.caveat: 使用 allgather 分发器时，开关为 --moe-allgather-overlap-comm。
  remedy.moe-expert-parallel-overlap: 在 Megatron 中，让一个微批次的 AllToAll 与另一个微批次的计算并行执行。
  remedy.two-batch-overlap: 把每个 Batch 一分为二，一半计算时另一半传输 Token：vLLM 使用 --enable-dbo，SGLang 使用 --enable-two-batch-overlap。
  remedy.two-batch-overlap.caveat: 并非所有后端都支持，而且小 Batch 拆分后反而更慢。
  remedy.interleaved-p2p: Megatron 和 MindSpeed 只在交错式调度中掩盖发送和接收。请开启该调度，并去掉 --no-overlap-p2p-communication。
  remedy.asynchronous-collective: 以 async_op=True 调用集合通信，直到需要结果时才等待其句柄。如果作业有并行布局，请用 --layout 给出，即可看到该并行方式对应的开关。
  remedy.overlap-remainder: 某种并行方式的传输大部分已被掩盖，说明其通信掩盖已开启。剩下的通常是第一块或最后一块：可尝试更小的 Bucket，或改用 16 位通信以减少数据量。

  expert-imbalance.title: Rank {ranks} 的专家分到的 Token 过多
  expert-imbalance.title.several: Rank {ranks} 的专家分到的 Token 过多
  expert-imbalance.summary: Rank {rank} 的专家耗时是均分时的 {ratio}，而其他 Kernel 正常，因此不是设备的问题。同组的其他 Rank 在每一层都要等待它。
  expert-imbalance.summary.layers: 总量接近均衡，但每一层都有某个 Rank 的专家负载更重，同组的其他 Rank 都要等待它。
  expert-imbalance.remedy: 请更均匀地路由 Token，或把最繁忙的专家分散到各个 Rank。
  expert-imbalance.clean: 没有哪个 Rank 的专家负载明显超出均分水平。
  expert-imbalance.no-experts: 没有专家的分组矩阵乘 Kernel。
  expert-imbalance.no-peers: 同一专家组中没有两个 Rank 具有可比较的 Kernel。

  remedy.balance-router: 在 Megatron 中，调大 --moe-aux-loss-coeff，或使用 --moe-router-enable-expert-bias。--moe-expert-capacity-factor 通过丢弃 Token 来限制负载。
  remedy.balance-router.caveat: 这些设置会改变模型的学习结果。
  remedy.place-experts: MindSpeed 可以随负载变化在组内各 Rank 之间迁移专家。
  remedy.serving-expert-balance: 在 vLLM 或 SGLang 中使用 --enable-eplb，让引擎迁移并复制热点专家。

  stage-imbalance.title: 流水线 Stage {stage} 的工作量多于其他 Stage
  stage-imbalance.title.last: 流水线最后一个 Stage 的工作量多于其他 Stage
  stage-imbalance.summary: Stage {stage} 工作 {time}，是其他 Stage 均值的 {ratio}，其他 Stage 都在等它。
  stage-imbalance.why.head: 输出头和损失多占 {time}。
  stage-imbalance.why.embedding: 嵌入多占 {time}。
  stage-imbalance.why.other: 层以外的 Kernel 多占 {time}。
  stage-imbalance.why.more-layers: 它有 {layers} 层，其他 Stage 为 {usual} 层，因此多占 {time}。
  stage-imbalance.why.longer-layers: 它的每一层都比其他 Stage 的更耗时（例如含有专家或重计算更多），因此多占 {time}。
  stage-imbalance.why.unknown: 从它的 Kernel 中看不出层，因此无法得知它为何更重。
  stage-imbalance.why.unknown.last: 从它的 Kernel 中看不出层。在最后一个 Stage 上，最常见的原因是输出头和损失。
  stage-imbalance.why.totals: 只能比较计算总时间，无法区分工作量更多与设备更慢。请为每个 Stage 复制一个 Rank 的 Kernel 表，以查看它为何更重。
  stage-imbalance.split: 在已回放的分层方案中，最优的是各 Stage 分别放 {split} 层，而不是现在的 {present} 层。
  stage-imbalance.split.weighed: 最均衡的分层方案是各 Stage 分别放 {split} 层，而不是现在的 {present} 层。
  stage-imbalance.split.coarse: 移动一整层会矫枉过正，因此收益按各 Stage 完全均衡计算。
  stage-imbalance.split.unknown: 收益按各 Stage 完全均衡计算。
  stage-imbalance.after: 修复 {causes} 之后，最均衡的分层方案为 {split}。
  stage-imbalance.besides: 其中不含 {causes} 给该 Stage 增加的时间。
  stage-imbalance.absent: 未采集的 Stage 可能工作量更多。
  stage-imbalance.even-so-far: 已采集的 Stage 是均衡的，但最重的可能在其余 Stage 中。请为每个 Stage 打开一个 Rank。
  stage-imbalance.remedy: 把工作从该 Stage 移到负载较轻的 Stage。后者会因此需要更多内存，尤其是第一个 Stage。
  stage-imbalance.clean: 没有哪个 Stage 多出的工作量值得关注。
  stage-imbalance.heaviest: Stage {stage} 的工作量最多，是其他 Stage 均值的 {ratio}。
  stage-imbalance.through: 这源于 {causes}，而不是层的划分方式。
  stage-imbalance.untold: 在这份采集数据中，无法区分 Stage 过重与 {causes}。
  stage-imbalance.no-pipeline: 采集数据中没有流水线并行。
  stage-imbalance.no-stages: 需要至少两个流水线 Stage，且每个已采集的 Stage 都要有计算时间。
  stage-imbalance.range: 流水线按完整的 Step 评判，不按时间范围评判。

  remedy.megatron-layer-split: 在 Megatron 中，指定每个 Stage 的层。
  remedy.megatron-layer-split.caveat: 较早的版本只有 --decoder-first-pipeline-num-layers 和 --decoder-last-pipeline-num-layers。
  remedy.mindspeed-layer-split: 在 MindSpeed 中，列出各 Stage 的层数。
  remedy.vllm-layer-split: 在 vLLM 中，列出各 Stage 的层数。
  remedy.interleaved-layer-split: 在 Megatron 中，用 --pipeline-model-parallel-layout 指定每个分块的层。把每个 Stage 的层数分到它的各个分块。
  remedy.lighter-stage: 在 Megatron 中，--decoder-first-pipeline-num-layers 和 --decoder-last-pipeline-num-layers 设置首尾两端的层数。若差距不足一层，可减少较重 Stage 上的重计算，或融合它的损失计算。

  pipeline-bubble.title: 流水线气泡过大：{stages} 个 Stage 只有 {count} 个微批次
  pipeline-bubble.summary: 即使各 Stage 完全相同，填充和排空也要占流水线时间的 {share}。这里最忙的 Stage 等待其他 Stage {time}，改为 {twice} 个微批次可使其减半。这不是任何 Rank 的问题。
  pipeline-bubble.batch: 若每个微批次可以减半且 Kernel 效率不变，该收益在全局 Batch 大小不变时成立。若每个微批次只有一条序列，则须把全局 Batch 大小加倍：此时一个 Step 约需 {step}，处理两倍的样本。
  pipeline-bubble.remedy: 增加每个 Step 的微批次数，或减少 Stage 数。
  pipeline-bubble.clean: "{stages} 个 Stage、{count} 个微批次时，调度造成的气泡为 {share}。"
  pipeline-bubble.clean.measured: 各 Stage 的等待时间不到 1F1B 调度下的一半。
  pipeline-bubble.no-count: 部分发送没有对端，因此 Stage 数未知。请打开所有 Rank，或用 --layout 指定并行度。
  pipeline-bubble.no-passes: 需要每个已采集 Stage 的前向、反向过程和通信。

  remedy.more-microbatches: 在 Megatron 和 MindSpeed 中，微批次数等于 --global-batch-size 除以 --micro-batch-size 再除以数据并行度。
  remedy.more-microbatches.caveat: 增大全局 Batch 大小会改变模型学到的内容。
  remedy.interleave-stages: 在 Megatron 和 MindSpeed 中，每个 Rank 放两个虚拟 Stage，可在 Batch 大小不变时使气泡减半。
  remedy.interleave-stages.caveat: 收发次数会加倍，保留的激活也更多。
  remedy.more-chunks: 调小 --num-layers-per-virtual-pipeline-stage，分块越小，气泡越小。
