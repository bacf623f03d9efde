#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// "slow-link": links far slower than their like. It looks at all ranks, whatever the scope's.
void checkSlowLinks(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice);

} // namespace npulens
