#pragma once

#include "core/analyses/memory/block_owners.h"
#include "core/analyses/memory/memory_tables.h"
#include "core/analyses/memory/pool_state.h"

namespace npulens {

struct PoolTable {
    QString name; ///< As in JSON.
    BlockTable content;
};

Column segmentCountColumn();

/// Of one device at one moment. Every state has the same tables, in the same order.
std::vector<PoolTable> poolTables(const PoolState& state, const BlockOwners& owners);

} // namespace npulens
