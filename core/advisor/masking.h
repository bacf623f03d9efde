#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// Two causes on different ranks can hide each other, so that either fix alone gains little. Each such finding gets the
/// severity of what it would gain once the others are fixed, and its summary says so.
void weighMaskedFindings(const Profile& profile, const Steps& steps, const Rules& rules,
                         std::vector<Finding>& findings);

} // namespace npulens
