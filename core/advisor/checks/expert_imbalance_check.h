#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// "expert-imbalance": ranks whose experts get more tokens than the others of their group, which waits for them.
void checkExpertImbalance(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice);

} // namespace npulens
