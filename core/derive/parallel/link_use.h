#pragma once

#include "core/derive/steps/call_steps.h"

namespace npulens {

/// What one rank moved for one role over one transport in one step, in calls that are large enough to show its speed.
struct LinkUse {
    std::uint32_t role = 0; ///< An index into Traffic::roles.
    StringId transport = StringId::None;
    std::int32_t step = noId;
    std::int64_t calls = 0;
    double megabytes = 0;
    double milliseconds = 0;
    double possibleMegabytes = 0; ///< What its links could move in that time. 0 if their rate is unknown.
};

/// In the order of Profile::ranks.
const std::vector<std::vector<LinkUse>>& linkUseOf(const Profile& profile);

} // namespace npulens
