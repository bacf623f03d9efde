#pragma once

#include "core/import/discover/runs.h"

namespace npulens {

/// One of several tasks, from 0.
struct Shard {
    std::int64_t index = 0;
    std::int64_t count = 1;
};

/// What a task saw of a run, and so which digests there must be. Tasks that see the same ranks write the same index.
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
    /// Each rank is a folder that tells all about it, so a task need not search the others.
    bool ranksStandAlone = false;
    std::optional<Shard> node; ///< Set by a task that saw only its own node's disk.
    bool hasSummary = false;
    Diagnostics diagnostics; ///< Of the run as a whole.
};

/// Within a folder of digests: the copy of a cluster summary that tells what the ranks do not.
inline const QString copiedSummaryName = "summary";

bool isDigestName(const QString& path);
bool holdsDigests(const QString& folder);
QString digestPathOf(const QString& folder, std::int64_t rank);

/// Those that can be read; `problems` gets the rest.
std::map<QString, DigestIndex> readDigestIndexes(const QString& folder, Diagnostics& problems);
/// Removes the indexes that it outdates. Throws Error.
void writeDigestIndex(const QString& folder, DigestIndex index);

/// The digests of a folder, or a single one, with a loss for each that should be there and is not.
Run runOfDigests(const QString& path);

/// Where the digests among `files` were made from, on the cluster.
QStringList sourcesOfDigests(const QStringList& files);

Error outdatedDigest(const QString& path);

} // namespace npulens
