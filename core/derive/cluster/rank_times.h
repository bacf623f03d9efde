#pragma once

#include "core/derive/cluster/cluster.h"
#include "core/derive/steps/call_steps.h"

namespace npulens {

/// Where one rank spent one step.
struct RankTime {
    std::uint32_t rank = 0; ///< An index into Profile::ranks.
    std::int64_t step = noId;
    Ns compute = 0;
    Ns exposed = 0;
    Ns idle = 0;
    std::optional<Ns> overlapped; ///< Part of compute.
    /// The time from the host's start of the step to the step's first kernel. total() does not include it.
    std::optional<Ns> preparing;
    bool isFirstStep = false;
    bool fromCallsAlone = false;
    bool lacksTail = false;

    Ns total() const { return compute + exposed + idle; }
};

enum class TimeSource {
    StepTables,
    Calls, ///< Compute is then all the time between calls, idle or not.
};

/// Whether a rank has step times that can be compared with those of the other ranks.
bool hasStepTable(const Profile& profile, const Rank& rank);

/// Sorted by rank, then by step. A rank with several devices is represented by the device that computes longest.
std::vector<RankTime> rankTimes(const Profile& profile, const Steps& steps, TimeSource source = TimeSource::StepTables);

} // namespace npulens
