#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Ranks that share out the experts of their layers and exchange tokens.
struct ExpertGroup {
    std::vector<std::int64_t> members; ///< Ascending, with those that are not in the profile.
    std::vector<std::uint32_t> ranks;  ///< Indices into Profile::ranks.
};

/// Sorted by each group's first rank. Empty for a job without expert parallelism.
const std::vector<ExpertGroup>& expertGroupsOf(const Profile& profile);

} // namespace npulens
