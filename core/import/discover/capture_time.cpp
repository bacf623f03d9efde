#include "core/import/discover/capture_time.h"

#include <algorithm>
#include <cstdlib>

namespace npulens {
namespace {

std::optional<Ns> clockDifference(std::optional<Ns> one, std::optional<Ns> other) {
    return one && other ? std::optional(*one - *other) : std::nullopt;
}

std::optional<Ns> universalTime(const CaptureTime& time) {
    return time.ended ? time.ended : time.measured;
}

} // namespace

void CaptureTime::include(const CaptureTime& other) {
    ended = std::max(ended, other.ended);
    measured = std::max(measured, other.measured);
    named = std::max(named, other.named);
}

std::optional<Ns> timeAfter(const CaptureTime& one, const CaptureTime& other) {
    for (const auto& difference : {clockDifference(one.ended, other.ended), clockDifference(one.named, other.named),
                                   clockDifference(universalTime(one), universalTime(other))})
        if (difference)
            return difference;
    return std::nullopt;
}

std::optional<Ns> timeBetween(const CaptureTime& one, const CaptureTime& other) {
    constexpr Ns widestZone = 14 * 3'600'000'000'000;
    const auto byName = clockDifference(one.named, other.named);
    if (const auto exact = clockDifference(universalTime(one), universalTime(other)))
        return std::max(std::abs(*exact), std::abs(byName.value_or(0)) - 2 * widestZone);
    if (byName)
        return std::abs(*byName);
    const auto mixed =
        one.named ? clockDifference(one.named, universalTime(other)) : clockDifference(universalTime(one), other.named);
    return mixed ? std::optional(std::max<Ns>(0, std::abs(*mixed) - widestZone)) : std::nullopt;
}

} // namespace npulens
