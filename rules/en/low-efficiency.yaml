version: 1
language: en

texts:
  needs.flops: No matrix kernels with shapes, which Level1 with record_shapes=True records.
  needs.flops.gpu: No matrix kernels with the shapes of their operator, which record_shapes=True records.
  needs.like-kernels: No two matrix kernels of one kind and of different shapes to compare.

  low-efficiency.title: Matrix kernels far slower than their like
  low-efficiency.summary: >-
    Kernels far below the FLOP/s that others of their kind reach on the same device: {count}, taking {time}.
  low-efficiency.remedy: >-
    Change their shapes. Pad a misaligned axis, such as the vocabulary; split a very long sum into several products;
    and join thin products into one. Then compare the two captures, since the gain depends on the kernel's tiling.
  low-efficiency.detail: "{rate} where its like reach {like}: {cause}"
  low-efficiency.no-cause: its shapes show no cause, so look at what runs beside it
  low-efficiency.misaligned: inner axis {size} is no multiple of {alignment}
  low-efficiency.long-sum: it sums over {size} elements into a small result
  low-efficiency.thin: one axis has only {size} elements
  low-efficiency.few-cores: it uses {blocks} of {cores} cores
  low-efficiency.loading: it loads from memory for {share} of its time
