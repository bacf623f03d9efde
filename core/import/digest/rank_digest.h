#pragma once

#include "core/import/assemble/load_options.h"
#include "core/import/assemble/step_marks.h"
#include "core/io/read_context.h"

namespace npulens {

/// A rank as its files give it, before it is put into steps, so that a step marker can still be chosen.
struct StoredRank {
    Rank rank;
    std::optional<StepMarks> marks; ///< Empty if it is not put into steps at all.
    Diagnostics diagnostics;
};

/// What a digest was made from, and how.
struct DigestOrigin {
    QString stamp;  ///< Changes with any file of the capture.
    QString source; ///< The path that was digested.
    QString folder;
    QString stepMarker;
    KernelNames kernelNames;
    Diagnostics losses; ///< What the capture had lost.
};

/// `forClusterOutput` is the rank as read with that option. Throws Error.
void writeDigest(const QString& path, DigestOrigin origin, StoredRank whole, StoredRank forClusterOutput,
                 const StringPool& strings, const StackTree& stacks);

/// Throws Error if any part of the digest is damaged.
DigestOrigin originOfDigest(const QString& path);

/// Reads the rank as these options would read its capture. If `stamps` is not empty, the digest counts as up to date
/// only if its own stamp is among them. `savesMemory` is as in RankLoader::loadTables(). Throws Error.
StoredRank readDigest(const QString& path, const QStringList& stamps, const LoadOptions& options, bool savesMemory,
                      ReadContext context);

} // namespace npulens
