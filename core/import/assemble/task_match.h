#pragma once

#include "core/import/assemble/launch_events.h"

#include <vector>

namespace npulens {

struct TaskMatch {
    std::vector<const DeviceTask*> taskOfKernel; ///< Null where a kernel has none.
    qsizetype matched = 0;
    Ns clockOffset = 0; ///< How far the tasks' clock is ahead of the table's.
};

/// Finds each row of a kernel table among the tasks of another file of the same capture, by name and time. Task ids
/// play no part: they count per stream and wrap.
TaskMatch matchTasks(const KernelTable& kernels, const std::vector<DeviceTask>& tasks);

} // namespace npulens
