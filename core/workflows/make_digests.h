#pragma once

#include "core/import/assemble/load_options.h"
#include "core/import/digest/digest_folder.h"
#include "core/result/result.h"

namespace npulens {

struct DigestOrder {
    QString path;
    QString folder;
    LoadOptions load;
    Shard shard;
    /// The task sees only its own node's captures, and so takes them all.
    bool isNodeLocal = false;
    /// planDigests() has written the index, which spares each task the search through all ranks.
    bool isPlanned = false;
};

/// Writes only the index, and gives the number of ranks. Throws like makeDigests().
std::int64_t planDigests(const DigestOrder& order, Progress& progress);

/// Digests the shard's ranks that have no sound and current digest. The result is partial if a capture lost data, and
/// lists each rank. Throws Error and Cancelled.
Result makeDigests(const DigestOrder& order, Progress& progress);

/// Whether every digest that the folder's indexes list is there, whole and current, and of a capture that had lost
/// nothing; the result is partial if not.
Result checkDigests(const QString& folder, Progress& progress);

} // namespace npulens
