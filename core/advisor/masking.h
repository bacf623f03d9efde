#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// Two causes on different ranks hide each other: either fix alone gains nothing. Such findings get the severity of
/// what they gain once the others are fixed, and say so.
void weighMaskedFindings(const Profile& profile, const Steps& steps, const Rules& rules,
                         std::vector<Finding>& findings);

} // namespace npulens
