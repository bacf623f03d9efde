#pragma once

#include "core/io/read_context.h"
#include "core/model/profile.h"
#include "core/model/timeline.h"

namespace npulens {

using SlicesOfLanes = std::map<LaneKey, std::vector<Slice>>;

/// Reads the trace or database of a rank of a complete profile again, for all its events. If that fails, the timeline
/// holds what the tables give, and says why. It gets `more` lanes besides. Throws Cancelled.
RankTimeline loadTimeline(const Profile& profile, const Rank& rank, Progress& progress, SlicesOfLanes more = {});

} // namespace npulens
