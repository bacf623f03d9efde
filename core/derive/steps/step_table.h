#pragma once

#include "core/import/assemble/step_marks.h"

namespace npulens {

/// The step whose window holds `time`; noId outside every one. The windows are in start order.
std::int32_t stepAt(const std::vector<StepWindow>& windows, Ns time);

void placeHostEvents(Activity& activity, const std::vector<StepWindow>& windows);

/// Replaces a rank's step times with those that its kernels show.
void timeStepsByKernels(Rank& rank, const StringPool& strings);

/// Chooses a rank's one table of step windows: the marker's if it has any, else the profiler's. Its kernels, host
/// events and step times then follow that table. Communication follows the kernels; see placeCallsInSteps().
void placeInSteps(Rank& rank, const StepMarks& marks, const StringPool& strings, Diagnostics& diagnostics);

} // namespace npulens
