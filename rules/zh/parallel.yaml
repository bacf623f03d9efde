version: 1
language: zh

texts:
  exposed-communication.title: 通信未被计算掩盖：{roles}
  exposed-communication.role.dp: 数据并行（dp）
  exposed-communication.role.tp: 张量并行（tp）
  exposed-communication.role.cp: 上下文并行（cp）
  exposed-communication.role.ep: 专家并行（ep）
  exposed-communication.role.pp: 流水线并行（pp）
  exposed-communication.role.unknown: 角色未知的通信
  exposed-communication.summary: "{role}的数据传输耗时 {transfer}，其中 {exposed} 没有任何计算。有 {time} 可以由{compute}掩盖。"
  exposed-communication.under.dp: 产生梯度的反向和首次使用参数的前向
  exposed-communication.under.tp: 相邻的矩阵乘
  exposed-communication.under.cp: 注意力计算
  exposed-communication.under.ep: 专家的矩阵乘
  exposed-communication.under.pp: 其他微批次
  exposed-communication.under.unknown: Step 中不依赖它的计算
  exposed-communication.no-fault: 等待其他 Rank 的时间未计入，这也不是任何 Rank 或链路的问题。
  exposed-communication.remedy: 数据一就绪就开始传输，在用到结果之前先做其他计算。
  exposed-communication.clean: 各角色都没有大量可被计算掩盖却未掩盖的传输。
  exposed-communication.left-out: 无法区分等待与传输的算子未计入。
  exposed-communication.unsplit: 此处无法区分等待与传输。请打开一个通信组的所有 Rank，或使用 profiler_level=Level1 采集。
  exposed-communication.no-data: 没有哪个 Rank 同时具有 Kernel 和通信数据。

  remedy.overlap-grad-reduce: 在 Megatron 和 MindSpeed 中，于反向过程中分桶归约梯度。
  remedy.overlap-param-gather: 在 Megatron 和 MindSpeed 中，于下一次前向过程中收集新参数。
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
  remedy.asynchronous-collective: 以 async_op=True 调用集合通信，直到需要结果时才等待其句柄。如果作业有并行布局，请用 --layout 给出，以获得对应角色的开关。
  remedy.overlap-remainder: 某个角色的传输大部分已被掩盖，说明其开关已开启。剩下的通常是第一块或最后一块：可尝试更小的桶，或改用 16 位以减少数据量。

  expert-imbalance.title: Rank {ranks} 的专家分到的 Token 过多
  expert-imbalance.title.several: Rank {ranks} 的专家分到的 Token 过多
  expert-imbalance.summary: Rank {rank} 的专家耗时是均分时的 {ratio}，而其他 Kernel 并非如此，因此不是设备的问题。同组的其他 Rank 在每一层都要等待它。
  expert-imbalance.summary.layers: 总量接近均衡，但每一层都有某个 Rank 的专家负载更重，同组的其他 Rank 都要等待它。
  expert-imbalance.remedy: 请更均匀地路由 Token，或把最繁忙的专家分散到各个 Rank。
  expert-imbalance.clean: 没有哪个 Rank 的专家负载明显超出均分水平。
  expert-imbalance.no-experts: 没有专家的分组矩阵乘 Kernel。
  expert-imbalance.no-peers: 同一专家组中没有两个 Rank 具有可比较的 Kernel。

  remedy.balance-router: 在 Megatron 中，调大 --moe-aux-loss-coeff，或使用 --moe-router-enable-expert-bias。--moe-expert-capacity-factor 通过丢弃 Token 来限制负载。
  remedy.balance-router.caveat: 这些设置会改变模型的学习结果。
  remedy.place-experts: MindSpeed 可以随负载变化在组内各 Rank 之间迁移专家。
  remedy.serving-expert-balance: 在 vLLM 或 SGLang 中使用 --enable-eplb，让引擎迁移并复制繁忙的专家。
