# For captures of whole models, whose small kernels vary too much for a limit on each.
version: 1
base: operator

step: {ratio: 0.97}

speed:
  method: weighted
  # For baseline time / candidate time: the least for all compute, for a type, and for a case.
  total_ratio: 0.97
  type_ratio: 0.92
  case_ratio: 0.85
  # Nothing fails for adding less than this share of the compute time.
  least_share: 0.005
  # A limit gives way by so many standard errors of the times, but by no more than this share of them.
  spread_errors: 2
  spread_share: 0.05
