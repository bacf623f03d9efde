#pragma once

#include "core/import/assemble/launch_events.h"
#include "core/import/trace/trace_reader.h"
#include "core/io/read_context.h"

namespace npulens {

/// The host side of a profiler database. `kernels` is the kernel table of the same file; its rows become the tasks.
LaunchEvents readDatabaseLaunches(const QString& path, const KernelTable& kernels, const TraceOptions& options,
                                  ReadContext context);

} // namespace npulens
