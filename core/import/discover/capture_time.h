#pragma once

#include "core/model/kernel_table.h"

#include <optional>

namespace npulens {

/// Captures that lie this far apart belong to different runs. The clocks of a job's hosts differ by less.
inline constexpr Ns gapBetweenRuns = 3'600'000'000'000;

/// When a capture was made, according to each available source.
struct CaptureTime {
    std::optional<Ns> ended;    ///< As the profiler recorded it.
    std::optional<Ns> measured; ///< Of its first kernel or event.
    std::optional<Ns> named;    ///< Its start, from its name, in a time zone that nothing records.

    /// Keeps the later reading of each clock.
    void include(const CaptureTime& other);
};

/// How much later `one` is than `other`, by a clock that both have.
std::optional<Ns> timeAfter(const CaptureTime& one, const CaptureTime& other);
/// How far apart two captures are known to be, allowing for time zones.
std::optional<Ns> timeBetween(const CaptureTime& one, const CaptureTime& other);

} // namespace npulens
