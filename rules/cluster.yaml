version: 1

also_on_gpus: [slow-rank, slow-link, slow-parallel-group, load-imbalance]

checks:
  slow-rank:
    category: communication
    # A rank is blamed when it costs its peers more than this share of the step.
    step_share: 0.05
    # Among 8 or more, it must also exceed their median by this many times their scatter (median less lower quartile).
    noise_factor: 5

  slow-link:
    category: communication
    # A link is named when it has less than this share of the bandwidth of its like.
    bandwidth_ratio: 0.7
    noise_factor: 5
    # Smaller messages take their latency, whatever the link's speed, and are not compared.
    smallest_message_mb: 0.1
    # The least extra time in a step.
    least_loss_us: 100

  slow-parallel-group:
    category: communication
    # What a group must lose to a rank that slow-rank blames.
    step_share: 0.05

  load-imbalance:
    category: communication
    # What the rank with the most work must cost its stage.
    step_share: 0.03
