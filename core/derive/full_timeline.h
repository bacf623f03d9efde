#pragma once

#include "core/base/progress.h"
#include "core/model/profile.h"
#include "core/model/timeline.h"

namespace npulens {

/// The recorded events of the rank with that index, with lanes for its phases and layers and with the roles of its
/// lanes. Throws Cancelled.
RankTimeline fullTimeline(const Profile& profile, std::uint32_t rank, Progress& progress);

} // namespace npulens
