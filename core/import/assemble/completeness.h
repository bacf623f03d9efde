#pragma once

#include "core/import/assemble/launch_events.h"
#include "core/import/assemble/task_match.h"
#include "core/model/memory_use.h"
#include "core/model/profile.h"

// A table that was cut at a line end looks whole. Only the capture's other files can show what it lacks.
namespace npulens {

Diagnostic incompleteTable(const QString& file, const Text& evidence);

/// Each of these returns the evidence that a table is incomplete, or an empty text.
Text kernelsMissingAfterEnd(const KernelTable& kernels, const std::vector<DeviceTask>& tasks, const TaskMatch& match);
Text stepsWithoutKernels(const KernelTable& kernels, const std::vector<StepTime>& times);
Text levelsMissingAfterEnd(const MemoryUse& memory);

/// The steps that have kernels and no times.
std::set<std::int64_t> stepsWithoutTimes(const KernelTable& kernels, const std::vector<StepTime>& times);

} // namespace npulens
