#pragma once

#include "core/runs/run_entry.h"

namespace npulens {

// Two runs are of one job if the nearest folder around them that holds another run is the same, and if they have many
// kernel types in common.

/// The newest of the earlier runs that open, from the same job if it has one. A profile, a memory snapshot and another
/// program's trace each get one of their own kind.
std::optional<std::size_t> previousRun(const RunEntries& runs, std::size_t index);

/// How a run stands to the level that its job had held until then.
struct TrendStep {
    std::size_t reference = 0; ///< The middle run of that level.
    double change = 0;         ///< As a share of the reference's time.
    Difference::Verdict verdict = Difference::Verdict::Noise;
    bool isPerToken = false;       ///< The two differ in tokens, so it is of the time per token and device.
    bool hasOtherProfiler = false; ///< Its settings differ, and may be all that changed the time.
};

struct Trend {
    /// By index of the runs. Empty for a job's first, and for one whose step is unknown or may be wrong.
    std::vector<std::optional<TrendStep>> steps;
    /// Runs between two changes, oldest first.
    std::vector<std::vector<std::size_t>> levels;
};

/// Against the middle of a level and not the run before, so that a slow drift is marked too.
Trend trendOf(const RunEntries& runs);

} // namespace npulens
