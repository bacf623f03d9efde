#pragma once

#include "core/import/discover/runs.h"
#include "core/runs/run_entry.h"

namespace npulens {

/// A row as the search of a folder gives it, before any capture is read.
struct FoundRun {
    RunEntry entry;
    std::optional<Run> run;
    bool isArchive = false; ///< It stands for the runs in the archive at the entry's path.

    QStringList files() const;
};

/// Everything at or below an absolute path that is, or looks like, a capture. With `only`, in just those subfolders.
/// Throws Error if the path cannot be searched, and Cancelled.
std::vector<FoundRun> scanRuns(const QString& path, const Progress& progress, const QStringList& only = {});

/// Gives `visit` the rows of an archive while it is unpacked. If part of it is lost, each has that as its problem.
/// Throws Error and Cancelled.
void scanArchive(const RunEntry& archive, Progress& progress, const std::function<void(FoundRun&)>& visit);

/// With the name of the file at fault.
Text describeProblem(const Diagnostic& reason);

} // namespace npulens
