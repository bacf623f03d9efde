#pragma once

#include "core/query/pass_choice.h"

namespace npulens {

/// Why the device idles before a pass or within it.
enum class GapReason : std::uint8_t {
    Sampling,
    Scheduling, ///< With preparing the inputs.
    GraphUpdate,
    GraphLaunch,
    BetweenPieces,
    Eager,
    Device,  ///< The next kernel was launched already.
    Unknown, ///< Among the layers, where the capture shows neither the host nor graphs.
};
inline constexpr std::size_t gapReasonCount = 8;

using GapTimes = std::array<Ns, gapReasonCount>;

/// They add up to a pass's idle time before and inside.
struct PassGaps {
    GapTimes before{};
    GapTimes inside{};
};

/// By pass, of the rank with that index in the whole job.
const std::vector<PassGaps>& passGapsOf(const Profile& profile, std::uint32_t rank);

QString gapReasonKey(GapReason reason);
Text gapReasonTitle(GapReason reason);
/// What shortens such gaps.
Text gapRemedy(GapReason reason);
/// 0xRRGGBB
std::uint32_t gapReasonColour(GapReason reason);

} // namespace npulens
