#pragma once

#include "core/analyses/memory/block_owners.h"
#include "core/analyses/memory/pool_state.h"
#include "core/result/picture.h"

namespace npulens {

struct PoolPicture {
    std::shared_ptr<const Picture> picture;
    std::vector<Moment> moments; ///< By box, if each stands for one.
};

/// Memory over time by line, the blocks over time at their places, and the segments at the state's moment. A line has
/// one colour in all three. Without a history there is only the last.
std::vector<PoolPicture> poolPictures(const PoolState& state, const BlockOwners& owners);

} // namespace npulens
