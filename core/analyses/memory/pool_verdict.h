#pragma once

#include "core/analyses/memory/block_owners.h"
#include "core/analyses/memory/pool_state.h"

namespace npulens {

/// In paragraphs: what happened on the device called `where`, why, what to change, and what the snapshot cannot tell.
std::vector<Text> poolVerdict(const PoolState& state, const BlockOwners& owners, AllocatorMaker maker,
                              const Text& where);

} // namespace npulens
