#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// "uneven-work": ranks that keep their stage waiting because they have more to do, on devices that are no slower.
void checkUnevenWork(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice);

} // namespace npulens
