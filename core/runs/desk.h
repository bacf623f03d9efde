#pragma once

#include "core/import/assemble/load_options.h"
#include "core/runs/notebook.h"

namespace npulens {

/// How a window left a profile's path. Runs are given as --run takes them.
struct Desk {
    QString run;    ///< Empty for the newest.
    QString newest; ///< The identity of the newest run at that time.
    QString pinned; ///< Likewise.
    QString folder; ///< The one on the Runs page, if that is another.
    QString baselinePath;
    QString baselineRun;
    std::set<std::int64_t> baselineRanks;
    std::set<std::int64_t> baselineSteps;

    bool operator==(const Desk&) const = default;
    /// Whether opening the path would give the same without it.
    bool isPlain() const { return run.isEmpty() && pinned.isEmpty() && folder.isEmpty() && baselinePath.isEmpty(); }
};

/// These throw Error.
Desk readDesk(const Notebook& notebook, const QString& profilePath);
void writeDesk(const Notebook& notebook, const QString& profilePath, const Desk& desk);

/// Chooses the run that was left open at that path, unless a newer one has come since. Otherwise, and if the notebook
/// cannot be read, the newest.
RunChooser runAsLeft(const QString& path);

} // namespace npulens
