#pragma once

#include "core/model/profile.h"

namespace npulens {

/// One rank's part in a collective that the capture did not record, and that shows only as an idle gap.
struct HiddenWait {
    Ns gapEnd = 0; ///< On the rank's own clock.
    std::int32_t meeting = 0;
    /// On the aligned clock. Empty if the rank came to the meeting, but its gap has another end.
    std::optional<Ns> lastArrival;
};

struct HiddenWaits {
    std::vector<std::vector<HiddenWait>> ofRank; ///< Each by the gap's end.
    std::int32_t count = 0;
};

/// Finds idle gaps that begin far apart but end together across a group, which is how an unrecorded collective looks.
/// Their meetings are numbered from `firstMeeting`.
HiddenWaits findHiddenWaits(const Profile& profile, std::int32_t firstMeeting);

} // namespace npulens
