#pragma once

#include "core/import/assemble/load_options.h"
#include "core/import/assemble/step_marks.h"

namespace npulens {

/// The reading part of loadProfile(), which is what the rest of the program calls.
std::shared_ptr<Profile> readProfile(const QString& path, const LoadOptions& options, Progress& progress,
                                     const StepPlacer& placeInSteps, const std::function<void(ProfilePtr)>& onTables);

} // namespace npulens
