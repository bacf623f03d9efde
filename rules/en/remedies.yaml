version: 1
language: en

texts:
  remedies.in-use: "{kernel} already runs elsewhere in this capture, so use it the same way at the places in the table."

  remedy.no-jit: Install the binary operator package, and turn JIT compilation off.
  remedy.no-internal-formats: Keep tensors in the base formats, which the precompiled kernels accept directly.
  remedy.no-internal-formats.caveat: Convolutions can be faster in an internal format, so measure both.
  remedy.inner-layouts: >-
    If TransData runs inside an aclnn operator, that operator chose the layout for its shapes, and no format setting
    removes it. Try other shapes, for example by splitting a very long axis.
  remedy.float-casts: >-
    The matmuls already run in low precision. The casts feed operators that compute in float32, such as the loss, a norm
    or the weight update. Cast a tensor once and reuse it, or use an operator that upcasts inside its kernel.
  remedy.float-casts.caveat: Those operators often need float32 for accuracy, so do not simply lower their precision.
  remedy.other-casts: Create each tensor in the dtype of the operator that reads it.
  remedy.transposed-view: A matmul accepts a transposed view directly.
  remedy.autocast: The matmuls run in float32. With mixed precision, the kernels after them move half as much data.
  remedy.autocast.caveat: >-
    It adds casts and changes the results slightly. The chip must have bfloat16, as A2 and later do.
  remedy.between-replays: >-
    This job already runs graphs, and the device waits between their replays. Prepare the next input while a graph runs,
    read its results one pass later, and move the kernels between the replays into the graph.
  remedy.npu-graph: Capture the pass as a graph once, and replay it with one launch.
  remedy.npu-graph.caveat: >-
    Shapes and addresses must stay the same, and the pass must not read a value on the host. Graph capture fails at task
    queue level 2.
  remedy.task-queue: Move more of the launch work to the task queue's thread.
  remedy.task-queue.caveat: >-
    Peak memory may rise. It needs precompiled operators and non-blocking launches, and graph capture fails with it.
    Most profiles do not record this variable, so check whether it is already set.
  remedy.cpu-affinity: Bind each process to dedicated CPU cores.
  remedy.cpu-affinity.caveat: Most profiles do not record this variable, so check whether it is already set.
  remedy.inductor: Let the compiler fuse consecutive vector kernels.
  remedy.inductor.caveat: It needs Triton-Ascend, and recompiles for new shapes.
  remedy.mindspore-jit: If the function is not compiled yet, compile it into a graph. Level O1 also fuses operators.
  remedy.no-blocking: Turn blocking launches off.
  remedy.no-device-sync: Take torch.npu.synchronize() out of the loop. To time a step, record events.
  remedy.record-collections: Capture again with garbage collections recorded.
  remedy.loader-workers: Load in worker processes, while the device computes.
  remedy.busy-loader-workers: >-
    The loader already has worker processes, and they do not keep up. More of them help only while CPU cores are free.
  remedy.fused-optimizer.caveat: >-
    Parameters must be float32 or float16 and must not be reallocated, and zero_grad() must not set gradients to None.
  remedy.layer-norm-dtype: Give LayerNorm's input, weight and bias one dtype, so that no Cast surrounds it.
  remedy.gather-last: Lay the tensor out so that you gather along its last dimension, which needs no transposes.
  remedy.larger-buckets: If the small transfers are the gradient buckets of DistributedDataParallel, enlarge those.
  remedy.expandable-segments: Turn on the allocator's expandable segments.
  remedy.ge-memory: Let the graph engine's memory grow in place.

  comment.before-tensors: before any tensor is created
  comment.no-contiguous: with no .contiguous() after the transpose
  comment.when-building: of the layer, when the model is built
  comment.mask-padding: and mask the padding
  comment.after-warm-up: once, after a few warm-up passes
  comment.each-pass: in each pass; the result is in y
  comment.for-a-loop: instead of a loop of add_()
  comment.pinned: from pinned memory
  comment.read-rarely: and total.item() every 100 steps
  comment.no-convert: and no convert_sync_batchnorm()
  comment.after-building: once, after building the model
  comment.same-arguments: with your other arguments
  comment.other-values: an approximation, so results differ
  comment.softmax-sizes: the last two sizes are multiples of 32, up to 4096
  comment.true-hides: True masks a position
  comment.silu-first: silu(first half) * second half
  comment.not-public: not a public API
  comment.inference-only: for inference; it has no gradient
  comment.two-dimensions: a and b have two dimensions
  comment.to-compare: only for comparison
  comment.keeps-graph: loss itself keeps its whole graph alive
  comment.wide-mask: so that it broadcasts over x
