version: 1
language: en

texts:
  checks.clean: Nothing found.
  checks.muted: Muted by a rule file.
  checks.worst: The figures are those of rank {rank}, where they are largest.
  checks.totals: Counts and times are totals over {steps} steps.
  checks.outside: That includes {time} before the capture's first kernel or after its last, which a running job may hide.
  checks.unchecked: "Not checked, for lack of data: rank {ranks}."
  checks.share.step: The saving is at most {share} of the step.
  checks.share.capture: The saving is at most {share} of all the time analysed.
  checks.off-path: "That is {own} where it occurs, but {gain} of step: the rest is off the critical path."
  checks.left: "The saving is what is left once {cause} is fixed. By itself this fix gains {gain}, since it also hides that."
  checks.masked: "Other findings hide it. Fixed together with {others}, the step gains {gain}."
  checks.off-path.kernels: "That is {own} of kernels, {gain} of step: the rest is off the critical path."

  needs.kernels: "No kernels with their times: kernel_details.csv or the profiler database."
  needs.kernels.gpu: No kernels, which ProfilerActivity.CUDA records.
  needs.shapes: No dtypes or shapes, which Level1 records.
  needs.shapes.gpu: No dtypes or shapes of kernels, which record_shapes=True records.
  needs.cores: No cores of kernels, which Level1 records.
  needs.types: No types of kernels, which Level1 records. match.type reads them from the names.
  needs.stacks: No Python stacks, which with_stack=True records.
  needs.op-state: No OP State of kernels, which Level1 records in kernel_details.csv and in newer databases.
  needs.pipes: No pipe ratios, which Level1 with the PipeUtilization metrics records.
  needs.device-info: No block counts or core counts. The latter are in PROF_*/device_*/info.json.
  needs.frequency: No AI Core frequency, which is in the trace or the profiler database.
  needs.operators: No framework operators, which are in the trace or the profiler database with ProfilerActivity.CPU.
  needs.operators.mindspore: No framework operators that this check knows.
  needs.runtime: No CANN calls, which are in the trace or the profiler database from Level1.
  needs.copies: No record of copies, which are in the trace or the profiler database.
  needs.collections: No record of garbage collections, which gc_detect_threshold turns on.
  needs.collections.mindspore: No record of garbage collections, for which MindSpore's profiler has no option.
  needs.communication: "No communication times: communication.json or analysis.db, from Level1."
  needs.pieces: No communication tasks, which are in the trace or the profiler database from Level1.
  needs.groups: No group with the step and communication times of two or more comparable ranks.
  needs.step-times: "No step times: step_trace_time.csv or analysis.db."
  needs.memory: No memory records, which profile_memory=True makes.
  needs.steps: Too few steps to show a trend; five suffice.
  needs.environment: No environment variables, which are in profiler_metadata.json or the profiler database.
  needs.ascend: This applies to Ascend NPUs only.
  needs.pytorch: This applies to PyTorch only.

  pipes.bound: bound by {pipe} ({share})
  pipes.headroom: "headroom: {pipe} is at {share}"
  pipes.share: "{pipe} ({share})"

  dynamic-shape.title: All kernels have dynamic shapes
  dynamic-shape.summary: No kernel with a recorded state is static ({count} checked). That is usual in eager mode, and costs time only where operators are compiled as they run.
  dynamic-shape.remedy: Nothing needs to change unless operator-compile fires too.

  operator-no-bound.title: Kernels that fill no single pipe
  operator-no-bound.summary: "Kernels that fill none of their core's pipes: {count}, taking {time}."
  operator-no-bound.remedy: >-
    Where their pipes take turns, as in copies, move less data. Otherwise give them larger, rounder shapes.

  block-dim.title: Kernels leave cores unused
  block-dim.summary: "Kernels whose blocks do not divide evenly over the cores: {count}, taking {time}."
  block-dim.remedy: Choose shapes or a tiling that give every core the same number of blocks.
  block-dim.detail: "{blocks} blocks on {cores} cores"

  aicore-frequency.title: The AI Core runs below its rated clock
  aicore-frequency.summary: "Cube kernels that ran at a lowered frequency: {count}, taking {time}."
  aicore-frequency.remedy: Check the device's cooling and power limit.
  aicore-frequency.detail: "{mean} of {rated} MHz"

  cube-performance.title: What limits the large matrix products
  cube-performance.summary: "Large matrix products: {count}, taking {time}. Headroom is not time that can be saved."
  cube-performance.remedy: >-
    Pad a misaligned inner axis; where there is headroom, try fewer, larger products. One that is bound by mac is as
    fast as it gets.
  cube-performance.aligned: >-
    Their shapes are aligned. Where there is headroom, try fewer, larger products; one that is bound by mac is as fast
    as it gets.
  cube-performance.misaligned: inner axis {size} is no multiple of {alignment}

  attention-performance.title: What limits attention
  attention-performance.summary: "Attention kernels: {count}, taking {time}. Headroom is not time that can be saved."
  attention-performance.remedy: >-
    Pad a misaligned head size or sequence length. With a padded head, keep the scale of the true size.
  attention-performance.aligned: Their sizes are aligned, so padding gains nothing.
  attention-performance.head: head size {size} is no multiple of {alignment}
  attention-performance.sequence: sequence length {size} is no multiple of {alignment}

  vector-performance.title: What limits the costly vector kernels
  vector-performance.summary: "Vector kernels of the costlier types: {count}, taking {time}. Headroom is not time that can be saved."
  vector-performance.remedy: >-
    Where mte2 or mte3 is the bound, move less data, by fusing the kernel with its neighbours. Where vec is, compute
    fewer elements.
  vector-performance.together: bound by {pipes} together

  layout-churn.title: Time goes on converting layouts and dtypes
  layout-churn.summary: "Kernels that only convert or transpose tensors: {count}, taking {time}."
  layout-churn.remedy: Keep one layout and one dtype from layer to layer.

  operator-compile.title: Operators are compiled while the model runs
  operator-compile.summary: "Calls through the operator compiler: {count}, taking {time} on the host."
  operator-compile.remedy: >-
    Keep shapes the same from step to step, and prefer operators that have a precompiled aclnn kernel.

  synchronize-stream.title: The host waits after most launches
  synchronize-stream.summary: "{count} launches are followed at once by a stream synchronisation, so no work is ever queued."
  synchronize-stream.remedy: >-
    Find what makes the host wait, such as a debug setting or reading a value after each operator, and remove it.

  host-sync-stall.title: The device idles after the host waits for it
  host-sync-stall.summary: "Synchronisations after which the device has nothing to do: {count}, leaving it idle for {time}."
  host-sync-stall.remedy: Keep values on the device, copy without blocking, and read or log them less often.

  sync-batchnorm.title: SyncBatchNorm communicates in every layer
  sync-batchnorm.summary: It is called {count} times.
  sync-batchnorm.remedy: Use plain BatchNorm if accuracy allows.

  gc-pause.title: Python's garbage collector stops the host
  gc-pause.summary: "Collections that are long, or add up within a step: {count}, taking {time}."
  gc-pause.remedy: Collect less often, or at one step on all ranks, and avoid reference cycles.

  gc-suspected.title: Host and device both stand still
  gc-suspected.summary: "Gaps in which the device is idle and the host hardly calls CANN: {count}, lasting {time}. Garbage collection, I/O and locks all look like this."
  gc-suspected.remedy: Find out which it is. Python's gc.callbacks can time the collections.
  gc-suspected.gap: before {type}

  slow-dataloader.title: The data loader is slow
  slow-dataloader.summary: "Fetches that are long, or add up within a step: {count}, taking {time}."
  slow-dataloader.remedy: Keep the data unpacked on a fast disk, and do costly preprocessing ahead of the job.

  copy-wait.title: The device waits for copies
  copy-wait.summary: "It runs nothing but a copy for {time} (copies: {count})."
  copy-wait.remedy: Move fewer bytes, keep what does not change on the device, or copy the next batch on a second stream while this one is computed.
  copy-wait.pageable: The longest copies start from pageable memory, which is staged first and blocks the host. Pin that memory, and copy without blocking.
  copy-wait.to-host: Keep results on the device, and fetch them seldom and in one piece.
  copy-wait.on-device: Look for clones, concatenations and assignments that could work in place or on views.

  memory-api.title: Allocating and freeing device memory takes long
  memory-api.summary: "Calls: {count}, taking {time}."
  memory-api.remedy: >-
    Keep shapes steady, so that blocks are reused, and do not empty the allocator's cache inside the loop.

  affinity-optimizer.title: The optimizer has a fused version
  affinity-optimizer.summary: "Its steps take {time} on the host (calls: {count})."
  affinity-optimizer.remedy: Use the fused optimizer, which launches far fewer kernels and needs some more memory.

  launch-starved.title: The device waits for the host's launches
  launch-starved.summary: "The device is often idle, and {count} kernels start as soon as they are launched: its queue is empty. It idles for {time} before them."
  launch-starved.remedy: >-
    Give each launch more work, with a larger batch if less than half of the device's memory is reserved.
  launch-starved.reserved: the rank reserves at most {size}

  idle-device.title: The device is idle for much of the time
  idle-device.summary: It runs neither a kernel nor communication for {time}.
  idle-device.remedy: >-
    See on the timeline what the host does in the longest gaps. If the gaps are many and short, launch fewer, larger kernels.
  idle-device.no-trace: >-
    The device waits for its host or for requests, and this capture does not show which. Capture the host's side too,
    with ProfilerActivity.CPU, and open the folder with its trace. What a faster host would gain at the most is on the
    Step page, and whatif --scale host:0 gives it.
  idle-device.stalls: gaps of {time} or more
  idle-device.gap: before {type}
  idle-device.outside: before the first kernel or after the last

  step-jitter.title: Some steps take much longer than the rest
  step-jitter.summary: "Slow steps: {count}, exceeding the median by {time} in all."
  step-jitter.remedy: Treat the part that grew. The findings of that step alone show why it did.
  step-jitter.detail: "{part} grew by {time}"
  step-jitter.inside: "{name} took {time}"

  fusible-sequence.title: The same runs of kernels recur, and could be fused
  fusible-sequence.summary: "{count} runs, which span {time}, mostly wait for the host or move data."
  fusible-sequence.remedy: Replace a run by one fused operator, or compute it once if its inputs do not change.
  fusible-sequence.host: waits for the host
  fusible-sequence.transfer: moves data

  frequent-aclnn.title: The same kernels are launched many times
  frequent-aclnn.summary: "{count} launches of a few kernels take {time}. In a deep model that is usual."
  frequent-aclnn.remedy: Where they come from a loop over tensors, batch them.

  affinity-api.title: Operator sequences that a fused API may replace
  affinity-api.summary: "Runs with the names of a known pattern: {count}. Names alone do not prove that one feeds the next."
  affinity-api.remedy: Where the operators do feed one another, replace them by one call, and check the numerics.

  fusible-kernel-chain.title: Kernel chains that have a fused kernel
  fusible-kernel-chain.summary: "Chains: {count}, spanning {time}."
  fusible-kernel-chain.remedy: Let the one kernel in the table do the whole chain's work.

  collective-stall.title: Collectives wait far longer than they transfer
  collective-stall.summary: "Collectives that move data for only a small part of their time: {count}, lasting {time}."
  collective-stall.remedy: Find the last rank to arrive and what held it up; it may be one that was not profiled. In a capture's first step, ranks that begin to profile at different times look the same.
  collective-stall.detail: "{time} of transit"

  small-packets.title: Many transfers are too small for full bandwidth
  small-packets.summary: "Small transfers: {count}, taking {time}."
  small-packets.remedy: "Send fewer, larger messages: larger buckets or batches, gradient accumulation, or a lower ZeRO stage."
  small-packets.detail: "{share} are under {size}"

  bandwidth-contention.title: Transfers are slow beside matrix products
  bandwidth-contention.summary: "Transfers that run slowly while a matrix product uses the same memory: {count}, taking {time}."
  bandwidth-contention.remedy: Measure the step with overlap turned off. Overlap may still be the faster.

  rdma-retransmission.title: RDMA transfers time out and are sent again
  rdma-retransmission.summary: "Transfers that outlast the retransmission timeout: {count}, {time} in all."
  rdma-retransmission.remedy: Check flow control on the switches and ports, and their error counters.

  byte-alignment.title: Collectives copy blocks of unaligned size
  byte-alignment.summary: "Collectives with copies of unaligned size: {count}. Those copies take {time}."
  byte-alignment.remedy: Pad the buffer so that each rank's slice is aligned.

  collective-extra-copy.title: Some collectives make an extra copy
  collective-extra-copy.summary: "Collectives that copy on the chip more often than others of their kind, and last longer: {count}."
  collective-extra-copy.remedy: Align the buffer's address; a slice of a larger tensor often is not.
  collective-extra-copy.detail: the others take {time}

  slow-parallel-group.title: The group {group} waits for rank {rank}
  slow-parallel-group.summary: This is where the slow rank's delay is felt; it is no further loss. Groups that are late only in its wake are left out.
  slow-parallel-group.remedy: Treat that rank as the slow-rank finding says.

  memory-leak.title: Allocated memory grows with every step
  memory-leak.summary: More is allocated at the end of each step than at the end of the one before. If that goes on, memory runs out.
  memory-leak.remedy: Drop the references that keep these tensors alive.
  memory-leak.growth: grows by {size} a step, to {level}
  memory-leak.blocks: "{size} never released"

  memory-fragmentation.title: Reserved memory grows while its use does not
  memory-fragmentation.summary: The allocator keeps asking for more, because its free blocks do not fit.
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
  environment.PYTORCH_NPU_ALLOC_CONF: Expandable segments lessen fragmentation.
  environment.HCCL_ALGO: HCCL usually chooses the algorithm best itself.
  environment.HCCL_RDMA_TC: It must match the network's QoS; the default is 132.
  environment.HCCL_RDMA_SL: It must match the network's QoS; the default is 4.
