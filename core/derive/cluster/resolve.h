#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Joins the ranks' communication into groups, operators and links between global ranks, and places each rank in its
/// pipeline stage. `strings` is the profile's pool.
Cluster resolveCluster(const Profile& profile, StringPool& strings);

inline const Cluster& clusterOf(const Profile& profile) {
    return *profile.cluster;
}

} // namespace npulens
