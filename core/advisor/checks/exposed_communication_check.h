#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// "exposed-communication": data that moves while nothing computes, although there is compute to hide it under.
void checkExposedCommunication(const Dataset& data, const Filter& scope, const AdviceSettings& settings,
                               Advice& advice);

} // namespace npulens
