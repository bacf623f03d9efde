#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace npulens {

// The medians differ on purpose, and only for an even number of values. None takes an empty list.

/// The greater of the middle two, so a value that was really recorded: a usual step, call or clock offset. It reorders
/// the values.
template <typename Values>
auto upperMedian(Values&& values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// The lesser of the middle two, for a usual time where one of two may be a warm-up. It reorders the values.
template <typename Values>
auto lowerMedian(Values&& values) {
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// The lesser of the middle two among all values but `own`, for judging one against its peers where more is worse. It
/// holds while up to half of them are at fault. Needs two values.
inline double lowerMedianBeside(const std::vector<double>& sorted, double own) {
    const std::size_t middle = (sorted.size() - 2) / 2;
    return sorted[own > sorted[middle] ? middle : middle + 1];
}

/// Between the neighbouring values, and rounded, so that the numbers in tables agree with NumPy's. The 50th is a
/// median too. `nthSmallest` counts from 0, and is asked for the lower neighbour first.
template <typename Nth>
std::int64_t interpolatedPercentile(std::int64_t count, std::int64_t percent, const Nth& nthSmallest) {
    const std::int64_t hundredths = (count - 1) * percent;
    const std::int64_t lower = nthSmallest(hundredths / 100);
    if (hundredths % 100 == 0)
        return lower;
    return lower + ((nthSmallest(hundredths / 100 + 1) - lower) * (hundredths % 100) + 50) / 100;
}

/// Of values in any order, which it changes.
inline std::int64_t interpolatedPercentile(std::vector<std::int64_t>& values, std::int64_t percent) {
    return interpolatedPercentile(std::ssize(values), percent, [&values, percent](std::int64_t place) {
        const auto nth = values.begin() + place;
        // Once the lower neighbour is in place, the upper one is the least of the rest.
        if (place * 100 > (std::ssize(values) - 1) * percent)
            return *std::min_element(nth, values.end());
        std::ranges::nth_element(values, nth);
        return *nth;
    });
}

} // namespace npulens
