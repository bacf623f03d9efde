#pragma once

#include "core/gate/standard.h"

#include <span>

namespace npulens {

/// How much of the difference between the means of a time may be chance, given that time in each step of the baseline
/// and of the candidate. Empty if there is one step on each side, which shows no spread.
std::optional<double> stepNoise(std::span<const double> before, std::span<const double> after,
                                const StepLimits& limits);

double meanOfSteps(std::span<const double> times);

} // namespace npulens
