version: 1
language: en

texts:
  checks.clean: Nothing found.
  checks.muted: Muted by a rule file.
  checks.worst: The figures are for rank {rank}, where they are largest.
  checks.totals: Counts and times are totals over {steps} steps.
  checks.outside: >-
    That includes {time} before the capture's first kernel or after its last, which may be overlapped when the job runs
    continuously.
  checks.unchecked: "Ranks that were not checked, for lack of data: {ranks}."
  checks.share.step: The saving is at most {share} of the step.
  checks.share.capture: The saving is at most {share} of all the time analysed.
  checks.off-path: "It takes {own} where it occurs, but adds only {gain} to the step: the rest is off the critical path."
  checks.left: >-
    The saving is what remains once {cause} is fixed. On its own this fix gains {gain}, since it also hides {cause}.
  checks.masked: Other findings mask it. If it is fixed together with {others}, the step gets {gain} shorter.
  checks.off-path.kernels: "The fix frees {own} on the device, but the step gains only {gain}: the rest is off the critical path."

  needs.kernels: No kernel times. They are in kernel_details.csv or the profiler database.
  needs.kernels.gpu: No kernels. Capture with ProfilerActivity.CUDA.
  needs.shapes: No dtypes or shapes. Capture at Level1.
  needs.shapes.gpu: No kernel dtypes or shapes. Capture with record_shapes=True.
  needs.cores: The kernels' cores are not recorded. Capture at Level1.
  needs.types: No kernel types. Capture at Level1, or use match.type, which reads them from the names.
  needs.stacks: No Python stacks. Capture with with_stack=True.
  needs.op-state: No OP State for the kernels. Level1 records it in kernel_details.csv and in newer databases.
  needs.pipes: No pipe ratios. Capture at Level1 with the PipeUtilization metrics.
  needs.device-info: No block counts or core counts. Core counts are in PROF_*/device_*/info.json.
  needs.frequency: No AI Core frequency. It is in the trace or the profiler database.
  needs.operators: No framework operators. ProfilerActivity.CPU records them in the trace or the profiler database.
  needs.operators.mindspore: No framework operators that this check knows.
  needs.runtime: No CANN calls. Level1 records them in the trace or the profiler database.
  needs.copies: No record of copies. They are in the trace or the profiler database.
  needs.collections: No record of garbage collections. Capture with gc_detect_threshold.
  needs.collections.mindspore: No record of garbage collections. MindSpore's profiler cannot record them.
  needs.communication: No communication times. Level1 records them in communication.json or analysis.db.
  needs.pieces: No communication tasks. Level1 records them in the trace or the profiler database.
  needs.groups: No group has step and communication times for two or more comparable ranks.
  needs.step-times: No step times. They are in step_trace_time.csv or analysis.db.
  needs.memory: No memory records. Capture with profile_memory=True.
  needs.steps: Too few steps to show a trend; five are enough.
  needs.environment: No environment variables. They are in profiler_metadata.json or the profiler database.
  needs.ascend: This applies to Ascend NPUs only.
  needs.pytorch: This applies to PyTorch only.

  pipes.bound: bound by {pipe} ({share})
  pipes.headroom: "headroom: {pipe} is at {share}"
  pipes.share: "{pipe} ({share})"

  dynamic-shape.title: All kernels have dynamic shapes
  dynamic-shape.summary: No kernel with a recorded state is static ({count} checked). That is usual in eager mode, and costs time only where operators are compiled as they run.
  dynamic-shape.remedy: Nothing needs to change unless operator-compile fires too.

  operator-no-bound.title: Kernels that saturate no pipe
  operator-no-bound.summary: "Kernels that saturate none of their core's pipes: {count}, taking {time}."
  operator-no-bound.remedy: >-
    If their pipes run one after another, as in copies, move less data. Otherwise use larger, better aligned shapes.

  block-dim.title: Kernels leave cores unused
  block-dim.summary: "Kernels whose blocks do not divide evenly over the cores: {count}, taking {time}."
  block-dim.remedy: Choose shapes or a tiling that give every core the same number of blocks.
  block-dim.detail: "{blocks} blocks on {cores} cores"

  aicore-frequency.title: The AI Core runs below its rated clock
  aicore-frequency.summary: "Cube kernels that ran at a reduced frequency: {count}, taking {time}."
  aicore-frequency.remedy: Check the device's cooling and power limit.
  aicore-frequency.detail: "{mean} of {rated} MHz"

  cube-performance.title: What limits the large matmuls
  cube-performance.summary: "Large matmuls: {count}, taking {time}. Headroom is not time that can be saved."
  cube-performance.remedy: >-
    Pad a misaligned inner axis. Where there is headroom, try fewer, larger matmuls. One that is bound by mac is as fast
    as it gets.
  cube-performance.aligned: >-
    Their shapes are aligned. Where there is headroom, try fewer, larger matmuls. One that is bound by mac is as fast as
    it gets.
  cube-performance.misaligned: inner axis {size} is not a multiple of {alignment}

  attention-performance.title: What limits attention
  attention-performance.summary: "Attention kernels: {count}, taking {time}. Headroom is not time that can be saved."
  attention-performance.remedy: >-
    Pad a misaligned head size or sequence length. If you pad the head, keep the softmax scale of the original size.
  attention-performance.aligned: Their sizes are aligned, so padding gains nothing.
  attention-performance.head: head size {size} is not a multiple of {alignment}
  attention-performance.sequence: sequence length {size} is not a multiple of {alignment}

  vector-performance.title: What limits the costly vector kernels
  vector-performance.summary: >-
    Vector kernels of the most expensive types: {count}, taking {time}. Headroom is not time that can be saved.
  vector-performance.remedy: >-
    If a kernel is bound by mte2 or mte3, fuse it with its neighbours to move less data. If it is bound by vec, compute
    fewer elements.
  vector-performance.together: bound by {pipes} together

  layout-churn.title: Time is spent converting layouts and dtypes
  layout-churn.summary: "Kernels that only convert or transpose tensors: {count}, taking {time}."
  layout-churn.remedy: Keep one layout and one dtype from layer to layer.

  operator-compile.title: Operators are compiled while the model runs
  operator-compile.summary: "Calls through the operator compiler: {count}, taking {time} on the host."
  operator-compile.remedy: >-
    Keep shapes the same from step to step, and prefer operators that have a precompiled aclnn kernel.

  synchronize-stream.title: The host synchronises after most launches
  synchronize-stream.summary: "{count} launches are followed at once by a stream synchronisation, so no work is ever queued."
  synchronize-stream.remedy: >-
    Find what makes the host wait, such as a debug setting or reading a value after each operator, and remove it.

  host-sync-stall.title: The device idles after host synchronisations
  host-sync-stall.summary: "Synchronisations after which the device has nothing to do: {count}, leaving it idle for {time}."
  host-sync-stall.remedy: Keep values on the device, use non-blocking copies, and read or log values less often.

  sync-batchnorm.title: SyncBatchNorm communicates in every layer
  sync-batchnorm.summary: It is called {count} times.
  sync-batchnorm.remedy: Use plain BatchNorm if accuracy allows.

  gc-pause.title: Python's garbage collector stalls the host
  gc-pause.summary: "Collections that are long, or add up within a step: {count}, taking {time}."
  gc-pause.remedy: Collect less often, or in the same step on all ranks, and avoid reference cycles.

  gc-suspected.title: Host and device both stall
  gc-suspected.summary: "Gaps in which the device is idle and the host hardly calls CANN: {count}, lasting {time}. Garbage collection, I/O and locks all look like this."
  gc-suspected.remedy: Find out which it is. Python's gc.callbacks can time the collections.
  gc-suspected.gap: before {type}

  slow-dataloader.title: The data loader is slow
  slow-dataloader.summary: "Fetches that are long, or add up within a step: {count}, taking {time}."
  slow-dataloader.remedy: Keep the data uncompressed on a fast disk, and do costly preprocessing before the job starts.

  copy-wait.title: The device waits for copies
  copy-wait.summary: "The device does nothing but copy for {time} (copies: {count})."
  copy-wait.remedy: >-
    Move fewer bytes, keep constant data on the device, or prefetch the next batch on a second stream during compute.
  copy-wait.pageable: >-
    The longest copies start from pageable memory, which is staged first and blocks the host. Pin that memory, and use
    non-blocking copies.
  copy-wait.to-host: Keep results on the device, and fetch them less often and in one transfer.
  copy-wait.on-device: Look for clones, concatenations and assignments that could work in place or on views.

  memory-api.title: Allocating and freeing device memory is slow
  memory-api.summary: "Calls: {count}, taking {time}."
  memory-api.remedy: >-
    Keep shapes steady, so that blocks are reused, and do not empty the allocator's cache inside the loop.

  affinity-optimizer.title: The optimizer has a fused version
  affinity-optimizer.summary: "Its steps take {time} on the host (calls: {count})."
  affinity-optimizer.remedy: Use the fused optimizer, which launches far fewer kernels but needs a little more memory.

  launch-starved.title: "Host-bound: the device waits for kernel launches"
  launch-starved.summary: >-
    The device is often idle, and {count} kernels start as soon as they are launched, so its queue is empty. It idles
    for {time} before them.
  launch-starved.remedy: >-
    Give each launch more work. If less than half of the device's memory is reserved, use a larger batch.
  launch-starved.reserved: the rank reserves at most {size}

  idle-device.title: The device is idle for much of the time
  idle-device.summary: It runs neither a kernel nor communication for {time}.
  idle-device.remedy: >-
    Check on the timeline what the host does in the longest gaps. If the gaps are many and short, launch fewer, larger
    kernels.
  idle-device.no-trace: >-
    The job is host-bound or waits for requests, and this capture does not show which. Capture the host too, with
    ProfilerActivity.CPU, and open the folder with its trace. The Step page and whatif --scale host:0 show the most that
    a faster host would gain.
  idle-device.stalls: gaps of {time} or more
  idle-device.gap: before {type}
  idle-device.outside: before the first kernel or after the last

  step-jitter.title: Some steps take much longer than the rest
  step-jitter.summary: "Slow steps: {count}, exceeding the median by {time} in total."
  step-jitter.remedy: Look at the part that grew. Select that step alone, and its findings show why.
  step-jitter.detail: "{part} grew by {time}"
  step-jitter.inside: "{name} took {time}"

  fusible-sequence.title: Recurring kernel sequences could be fused
  fusible-sequence.summary: "{count} sequences, which span {time}, are mostly host-bound or only move data."
  fusible-sequence.remedy: Replace a sequence with one fused operator, or compute it once if its inputs do not change.
  fusible-sequence.host: host-bound
  fusible-sequence.transfer: moves data

  frequent-aclnn.title: The same kernels are launched many times
  frequent-aclnn.summary: "{count} launches of a few kernels take {time}. In a deep model that is usual."
  frequent-aclnn.remedy: Where they come from a loop over tensors, batch them.

  affinity-api.title: Operator sequences that a fused API may replace
  affinity-api.summary: >-
    Sequences whose names match a known pattern: {count}. Names alone do not prove that one operator feeds the next.
  affinity-api.remedy: If the operators do feed one another, replace them with one call, and check the numerics.

  fusible-kernel-chain.title: Kernel chains that have a fused kernel
  fusible-kernel-chain.summary: "Chains: {count}, spanning {time}."
  fusible-kernel-chain.remedy: Replace each chain with the fused kernel in the table.

  collective-stall.title: Collectives wait far longer than they transfer
  collective-stall.summary: "Collectives that move data for only a small part of their time: {count}, lasting {time}."
  collective-stall.remedy: >-
    Find the last rank to arrive and what delayed it; it may be one that was not profiled. In a capture's first step,
    ranks that start profiling at different times cause the same symptom.
  collective-stall.detail: "{time} of transit"

  small-packets.title: Many transfers are too small for full bandwidth
  small-packets.summary: "Small transfers: {count}, taking {time}."
  small-packets.remedy: "Send fewer, larger messages: larger buckets or batches, gradient accumulation, or a lower ZeRO stage."
  small-packets.detail: "{share} are under {size}"

  bandwidth-contention.title: Transfers compete with matmuls for memory bandwidth
  bandwidth-contention.summary: "Transfers that run slowly while a matmul uses the same memory: {count}, taking {time}."
  bandwidth-contention.remedy: Measure the step with overlap turned off. Overlap may still be faster.

  rdma-retransmission.title: RDMA transfers time out and are retransmitted
  rdma-retransmission.summary: "Transfers that exceed the retransmission timeout: {count}, {time} in total."
  rdma-retransmission.remedy: Check flow control on the switches and ports, and their error counters.

  byte-alignment.title: Collectives copy blocks of unaligned size
  byte-alignment.summary: "Collectives with copies of unaligned size: {count}. Those copies take {time}."
  byte-alignment.remedy: Pad the buffer so that each rank's slice is aligned.

  collective-extra-copy.title: Some collectives make an extra copy
  collective-extra-copy.summary: "Collectives that make more on-chip copies than their peers, and take longer: {count}."
  collective-extra-copy.remedy: Align the buffer's address; a slice of a larger tensor is often unaligned.
  collective-extra-copy.detail: the others take {time}

  slow-parallel-group.title: The group {group} waits for rank {rank}
  slow-parallel-group.summary: >-
    This is where the straggler's delay shows up; it is not an additional loss. Groups that are only late as a result
    are left out.
  slow-parallel-group.remedy: Fix that rank as the slow-rank finding suggests.

  memory-leak.title: Allocated memory grows with every step
  memory-leak.summary: >-
    More memory is allocated at the end of each step than at the end of the previous one. If that continues, memory will
    run out.
  memory-leak.remedy: Drop the references that keep these tensors alive.
  memory-leak.growth: grows by {size} per step, to {level}
  memory-leak.blocks: "{size} never released"

  memory-fragmentation.title: Reserved memory grows while allocated memory does not
  memory-fragmentation.summary: The allocator keeps reserving more, because its free blocks do not fit the requests.
  memory-fragmentation.remedy: >-
    Keep tensor sizes the same from step to step, for example by padding to a few fixed lengths.
  memory-fragmentation.detail: reserved grew from {from} to {to}, {size} above the peak in use

  environment.title: Environment variables worth changing
  environment.summary: "Recorded variables that differ from the usual advice: {count}."
  environment.remedy: Change them before the job starts, one at a time, and measure.
  environment.unset: "{name} is unset"
  environment.ASCEND_GLOBAL_LOG_LEVEL: Logging more than errors slows the host.
  environment.ASCEND_LAUNCH_BLOCKING: The host waits for every kernel.
  environment.ACLNN_CACHE_LIMIT: A larger cache helps when shapes vary.
  environment.HOST_CACHE_CAPACITY: A cache for dynamic shapes; it costs host memory.
  environment.PYTORCH_NPU_ALLOC_CONF: Expandable segments reduce fragmentation.
  environment.HCCL_ALGO: HCCL usually picks the best algorithm by itself.
  environment.HCCL_RDMA_TC: It must match the network's QoS; the default is 132.
  environment.HCCL_RDMA_SL: It must match the network's QoS; the default is 4.
