#pragma once

#include "core/model/kernel_table.h"

namespace npulens {

/// What a column of a capture is called in KernelTable::recorded.
struct ColumnKey {
    QString key;
    /// The power of ten that takes its values to nanoseconds, if they are times.
    std::optional<int> timeScale;
};

/// "aic_mac_time_ns" for the title "aic_mac_time(us)", and "task_id" for "Task ID" and "taskId".
ColumnKey keyOfTitle(const QString& title);
/// For a database's counters, whose names have no unit.
ColumnKey keyOfCounter(const QString& name);

} // namespace npulens
