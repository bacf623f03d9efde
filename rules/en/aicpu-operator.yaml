version: 1
language: en

texts:
  aicpu-operator.title: Operators ran on the slow AI CPU
  aicpu-operator.title.short: Short kernels ran on the AI CPU
  aicpu-operator.title.communication: Only communication tasks ran on the AI CPU
  aicpu-operator.amount: "{kernels} ran on the AI CPU for {total} in total, {share} of the compute kernels' time."
  aicpu-operator.over-threshold: "{count} of them took {threshold_us} us or more: {types}."
  aicpu-operator.under-threshold: Each took less than {threshold_us} us.
  aicpu-operator.exposed.step: >-
    Rank {rank} loses the most: for {time} per step, {share} of the step, its device runs nothing else. That is the most
    a fix can save, since the replacement takes time too.
  aicpu-operator.exposed.capture: >-
    Rank {rank} loses the most: for {time}, {share} of all the time analysed, its device runs nothing else. That is the
    most a fix can save, since the replacement takes time too.
  aicpu-operator.exposed.unknown: Without usable start times, the saving cannot be estimated.
  aicpu-operator.double: "These kernels read or write DOUBLE, and may move off the AI CPU with float32: {names}."
  aicpu-operator.communication: These AI CPU tasks schedule communication. They are not model operators and need no rewrite.
  aicpu-operator.general: >-
    Rewrite this with other operators, or move it out of the loop. A newer CANN may also have an AI Core kernel for it.
  aicpu-operator.clean: No model operator ran on the AI CPU ({kernels} checked).
  aicpu-operator.no-kernels: There are no compute kernels to check. Open a profile with kernel_details.csv, op_summary or a profiler database.
  aicpu-operator.no-cores: >-
    The core is not recorded for {count} of {kernels}, so AI CPU kernels among them would go unseen.
    Open the folder with its task_time file or trace, or capture with profiler_level=Level1.

  aicpu-operator.table.exact: Dtypes were checked against the table for CANN {table}.
  aicpu-operator.table.older: There is no dtype table for CANN {version}, so the nearest older one, {table}, was used.
  aicpu-operator.table.assumed: The capture records no CANN version, so the newest dtype table, {table}, was used.
  aicpu-operator.table.none: No dtype table is old enough for CANN {version}, so dtypes were not checked.

  aicpu-operator.cause.input: The CANN {table} table has no AI Core {type} with {dtypes} input.
  aicpu-operator.cause.output: The CANN {table} table has no AI Core {type} with {dtypes} output.
  aicpu-operator.cause.allowed: It supports {allowed}.
  aicpu-operator.cause.double-input: An input is DOUBLE (float64), for which few operators have an AI Core kernel.
  aicpu-operator.cause.double-output: The output is DOUBLE (float64), for which few operators have an AI Core kernel.
  aicpu-operator.cause.not-dtype: The table allows these dtypes, so this use of {type} probably has no AI Core kernel.
  aicpu-operator.cause.no-rule: No dtype rule covers {type}; this use of it probably has no AI Core kernel.
  aicpu-operator.cause.no-dtypes: The dtypes were not recorded. Capture with profiler_level=Level1 to see whether one is the cause.

  aicpu-operator.rewrite.float64: Create the tensor as float32. NumPy arrays are float64 by default.
  aicpu-operator.rewrite.float64.caveat: float32 keeps about 7 digits. Converting later does not help, since that Cast may run on the AI CPU itself.
  aicpu-operator.rewrite.int16: Create the operands as int32.
  aicpu-operator.rewrite.int16.caveat: They take twice the memory, and products no longer wrap at 16 bits.
  aicpu-operator.rewrite.tensor-equal: Create both tensors as int32 before comparing them.
  aicpu-operator.rewrite.tensor-equal.caveat: int64 values must fit in 32 bits.
  aicpu-operator.rewrite.complex128: Create the operands as complex64.
  aicpu-operator.rewrite.complex128.caveat: Each part keeps about 7 digits.
  aicpu-operator.rewrite.integer-sort: Sort the keys as float32, and fetch the integers by the resulting order.
  aicpu-operator.rewrite.integer-sort.cause: The AI Core sorts floating-point numbers, but neither int32 nor int64.
  aicpu-operator.rewrite.integer-sort.caveat: >-
    float32 holds integers exactly only up to 2^24 (16,777,216); larger keys may come out in the wrong order. Another
    integer dtype does not help.
  aicpu-operator.rewrite.index-select: If the index holds integers, gather with index_select.
  aicpu-operator.rewrite.index-select.caveat: It indexes one dimension with a flat, non-negative index, so reshape the result.
  aicpu-operator.rewrite.masked-assign: If you assign through a mask, choose between the two values with torch.where.
  aicpu-operator.rewrite.masked-assign.caveat: >-
    v must be a number or broadcast over x; one value for each selected element does not fit. The result is a new
    tensor; views and other names of x keep the old values.
  aicpu-operator.rewrite.masked-zero: If you only write zeros or another constant, use masked_fill.
  aicpu-operator.rewrite.masked-zero.caveat: The result is a new tensor; masked_fill_ writes in place.
  aicpu-operator.rewrite.indexed-assign: >-
    If you assign through integer indices, use scatter_, or have the earlier code produce a mask.
  aicpu-operator.rewrite.indexed-assign.caveat: >-
    idx must be flat, int64 and not negative, and v must have a row for each index. With few indices the original can
    be faster, so measure both.
  aicpu-operator.rewrite.masked-count: If the selected elements are only counted, sum the mask.
  aicpu-operator.rewrite.masked-count.caveat: The count is a tensor on the device; reading it makes the host wait.
  aicpu-operator.rewrite.masked-sum: If the selected values are only summed, zero the others instead of selecting.
  aicpu-operator.rewrite.masked-sum.caveat: For a mean, divide by wide.expand_as(x).sum().
  aicpu-operator.rewrite.chained-masks: If one selection feeds another, combine the masks at full size and select once.
  aicpu-operator.rewrite.chained-masks.caveat: The arithmetic in between then runs on every element.
  aicpu-operator.rewrite.argmin: Upgrade to CANN 7.0.RC1 or later, where ArgMin runs on the AI Core.
  aicpu-operator.rewrite.argmin.caveat: The driver and the framework must match the new CANN.
  aicpu-operator.rewrite.cast-at-source: Give the tensor its final dtype when it is created, so that no Cast runs on the device.
  aicpu-operator.rewrite.cast-at-source.caveat: A Cast named trans_Cast or after another operator was inserted for that operator; change the dtype of its input.
