version: 1
language: en

texts:
  needs.flops: No matrix kernels with shapes. Capture at Level1 with record_shapes=True.
  needs.flops.gpu: No matrix kernels with their operator's shapes. Capture with record_shapes=True.
  needs.like-kernels: No two matrix kernels of the same kind with different shapes to compare.

  low-efficiency.title: Matrix kernels far slower than their peers
  low-efficiency.summary: >-
    Kernels far below the FLOP/s that others of their kind reach on the same device: {count}, taking {time}.
  low-efficiency.remedy: >-
    Change their shapes: pad a misaligned axis, such as the vocabulary; split a very long reduction into several
    matmuls; and merge skinny matmuls into one. Then compare the two captures, since the gain depends on the kernel's
    tiling.
  low-efficiency.detail: "{rate} where its peers reach {like}: {cause}"
  low-efficiency.no-cause: its shapes show no cause, so check what runs at the same time
  low-efficiency.misaligned: inner axis {size} is not a multiple of {alignment}
  low-efficiency.long-sum: it reduces {size} elements into a small result
  low-efficiency.thin: one axis has only {size} elements
  low-efficiency.few-cores: it uses {blocks} of {cores} cores
  low-efficiency.loading: it loads from memory for {share} of its time
