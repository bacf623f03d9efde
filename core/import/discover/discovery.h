#pragma once

#include "core/import/discover/runs.h"
#include "core/io/read_context.h"

namespace npulens {

/// Folders in a cluster summary that hold copies of the job's ranks, each named after the recipe that made them. They
/// are searched only when they are opened themselves.
inline const QStringList rankCopyFolderNames{"mstx2commop", "p2p_pairing", "pp_chart"};

struct Discovery {
    /// Newest first, and lone tables after whole captures. Each has measurements, and its captures in rank order.
    std::vector<Run> runs;
    std::vector<Run> unparsed; ///< The runs in which no capture has measurements.
    Diagnostics diagnostics;
    Diagnostics passedOver; ///< Archives, and profiles of kinds that are not supported.
};

/// As discover(), but it may find nothing. With `only`, it searches just those subfolders of `path`.
Discovery survey(const QString& path, const Progress& progress, const QStringList& only = {});

/// Finds the runs at or below `path`: a cluster's parent folder, a capture, its results, or one file. A file among a
/// capture's results brings the rest of the capture. Throws Error if there is nothing to open.
Discovery discover(const QString& path, const Progress& progress);

/// Diagnostics about unparsed captures that lie outside the run with this index. `isDefault` means that the user chose
/// no run, and so expects the newest.
Diagnostics explainUnparsed(const Discovery& found, std::size_t index, bool isDefault);

/// Why a capture holds no measurements.
Diagnostic explainEmptyCapture(const Capture& capture);

} // namespace npulens
