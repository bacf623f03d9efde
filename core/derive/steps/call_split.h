#pragma once

#include "core/model/profile.h"

namespace npulens {

/// The durations of a rank's communication calls, whether compute hides them or not.
struct CallSplit {
    Ns transit = 0; ///< As the profiler recorded it.
    /// All the rest, since the profiler books most of the wait for a late rank as a call's idle time.
    Ns waiting = 0;
};

/// By step. A rank that was cut to a range has the calls that begin in it, under noId. Steps without a recorded
/// transit are left out.
std::map<std::int64_t, CallSplit> callSplitOfSteps(const Rank& rank);

} // namespace npulens
