#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Data that a gate could not see, and that might change its verdict. A gate with a blind spot does not pass, unless
/// the user allows that kind.
struct BlindSpot {
    enum Kind : std::uint8_t { Partial, Unparsed, MissingRanks, Unmatched, MissingBaseline, UnknownDevice };

    Kind kind = Partial;
    Text reason;
    bool isAllowed = false;
};
using BlindSpots = std::vector<BlindSpot>;
using AllowedSpots = std::set<BlindSpot::Kind>;

/// As --allow and JSON name them, in the order of BlindSpot::Kind.
inline const QStringList blindSpotNames{"partial",   "unparsed",         "missing-ranks",
                                        "unmatched", "missing-baseline", "unknown-device"};

/// The blind spots that a profile has on its own, without any comparison.
BlindSpots blindSpotsOf(const Profile& profile);
void allow(BlindSpots& spots, const AllowedSpots& allowed);
/// Whether one of them stands in the way of a pass.
bool blocksPass(const BlindSpots& spots);
Text describeBlindSpots(const BlindSpots& spots);
/// The error for a verdict in which no check failed, but blind spots prevent a pass.
Diagnostic unseenError(const BlindSpots& spots, const Text& verdict);

} // namespace npulens
