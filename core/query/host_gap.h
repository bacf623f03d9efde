#pragma once

#include "core/model/timeline.h"
#include "core/query/filter.h"

namespace npulens {

/// Whether the profiler's own settings say that it recorded no Python stacks.
bool hadStacksOff(const Rank& rank);
/// Why a rank has no host operators (LaneKind::Operators) or no runtime calls (LaneKind::Cann), and what would give it
/// some. It asks for a new capture only where the settings of this one did not record them.
Text whyNoHostCalls(const Rank& rank, LaneKind kind);
/// For the first rank of the filter.
Text whyNoHostCalls(const Profile& profile, const Filter& filter, LaneKind kind);

} // namespace npulens
