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

/// `path` must not be an archive. Throws the same errors as loadProfile().
ChosenRun findRun(const QString& path, const LoadOptions& options, const Progress& progress);

/// The part of loadProfile() that reads files. The rest of the program should call loadProfile().
std::shared_ptr<Profile> readProfile(const QString& path, const LoadOptions& options, Progress& progress,
                                     const StepPlacer& placeInSteps, const std::function<void(ProfilePtr)>& onTables);

} // namespace npulens
