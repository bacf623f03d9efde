#pragma once

#include "core/import/assemble/launch_events.h"
#include "core/io/read_context.h"

#include <QStringList>

#include <set>

namespace npulens {

struct TraceOptions {
    QString stepMarker;
    /// The result is the same at any size.
    qint64 chunkBytes = 256 << 10;
    Ns baseTime = 0;        ///< The reader sets it for its parsers.
    bool withLanes = false; ///< Also fills LaunchEvents::lanes, and names the queue's slices.
    QString rankLabel{};    ///< Chooses one rank of a merged trace.
    /// The pairs of process and thread whose thread id also occurs in another process. The reader sets this for its
    /// parsers.
    std::set<std::pair<std::int64_t, std::int64_t>> ambiguousThreads{};
    bool namesLaunches = false; ///< Also fills LaunchEvents::namedLaunches.
};

/// Reads the slices of one trace_view.json or msprof_*.json, in chunks on all cores. Keeps every whole event of a
/// damaged file, with a diagnostic. Throws Error if there is none.
LaunchEvents readTrace(const QStringList& paths, const TraceOptions& options, ReadContext context);

} // namespace npulens
