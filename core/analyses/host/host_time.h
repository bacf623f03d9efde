#pragma once

#include "core/model/timeline.h"
#include "core/query/filter.h"
#include "core/result/table.h"

namespace npulens {

/// Host operators or CANN calls by name, by falling self time. A call counts in the step or range in which it starts.
/// Self time leaves out the calls within. One inside another of its name adds nothing to the totals.
Table hostCallTable(const Dataset& data, const Rank& rank, const RankTimeline& timeline, LaneKind kind,
                    const Filter& filter);

} // namespace npulens
