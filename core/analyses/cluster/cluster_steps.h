#pragma once

#include "core/derive/cluster/rank_times.h"
#include "core/result/chart.h"
#include "core/result/finding.h"

namespace npulens {

enum class StepOrder { Rank, Stage, OwnTime, Compute, Exposed, Idle, Total };
inline constexpr int stepOrderCount = 7;
Text stepOrderTitle(StepOrder order);

/// The step time of a cluster, as means over the chosen steps. Rows and bars are in the same order.
struct ClusterStepTimes {
    Table ranks;
    Table stages; ///< Means over their ranks. No rows if the job has no pipeline.
    BarChart rankChart;
    BarChart stageChart;
};

/// Marks the ranks that `advice` blames.
ClusterStepTimes clusterStepTimes(const Profile& profile, const Filter& filter, const Advice* advice, StepOrder order);

} // namespace npulens
