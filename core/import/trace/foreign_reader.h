#pragma once

#include "core/import/trace/trace_reader.h"

namespace npulens {

/// Reads another program's Chrome trace, which fills only the tracks, flows and counters of LaunchEvents::lanes. One
/// that begins before the time 0 is moved to begin there.
LaunchEvents readForeignTrace(const QStringList& paths, const TraceOptions& options, ReadContext context);

} // namespace npulens
