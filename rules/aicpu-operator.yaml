version: 1

checks:
  aicpu-operator:
    # The check fires when one AI CPU kernel lasts this long.
    threshold_us: 20
    # Shorter kernels are a note, unless together they are exposed for this long in a step.
    short_kernels_total_us: 1000

    # The dtypes with which an operator stays on the AI Core, as msprof-analyze 26.1 knows them.
    # A capture takes the table of the nearest version that is not newer than its own.
    # Outputs default to the inputs. A rule without types covers the types that no other rule names.
    dtype_tables:
      - cann: [7.0.RC1]
        rules:
          - inputs: [FLOAT, FLOAT16, BF16, BOOL, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64]
          - &cast
            types: [Cast]
            inputs: [FLOAT, FLOAT16, BF16, BOOL, INT32, INT64, UINT8, UINT32, UINT64]
          - types: [TensorEqual]
            inputs: [FLOAT, FLOAT16, BOOL, INT8, INT32, UINT8]
            outputs: [BOOL]
          - types: [Equal]
            inputs: [FLOAT, FLOAT16, BOOL, INT8, INT32, INT64, UINT8]
            outputs: [BOOL]
          - types: [NonZero]
            inputs: [FLOAT16, BF16, BOOL]
            outputs: [INT64]
          - types: [Mul]
            inputs: [FLOAT, FLOAT16, BF16, BOOL, INT8, INT32, INT64, UINT8, UINT32, UINT64]
      - cann: [7.0.0, 8.0.RC1]
        rules:
          - exempt_types: [NonZero]
            inputs: [FLOAT, FLOAT16, BF16, DOUBLE, BOOL, INT8, INT16, INT32, INT64, UINT8, COMPLEX64, COMPLEX128]
          - *cast
          - types: [TensorEqual]
            inputs: [FLOAT, FLOAT16, BF16, DOUBLE, BOOL, INT8, INT32, UINT8]
            outputs: [BOOL]
          - types: [Equal]
            inputs: [FLOAT, FLOAT16, BF16, DOUBLE, BOOL, INT8, INT32, INT64, UINT8]
            outputs: [BOOL]
          - types: [Mul]
            inputs: [FLOAT, FLOAT16, BF16, DOUBLE, BOOL, INT8, INT32, INT64, UINT8, COMPLEX64]

    # Shown, in this order, for the kernels that meet all their conditions. Their texts are in en/ and zh/.
    # A mask selects along the first dimensions of a tensor, but broadcasts along the last, so rewrites widen it.
    rewrites:
      float64:
        holds_for: &npu {framework: torch_npu, from: "2.1", to: "2.12"}
        text_holds_for_all: true
        dtypes: [DOUBLE]
        before: w = torch.from_numpy(array).npu()
        after: w = torch.from_numpy(array.astype(np.float32)).npu()
      int16:
        holds_for: *npu
        text_holds_for_all: true
        types: [Mul, Equal]
        dtypes: [INT16]
        before: ids = torch.tensor(values, dtype=torch.int16).npu()
        after: ids = torch.tensor(values, dtype=torch.int32).npu()
      tensor-equal:
        holds_for: *npu
        text_holds_for_all: true
        types: [TensorEqual]
        dtypes: [INT16, INT64]
        before: |
          a = torch.tensor(values, dtype=torch.int64).npu()
          same = torch.equal(a, b)
        after: |
          a = torch.tensor(values, dtype=torch.int32).npu()
          same = torch.equal(a, b)
      complex128:
        holds_for: *npu
        text_holds_for_all: true
        types: [Mul]
        dtypes: [COMPLEX128]
        before: z = torch.tensor(values, dtype=torch.complex128).npu()
        after: z = torch.tensor(values, dtype=torch.complex64).npu()
      integer-sort:
        holds_for: *npu
        text_holds_for_all: true
        types: [Sort, SortV2, ArgSort]
        first_dtypes: [INT32, INT64]
        before: values, order = ids.sort(dim=-1, stable=True)
        after: |
          order = ids.float().sort(dim=-1, stable=True).indices
          values = ids.gather(-1, order)
      index-select:
        holds_for: *npu
        types: [Index]
        unless_index_dtypes: [BOOL]
        before: y = x[idx]
        after: y = torch.index_select(x, 0, idx.flatten()).view(*idx.shape, *x.shape[1:])
      masked-assign:
        holds_for: *npu
        types: &assignments [IndexPut, IndexPutV2]
        before: x[mask] = v
        after: |
          wide = mask.reshape(mask.shape + (1,) * (x.dim() - mask.dim()))  # {wide-mask}
          x = torch.where(wide, v, x)
      masked-zero:
        holds_for: *npu
        types: *assignments
        before: x[mask] = 0
        after: |
          wide = mask.reshape(mask.shape + (1,) * (x.dim() - mask.dim()))  # {wide-mask}
          x = x.masked_fill(wide, 0)
      indexed-assign:
        holds_for: *npu
        types: *assignments
        unless_index_dtypes: [BOOL]
        before: x[idx] = v
        after: x.scatter_(0, idx.view(-1, *[1] * (x.dim() - 1)).expand_as(v), v)
      masked-count:
        holds_for: *npu
        text_holds_for_all: true
        types: [NonZero]
        first_dtypes: [BOOL]
        before: count = len(torch.nonzero(mask))
        after: count = mask.sum()
      masked-sum:
        holds_for: *npu
        types: [NonZero]
        before: total = x[mask].sum()
        after: |
          wide = mask.reshape(mask.shape + (1,) * (x.dim() - mask.dim()))  # {wide-mask}
          total = torch.where(wide, x, 0).sum()
      chained-masks:
        holds_for: *npu
        text_holds_for_all: true
        types: [NonZero, Index]
        before: |
          y = x[mask]
          z = y[y > 0]
        after: |
          wide = mask.reshape(mask.shape + (1,) * (x.dim() - mask.dim()))  # {wide-mask}
          z = x[wide & (x > 0)]
      argmin:
        holds_for: {framework: CANN}
        types: [ArgMin]
        cann_before: 7.0.RC1
        before: "i = x.argmin(dim)  # CANN 6.3: AI CPU"
        after: "i = x.argmin(dim)  # CANN >= 7.0.RC1: AI Core"
      cast-at-source:
        holds_for: *npu
        text_holds_for_all: true
        types: [Cast]
        before: n = torch.tensor(count, dtype=a).npu().to(b)
        after: n = torch.tensor(count, dtype=b).npu()
