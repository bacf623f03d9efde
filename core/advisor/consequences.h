#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// Leaves one finding for each cause. If fixing other findings would remove most of a finding's saving, that finding is
/// only their symptom, and becomes evidence under the cause that explains most of it.
void foldConsequences(const Profile& profile, const Steps& steps, const Rules& rules, std::vector<Finding>& findings);

} // namespace npulens
