#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace npulens {

// These medians differ on purpose, and only for an even number of values. None of them accepts an empty list.

/// Returns the greater of the two middle values, so the result is a value that was really recorded, such as a typical
/// step, call or clock offset. Reorders the values.
template <typename Values>
auto upperMedian(Values&& values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// Returns the lesser of the two middle values. Use it for a typical time when one of two values may be a warm-up.
/// Reorders the values.
template <typename Values>
auto lowerMedian(Values&& values) {
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// The lower median of all values except `own`, for judging a value against its peers when more is worse. The result is
/// a healthy value as long as at most half of the peers are at fault. Needs at least two values.
inline double lowerMedianBeside(const std::vector<double>& sorted, double own) {
    const std::size_t middle = (sorted.size() - 2) / 2;
    return sorted[own > sorted[middle] ? middle : middle + 1];
}

/// Interpolates between the two neighbouring values and rounds, so that tables agree with NumPy. `nthSmallest` counts
/// from 0, and is asked for the lower neighbour first.
template <typename Nth>
std::int64_t interpolatedPercentile(std::int64_t count, std::int64_t percent, const Nth& nthSmallest) {
    const std::int64_t hundredths = (count - 1) * percent;
    const std::int64_t lower = nthSmallest(hundredths / 100);
    if (hundredths % 100 == 0)
        return lower;
    return lower + ((nthSmallest(hundredths / 100 + 1) - lower) * (hundredths % 100) + 50) / 100;
}

/// Takes the values in any order, and reorders them.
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
