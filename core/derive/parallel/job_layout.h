#pragma once

#include "core/derive/cluster/rank_grid.h"
#include "core/model/profile.h"

namespace npulens {

/// Where each rank stands in the job's parallel dimensions.
struct JobLayout {
    enum class Origin : std::uint8_t {
        Unknown,
        Metadata, ///< The job's `distributed_args`, or the indices of a cluster summary.
        Groups,   ///< The groups that the job declares.
        Traffic,  ///< Groups whose role was inferred.
        User,
    };

    Origin origin = Origin::Unknown;
    PerDimension sizes{{1, 1, 1, 1, 1}}; ///< noId where it is not known.
    std::vector<PerDimension> indices;   ///< In the order of Profile::ranks; noId where it is not known.
};

const JobLayout& layoutOf(const Profile& profile);

} // namespace npulens
