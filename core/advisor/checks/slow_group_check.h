#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// "slow-parallel-group": the groups in which a rank that is slow by itself keeps the others waiting.
void checkSlowGroups(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice);

} // namespace npulens
