#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// "aicpu-operator": operators that fell back to the device's CPU.
void checkAiCpuOperators(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice);

} // namespace npulens
