#pragma once

#include "core/import/discover/runs.h"

namespace npulens {

/// One of several tasks, from 0.
struct Shard {
    std::int64_t index = 0;
    std::int64_t count = 1;
};

/// The ranks of a run that a task saw, which tells which digests must exist. Tasks that see the same ranks write the
/// same index.
struct DigestIndex {
    struct Entry {
        std::int64_t rank = 0;
        QString folder;
        QString stamp;
        std::int64_t files = 0; ///< Those that could be read.
    };

    QString source; ///< The path that was digested.
    QString run;
    QString identity;
    std::optional<Ns> endTime;
    std::vector<Entry> ranks;
    /// Each rank has a self-contained folder, so a task need not search the other ranks' folders.
    bool ranksStandAlone = false;
    std::optional<Shard> node; ///< Set by a task that saw only its own node's disk.
    bool hasSummary = false;
    Diagnostics diagnostics; ///< Of the run as a whole.
};

/// The subfolder of a digest folder with the copy of a cluster summary, which holds data that the ranks' files lack.
inline const QString copiedSummaryName = "summary";

bool isDigestName(const QString& path);
bool holdsDigests(const QString& folder);
QString digestPathOf(const QString& folder, std::int64_t rank);

/// Returns the indexes that can be read, and adds a diagnostic to `problems` for each of the others.
std::map<QString, DigestIndex> readDigestIndexes(const QString& folder, Diagnostics& problems);
/// Also removes the indexes that this one supersedes. Throws Error.
void writeDigestIndex(const QString& folder, DigestIndex index);

/// The run that a folder of digests or a single digest holds, with a Loss diagnostic for each missing digest.
Run runOfDigests(const QString& path);

/// The paths on the cluster from which the digests among `files` were made.
QStringList sourcesOfDigests(const QStringList& files);

Error outdatedDigest(const QString& path);

} // namespace npulens
