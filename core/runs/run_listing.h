#pragma once

#include "core/runs/notebook.h"
#include "core/runs/run_entry.h"

namespace npulens {

struct RunListing {
    RunEntries runs;
    /// What is wrong with the notebook. The runs are listed all the same.
    Diagnostics diagnostics;
    std::int64_t runsRead = 0; ///< The others came from the cache.
};

/// The runs at or below `path`, with their figures, which the notebook caches. What cannot be read is a row with its
/// reason. `onStage` gets the rows from time to time, while some are pending. Throws Error if the path cannot be
/// searched, and Cancelled.
RunListing listRuns(const QString& path, const RunReading& reading, const Notebook& notebook, Progress& progress,
                    const std::function<void(RunListing)>& onStage = {});

} // namespace npulens
