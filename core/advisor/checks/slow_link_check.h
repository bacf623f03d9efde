#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// "slow-link": links far slower than their peers. It looks at all ranks, whichever ranks the scope chooses.
void checkSlowLinks(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice);

} // namespace npulens
