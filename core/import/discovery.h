#pragma once

#include "core/import/read_context.h"
#include "core/import/runs.h"

namespace npulens {

struct Discovery {
    std::vector<Run> runs; ///< Newest first, each with measurements and its captures in rank order.
    Diagnostics diagnostics;
};

/// Finds the runs at or below `path`: a cluster's parent folder, a capture, its results, or one file. A file among a
/// capture's results brings the rest of the capture. Throws Error if there is nothing to open.
Discovery discover(const QString& path, const LoadProgress& progress);

/// Why a capture holds no measurements.
Diagnostic explainEmptyCapture(const Capture& capture);

} // namespace npulens
