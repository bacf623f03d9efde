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
    /// From the host's start of the step to its first kernel. No part of the total.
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

/// Whether a rank has step times that can be set beside the other ranks'.
bool hasStepTable(const Profile& profile, const Rank& rank);

/// By rank, then step. Of several devices of a rank, the one that computes longest.
std::vector<RankTime> rankTimes(const Profile& profile, const Steps& steps, TimeSource source = TimeSource::StepTables);

} // namespace npulens
