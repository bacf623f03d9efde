#pragma once

#include "core/derive/cluster/cluster.h"
#include "core/model/profile.h"

namespace npulens {

/// The ranks' communication, joined into groups, operators and links between global ranks, and each rank's pipeline
/// stage. It is that of the whole job, also for a profile that was cut to a time range.
const Cluster& clusterOf(const Profile& profile);

} // namespace npulens
