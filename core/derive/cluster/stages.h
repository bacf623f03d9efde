#pragma once

#include "core/derive/cluster/cluster.h"
#include "core/model/profile.h"

namespace npulens {

using RankSets = std::vector<std::set<std::int64_t>>;

/// Fills Cluster::places from its groups and from what the job declares.
void placeRanks(const Profile& profile, Cluster& cluster);
/// The stages as the vendor's step table has them: from the groups whose role is "pp", and none without such groups.
RankSets stagesOfPipelineGroups(const Cluster& cluster);
/// The job's `distributed_args`; empty if no rank has them.
std::vector<std::pair<QString, QString>> parallelArguments(const Profile& profile);

} // namespace npulens
