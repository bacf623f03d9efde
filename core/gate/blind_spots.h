#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Something that a verdict could not see, and in which its answer may lie. No verdict with one is a pass, unless the
/// user allows that kind.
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

/// Those that one profile has by itself.
BlindSpots blindSpotsOf(const Profile& profile);
void allow(BlindSpots& spots, const AllowedSpots& allowed);
/// Whether one of them stands in the way of a pass.
bool blocksPass(const BlindSpots& spots);
Text describeBlindSpots(const BlindSpots& spots);
/// The error that ends a verdict which found no fault and is still no pass.
Diagnostic unseenError(const BlindSpots& spots, const Text& verdict);

} // namespace npulens
