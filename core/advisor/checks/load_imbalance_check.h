#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// "load-imbalance": replicas that keep the others waiting because they have more to do, on devices that are no slower.
void checkLoadImbalance(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice);

} // namespace npulens
