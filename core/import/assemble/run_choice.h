#pragma once

#include "core/import/assemble/load_options.h"
#include "core/import/discover/runs.h"

namespace npulens {

std::int64_t rankIdOf(const Run& run, std::size_t index);

/// Each run is named after the folder that holds all of it. If other runs share that folder, the run is named after its
/// first capture.
std::vector<RunSummary> summariseRuns(const std::vector<Run>& runs, const QString& root);
/// Lists the first few runs, with their numbers.
Text listOfRuns(const std::vector<RunSummary>& runs);

/// The index of the run that the options ask for. Throws UsageError, which names `path`.
std::size_t chooseRun(const std::vector<RunSummary>& runs, const LoadOptions& options, const QString& path);

/// A value for --run that keeps selecting this run when others arrive: its identity and, if a copy has the same
/// identity, its folder.
QString runSelector(const std::vector<RunSummary>& runs, std::size_t index);
inline QString runSelector(const Profile& profile) {
    return profile.run < profile.runs.size() ? runSelector(profile.runs, profile.run) : QString();
}
/// The run with that selector, if it is there.
std::optional<std::size_t> findRun(const std::vector<RunSummary>& runs, const QString& selector);
/// Chooses the profile's run again: by its identity or, if its files were written anew, by its folder.
RunChooser sameRunAs(const Profile& profile);

} // namespace npulens
