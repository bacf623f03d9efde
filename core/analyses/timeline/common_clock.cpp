#include "core/analyses/timeline/common_clock.h"

#include "core/base/format.h"
#include "core/derive/replay/meetings.h"
#include "core/query/time_cut.h"

#include <algorithm>

namespace npulens {

ClockShifts estimatedShifts(const Profile& profile) {
    ClockShifts shifts;
    for (std::size_t index = 0; index < profile.ranks.size(); ++index)
        if (const Ns shift = meetingsOf(profile).shifts[index]; shift != 0)
            shifts[profile.ranks[index].id] = shift;
    return shifts;
}

Text describeEstimatedClock(const Profile& profile, const std::set<std::int64_t>& ranks) {
    const Meetings& meetings = meetingsOf(profile);
    const auto isShared = [&meetings](const Exchange& own) { return meetings.all[own.meeting].memberCount > 1; };
    std::set<std::int64_t> apart;
    for (std::size_t index = 0; index < profile.ranks.size(); ++index)
        if (ranks.contains(profile.ranks[index].id) && meetings.shifts[index] == 0 &&
            std::ranges::none_of(meetings.ofRank[index], isShared))
            apart.insert(profile.ranks[index].id);
    return Text::sentences(
        {apart == ranks
             ? Text()
             : Text::tr("The ranks' clocks are aligned, with offsets estimated from when their communication ends."),
         apart.empty() ? Text()
                       : Text::tr("These ranks share no communication with others, and keep their own clocks: %1.")
                             .arg(formatRanges(apart))});
}

Ns rulerOrigin(const Profile& profile, TimeRange extent) {
    const Ns origin = originOf(profile);
    return origin != 0 ? origin : extent.start;
}

} // namespace npulens
