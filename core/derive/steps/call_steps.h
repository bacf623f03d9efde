#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Steps of a profile. Empty for all.
using Steps = std::set<std::int64_t>;

inline bool includes(const Steps& steps, std::int64_t step) {
    return steps.empty() || steps.contains(step);
}

/// The row of each of a rank's calls in its kernel table; noId where it has none.
std::vector<qsizetype> kernelRowsOfCalls(const Rank& rank);

/// If the steps come from a marker, gives each communication call the step of its kernel row or, without a row, the
/// step in which it started. On a rank without the marker, a call takes the step that its operator has on the other
/// ranks.
void placeCallsInSteps(Profile& profile);

/// The profiler records link matrices only by its own steps. Returns the profiler's steps that `steps` touch.
Steps linkSteps(const Profile& profile, const Steps& steps);
/// How many of the profile's steps lie in these steps of the profiler. At least one.
std::int64_t countStepsWithin(const Profile& profile, const std::set<std::int32_t>& profilerSteps);
/// How many steps a sum over the communication of `steps` covers. At least one.
std::int64_t countCallSteps(const Profile& profile, const Steps& steps);

} // namespace npulens
