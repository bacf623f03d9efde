#pragma once

#include "core/base/diagnostic.h"
#include "core/import/assemble/launch_events.h"
#include "core/import/assemble/task_match.h"

namespace npulens {

// A profiler whose buffers overflow drops kernels or their times without a word, and the job then looks faster.

/// Removes the kernels whose time was not recorded, and reports them. `known` counts those that a reader already
/// dropped.
void dropUntimedKernels(KernelTable& kernels, std::int64_t known, const QString& file, Diagnostics& diagnostics);

/// Reports the launches whose kernel neither the trace nor the table holds.
void reportLaunchesWithoutKernels(const LaunchEvents& events, const TaskMatch& match, const StringPool& strings,
                                  const QString& file, Diagnostics& diagnostics);

} // namespace npulens
