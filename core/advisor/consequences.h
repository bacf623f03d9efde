#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// One finding for one cause: a symptom whose saving mostly goes with the fix of other findings becomes evidence under
/// the largest of them.
void foldConsequences(const Profile& profile, const Steps& steps, const Rules& rules, std::vector<Finding>& findings);

} // namespace npulens
