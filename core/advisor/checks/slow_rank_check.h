#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// "slow-rank": stragglers, whose own device or host keeps the others waiting. It looks at all ranks, whichever ranks
/// the scope chooses.
void checkSlowRanks(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice);

/// The severity of a delay of `cost` that `rank` causes.
Severity severityOfDelay(const RankComparison& rank, Ns cost, const Rules& rules);

} // namespace npulens
