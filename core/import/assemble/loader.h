#pragma once

#include "core/import/assemble/load_options.h"
#include "core/import/assemble/step_marks.h"
#include "core/import/discover/runs.h"

namespace npulens {

/// The run that the options choose, before any measurement of it is read.
struct ChosenRun {
    Run run;
    std::vector<RunSummary> runs; ///< All that were found, newest first.
    std::size_t index = 0;
    Diagnostics diagnostics;
};

/// `path` is no archive. Throws like loadProfile().
ChosenRun findRun(const QString& path, const LoadOptions& options, const Progress& progress);

/// The reading part of loadProfile(), which is what the rest of the program calls.
std::shared_ptr<Profile> readProfile(const QString& path, const LoadOptions& options, Progress& progress,
                                     const StepPlacer& placeInSteps, const std::function<void(ProfilePtr)>& onTables);

} // namespace npulens
