#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// Replaces each finding's upper bound by the gain in step time that the replay gives for its edit, and sets its
/// severity by that. A finding keeps its bound where the capture does not allow a replay of its edit.
void replaySavings(const Profile& profile, const Steps& steps, const Rules& rules, Progress& progress,
                   std::vector<Finding>& findings);

} // namespace npulens
