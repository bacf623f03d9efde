#pragma once

#include "core/derive/cluster/rank_times.h"

namespace npulens {

struct SlowRankLimits {
    double stepShare = 0;   ///< What a rank must cost its peers.
    double noiseFactor = 0; ///< How far beyond their scatter it must lie.
};

/// A rank against the others of its stage, step by step. Times are means per step.
struct RankComparison {
    std::uint32_t rank = 0; ///< An index into Profile::ranks.
    Ns compute = 0;
    Ns extraCompute = 0;
    Ns extraHost = 0; ///< Idle device time.
    /// The time by which it is late, as far as its peers really spend that waiting.
    Ns cost = 0;
    Ns step = 0;
    double noise = 0;
    bool fromCallsAlone = false;
    bool stageHasSlack = false; ///< Another stage is busier, so the job may gain far less than the cost.
};

struct SlowRanks {
    std::vector<RankComparison> compared; ///< By falling cost.
    std::vector<RankComparison> slow;
    /// Ranks that are not slow on average, with the single steps in which they are.
    std::map<std::uint32_t, Steps> lateInSteps;
    bool isPerStep = true;
};

/// Waiting is communication time, so a rank that is late because it waited elsewhere has the compute and idle time of
/// any other. Only a rank whose own time is longer can start a delay.
SlowRanks findSlowRanks(const Profile& profile, const Steps& steps, const SlowRankLimits& limits);

/// How often a rank was the last to join the operators of one group.
struct Lateness {
    std::int64_t rank = 0;
    std::size_t group = 0;
    std::int64_t operations = 0;
    std::int64_t timesLast = 0;
    Ns peersWaited = 0; ///< The median peer, summed over those times.
};

/// By falling wait.
std::vector<Lateness> latenessByGroup(const Cluster& cluster, const Steps& steps);

} // namespace npulens
