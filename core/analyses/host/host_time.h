#pragma once

#include "core/model/timeline.h"
#include "core/query/filter.h"
#include "core/result/table.h"

namespace npulens {

/// The host time that a filter's steps or range cover on a rank; empty if it chooses neither.
std::optional<Coverage> hostScope(const Rank& rank, const Filter& filter);

/// Host operators or CANN calls by name, by falling self time. A call counts in the step or range in which it starts.
/// Self time leaves out the calls within. One inside another of its name adds nothing to the totals.
Table hostCallTable(const Dataset& data, const Rank& rank, const RankTimeline& timeline, LaneKind kind,
                    const Filter& filter);

/// What the host's threads spent most of a stretch on: outermost operators and CANN calls, and innermost functions.
Table hostActivityTable(const Dataset& data, const RankTimeline& timeline, TimeRange stretch);

} // namespace npulens
