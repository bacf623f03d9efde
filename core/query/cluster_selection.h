#pragma once

#include "core/derive/cluster/rank_times.h"
#include "core/query/filter.h"

namespace npulens {

/// Which communication to look at.
struct ClusterSelection {
    Steps steps;
    std::optional<std::size_t> group; ///< An index into Cluster::groups; all if empty.
    /// An operator, or a row of the matrix such as "allreduce-total"; all traffic if None.
    StringId name = StringId::None;

    bool operator==(const ClusterSelection&) const = default;
    bool hasGroup(std::size_t index) const { return !group || *group == index; }
};

/// The steps of a filter or, in a profile that was cut to a time range, those that the range touches.
Steps clusterSteps(const Profile& profile, const Filter& filter);
/// Whether there is anything to compare or any link to show.
bool isCluster(const Profile& profile);

/// "tp [0-7]"
Text groupLabel(const CommunicationGroup& group);
/// The rank, or "?3" for an unresolved position.
QString endLabel(LinkEnd end);
/// "3 → 11"
QString linkLabel(LinkEnd source, LinkEnd target);
std::set<std::int64_t> membersOf(const CommunicationGroup& group);

} // namespace npulens
