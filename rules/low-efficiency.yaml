version: 1

also_on_gpus: [low-efficiency]

# docs/efficiency.md says what each limit means.
checks:
  low-efficiency:
    rate_share: 0.5
    step_share: 0.01
    # What a small or thin kernel is allowed: its start-up, and its bytes at this share of the chip's memory rate or,
    # where that is not known, at the rate of the slowest training chip.
    startup_us: 10
    memory_share: 0.75
    memory_gb_per_s: 600
    # These only name the likely cause.
    alignment_bytes: 512
    gpu_alignment_bytes: 16
    long_sum_factor: 16
    thin_axis: 128
    mte2_share: 0.9
