#pragma once

#include "core/import/assemble/load_options.h"
#include "core/import/assemble/step_marks.h"

namespace npulens {

/// Gives replayed kernels the operators, shapes and stacks that LoadOptions::graphCapture shows for them, and reports
/// how many got them. Nobody else may hold the profile yet. Throws Error if that capture records no graph.
void takeFromGraphCapture(Profile& profile, const LoadOptions& options, Progress& progress,
                          const StepPlacer& placeInSteps);

} // namespace npulens
