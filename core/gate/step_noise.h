#pragma once

#include "core/gate/standard.h"

#include <span>

namespace npulens {

/// How far the two sides' means may differ by chance, given a time in each step of the baseline and of the candidate.
/// Empty if each side has only one step, since that shows no spread.
std::optional<double> stepNoise(std::span<const double> before, std::span<const double> after,
                                const StepLimits& limits);

double meanOfSteps(std::span<const double> times);

} // namespace npulens
