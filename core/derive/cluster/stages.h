#pragma once

#include "core/derive/cluster/cluster.h"
#include "core/derive/cluster/rank_grid.h"
#include "core/model/profile.h"

namespace npulens {

using RankSets = std::vector<std::set<std::int64_t>>;

/// From the job's `distributed_args`. Empty unless the sizes account for the whole job.
std::optional<RankGrid> declaredGrid(const Profile& profile);
/// The layout that the user gave or, without one, the layout that the job declares. A user's layout that contradicts
/// the job has been refused before this.
std::optional<RankGrid> gridOf(const Profile& profile);

/// Fills Cluster::places from its groups, from what the job declares, and from the user's sizes.
void placeRanks(const Profile& profile, Cluster& cluster);
/// The stages as the vendor's step table has them: from the groups whose role is "pp", and none without such groups.
RankSets stagesOfPipelineGroups(const Cluster& cluster);
/// The job's `distributed_args`; empty if no rank has them.
std::vector<std::pair<QString, QString>> parallelArguments(const Profile& profile);

} // namespace npulens
