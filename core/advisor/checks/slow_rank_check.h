#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// "slow-rank": ranks whose own work or host keeps the others waiting. It looks at all ranks, whatever the scope's.
void checkSlowRanks(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice);

/// Of a delay of `cost` that `rank` causes.
Severity severityOfDelay(const RankComparison& rank, Ns cost, const Rules& rules);

} // namespace npulens
