version: 1
language: en

texts:
  remedies.in-use: "{kernel} runs elsewhere in this capture already, so write the places in the table as you did there."

  remedy.no-jit: Install the binary operator package, and turn compilation off.
  remedy.no-internal-formats: Keep tensors in the plain formats, which the precompiled kernels take as they are.
  remedy.no-internal-formats.caveat: Convolutions can be faster in an internal format, so measure both.
  remedy.inner-layouts: >-
    Where TransData runs inside an aclnn operator, that operator chose the layout for its shapes, and no format
    setting removes it. Try other shapes, such as a very long axis in several parts.
  remedy.float-casts: >-
    The matrix products run in a narrow dtype already. The casts serve steps that compute in float32, such as the
    loss, a norm or the weight update. Cast a tensor once and reuse it, or use an operator that widens its input
    inside the kernel.
  remedy.float-casts.caveat: Those steps often need float32 for accuracy, so do not simply narrow them.
  remedy.other-casts: Create each tensor in the dtype of the operator that reads it.
  remedy.transposed-view: A matrix product takes a transposed view as it is.
  remedy.autocast: The matrix products run in float32. With mixed precision, the kernels after them move half as much.
  remedy.autocast.caveat: >-
    It adds casts and changes the results slightly. The chip must have bfloat16, as A2 and later do.
  remedy.between-replays: >-
    This job runs graphs already, and the device waits between their replays. Prepare the next input while a graph
    runs, read its results a pass later, and move the kernels between the replays into the graph.
  remedy.npu-graph: Record the pass as a graph once, and replay it with one launch.
  remedy.npu-graph.caveat: >-
    Shapes and addresses must stay the same, and the pass must not read a value on the host. Recording fails at level
    2 of the task queue.
  remedy.task-queue: Move more of each launch to the queue's own thread.
  remedy.task-queue.caveat: >-
    Peak memory may rise. It needs precompiled operators and launches that do not block, and graph recording fails
    with it. Most captures do not record this variable, so see whether it is set.
  remedy.cpu-affinity: Bind each process to CPU cores of its own.
  remedy.cpu-affinity.caveat: Most captures do not record this variable, so see whether it is set.
  remedy.inductor: Let the compiler fuse the runs of vector kernels.
  remedy.inductor.caveat: It needs Triton-Ascend, and compiles again for new shapes.
  remedy.mindspore-jit: If the function is not compiled yet, compile it into a graph. Level O1 also fuses operators.
  remedy.no-blocking: Turn blocking launches off.
  remedy.no-device-sync: Take torch.npu.synchronize() out of the loop. To time a step, record events.
  remedy.record-collections: Capture again with collections recorded.
  remedy.loader-workers: Load in worker processes, while the device computes.
  remedy.busy-loader-workers: >-
    The loader has worker processes already, and they do not keep up. More of them help only while CPU cores are free.
  remedy.fused-optimizer.caveat: >-
    Parameters must be float32 or float16 and stay where they are, and zero_grad() must not set gradients to None.
  remedy.layer-norm-dtype: Give LayerNorm's input, weight and bias one dtype, so that no Cast surrounds it.
  remedy.gather-last: Lay the tensor out so that you gather along its last dimension, which needs no transposes.
  remedy.larger-buckets: If the small transfers are the gradient buckets of DistributedDataParallel, enlarge those.
  remedy.expandable-segments: Let the allocator's segments grow.
  remedy.ge-memory: Let the graph engine's memory grow in place.

  comment.before-tensors: before any tensor is created
  comment.no-contiguous: with no .contiguous() after the transpose
  comment.when-building: of the layer, when the model is built
  comment.mask-padding: and mask the padding
  comment.after-warm-up: once, after a few ordinary passes
  comment.each-pass: in each pass; the result is in y
  comment.for-a-loop: in place of a loop of add_()
  comment.pinned: from pinned memory
  comment.read-rarely: and total.item() every 100 steps
  comment.no-convert: and no convert_sync_batchnorm()
  comment.after-building: once, after building the model
  comment.same-arguments: with your other arguments
  comment.other-values: an approximation, with other values
  comment.softmax-sizes: the last two sizes are multiples of 32, up to 4096
  comment.true-hides: True hides a position
  comment.silu-first: silu(first half) * second half
  comment.not-public: not among the public APIs
  comment.inference-only: for inference; it has no gradient
  comment.two-dimensions: a and b have two dimensions
  comment.to-compare: only to compare
  comment.keeps-graph: loss itself keeps its whole graph alive
  comment.wide-mask: so that it broadcasts over x
