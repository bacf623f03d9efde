# The acceptance limits of Ascend's operator test kit (ATK). docs/compare.md says how we read them.
version: 1

# These two parts are ours. A standard of your own switches the first off with "step: off".
step:
  # The least for baseline step / candidate step.
  ratio: 0.98
  # The limit gives way by so many standard errors of the steps, but by no more than this share of a step.
  spread_errors: 3
  spread_share: 0.25
  # With one step on each side there is no spread, and it gives way by this share.
  unknown_spread: 0.05
# The most that the cases of one side only may take of that side's compute time.
unmatched: {baseline: 0.25, candidate: 0.1}

speed:
  method: cases
  # For baseline mean / candidate mean: the least for any case, and the least for the mean of the cases.
  devices:
    default:
      key: [0.98, 0.95]
      not_key: [0.98, 0.95]
      DSA: [0.98, 0.95]
  device_names: {800T_A2: default}
  # The limits are ATK's; this list is ours.
  key_types: ["*MatMul*", "Conv2D*", "Conv3D*", "*Attention*", "*LayerNorm*", "*RmsNorm*", "Softmax*"]

memory:
  ratio: 1.1

# The tolerance for an element, the share of elements that may pass it, and the cap on any element's error.
accuracy:
  float32: [1e-4, 1e-4, 0.1]
  float64: [1e-4, 1e-4, 0.1]
  float16: [1e-3, 1e-3, 0.1]
  hfloat32: [1e-3, 1e-3, 0.1]
  bfloat16: [4e-3, 4e-3, 0.1]
  # These hold ids and indices, so their tolerance is absolute. Unlike in ATK, they must be equal.
  int32: [0, 0, 0.1]
  int64: [0, 0, 0.1]
  uint32: [0, 0, 0.1]
  uint64: [0, 0, 0.1]
  uint8: [1, 0.01, 0.1]
  int8: [1, 0.001, 0.1]
  int16: [1, 0.001, 0.1]
  bool: [0, 0, 0.1]
  move: [0, 0, 0.1]

# The share of cases that must pass.
memory_pass: 1
acc_pass: 1
mem_check_pass: 1
