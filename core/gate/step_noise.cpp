#include "core/gate/step_noise.h"

#include <cmath>
#include <numeric>

namespace npulens {
namespace {

std::optional<double> varianceOfSteps(std::span<const double> times) {
    if (times.size() < 2)
        return std::nullopt;
    const double mean = meanOfSteps(times);
    double squares = 0;
    for (const double time : times)
        squares += std::pow(time - mean, 2);
    return squares / static_cast<double>(times.size() - 1);
}

} // namespace

double meanOfSteps(std::span<const double> times) {
    return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
}

std::optional<double> stepNoise(std::span<const double> before, std::span<const double> after,
                                const StepLimits& limits) {
    const std::array counts{static_cast<double>(before.size()), static_cast<double>(after.size())};
    const double freedom = counts[0] + counts[1] - 2;
    if (freedom < 1)
        return std::nullopt;
    // A candidate must not earn its allowance by the very pauses that make it slow.
    constexpr double mostGrowth = 9;
    const double mean = meanOfSteps(before);
    const auto ofBefore = varianceOfSteps(before);
    const double usual = ofBefore.value_or(std::pow(limits.unknownSpread * mean / limits.spreadErrors, 2));
    const double ofAfter = std::min(varianceOfSteps(after).value_or(usual), usual * mostGrowth);
    const double error = std::sqrt(ofBefore.value_or(ofAfter) / counts[0] + ofAfter / counts[1]);
    // Few steps understate their spread. This follows Student's t closely enough.
    return std::min(limits.spreadErrors * (1 + 3 / freedom) * error, limits.spreadShare * mean);
}

} // namespace npulens
