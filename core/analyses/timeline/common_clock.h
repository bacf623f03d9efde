#pragma once

#include "core/model/profile.h"

namespace npulens {

/// By rank: what is added to its times. A rank that is not listed keeps its own.
using ClockShifts = std::map<std::int64_t, Ns>;

inline Ns shiftOf(const ClockShifts& shifts, std::int64_t rank) {
    const auto shift = shifts.find(rank);
    return shift != shifts.end() ? shift->second : 0;
}

/// Those of the replay. Empty if they move no rank.
ClockShifts estimatedShifts(const Profile& profile);
/// Says that these ranks are on the estimated clock, and which of them no communication ties to it.
Text describeEstimatedClock(const Profile& profile, const std::set<std::int64_t>& ranks);

/// What the ruler counts from. `extent` is that of the events, for a trace that has no kernels.
Ns rulerOrigin(const Profile& profile, TimeRange extent);

} // namespace npulens
