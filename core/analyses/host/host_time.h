#pragma once

#include "core/model/timeline.h"
#include "core/query/filter.h"
#include "core/result/duration_spread.h"
#include "core/result/table.h"

namespace npulens {

/// All calls of one name. Self time leaves out the calls within. One inside another of its name adds nothing to the
/// totals.
struct HostCall {
    QString name;
    Ns self = 0;
    Ns total = 0;
    Ns deviceSelf = 0;
    Ns deviceTotal = 0;
    double share = 0; ///< Of the self time of all calls.
    DurationSpread durations;
};

/// Host operators or CANN calls, by falling self time. A call counts in the step or range in which it starts.
std::vector<HostCall> hostCallsOf(const Dataset& data, const Rank& rank, const RankTimeline& timeline, LaneKind kind,
                                  const Filter& filter);
Table hostCallTable(std::span<const HostCall> calls, const Rank& rank, LaneKind kind);
/// "CANN calls", or "Runtime calls" for a GPU's trace.
Text runtimeCallsTitle(const Profile& profile);

inline Table hostCallTable(const Dataset& data, const Rank& rank, const RankTimeline& timeline, LaneKind kind,
                           const Filter& filter) {
    return hostCallTable(hostCallsOf(data, rank, timeline, kind, filter), rank, kind);
}

} // namespace npulens
