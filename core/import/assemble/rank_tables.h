#pragma once

#include "core/import/assemble/capture_files.h"
#include "core/import/assemble/task_match.h"

namespace npulens {

/// Step times, calls and links.
void readStepsAndCommunication(CaptureFiles& files, Rank& rank);
/// Returns the format that gave the table, if any did.
std::optional<FileKind> readKernelTable(CaptureFiles& files, Rank& rank);
/// The last resort for a capture that has neither a kernel table nor a trace.
void readKernelsFromTaskList(CaptureFiles& files, Rank& rank);
/// The last resort: a table with a row per type.
void readKernelTotals(CaptureFiles& files, Rank& rank);
void readMemoryTables(CaptureFiles& files, Rank& rank);

/// Labels the kernels from their matching tasks. It adds no kernels, because a task list holds more than kernels.
void labelFromTasks(KernelTable& kernels, const TaskMatch& match, StringPool& strings);
/// Builds the kernel table from tasks. `untimed` counts the tasks that the file's reader has already left out.
void takeKernelsFrom(const std::vector<DeviceTask>& tasks, std::int64_t untimed, const QString& file, Rank& rank,
                     CaptureFiles& files);

} // namespace npulens
