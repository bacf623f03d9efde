#pragma once

#include "core/result/finding.h"

namespace npulens {

/// The steps in which these occurrences lie. Empty for a capture without steps.
std::set<std::int64_t> stepsOfOccurrences(const Profile& profile, const std::vector<RankPart>& parts);

} // namespace npulens
