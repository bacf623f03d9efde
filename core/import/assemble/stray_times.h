#pragma once

#include "core/import/assemble/launch_events.h"
#include "core/io/read_context.h"

// Profilers now and then stamp an event with 0 among epoch times, which would stretch every span over decades. These
// leave such events out, with a diagnostic that names the first.
namespace npulens {

/// The table is in start order.
void dropStrayKernels(KernelTable& kernels, const QString& file, ReadContext context);
/// `tasksAreKernels` means that there is no kernel table besides the tasks, so dropping a task lowers the totals.
void dropStrayEvents(LaunchEvents& events, bool tasksAreKernels, const QString& file, ReadContext context);

} // namespace npulens
