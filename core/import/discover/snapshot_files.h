#pragma once

#include "core/import/discover/capture.h"

namespace npulens {

bool isNamedLikePickle(const QString& name);
/// torch_npu's _dump_snapshot() runs the profiler for a moment, which leaves the folders FRAMEWORK and PROF_* beside
/// the snapshot. They are no capture.
bool holdsLeftoversOfSnapshots(const QString& folder);
/// A capture for a file that the user named, if that is a pickle. If the pickle is not a memory snapshot, the reader
/// will say why.
std::optional<Capture> readSnapshotFile(const QString& path);
/// The memory snapshots that lie directly in `folder`, each as a capture of its own. Other pickles are passed over.
std::vector<Capture> readSnapshotsIn(const QString& folder, const Progress& progress);

/// For snapshots beside the run that is shown.
Diagnostic snapshotBeside(const QString& path);

} // namespace npulens
