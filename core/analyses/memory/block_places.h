#pragma once

#include "core/analyses/memory/memory_tables.h"
#include "core/derive/structure/structure.h"

namespace npulens {

/// Where in the model a rank's blocks were allocated: where the kernel belongs that their operator launched.
class BlockPlaces {
public:
    BlockPlaces(const Dataset& data, const Rank& rank, const MemoryBlocks& blocks);

    /// By phase, and by module and phase. Each adds up to all that is alive.
    std::array<Table, 2> split(const AliveBlocks& alive) const;

private:
    /// Times on the host, each with a row of the whole profile, in order.
    using Launches = std::vector<std::pair<Ns, std::uint32_t>>;

    KernelPlace placeOf(const MemoryBlock& block) const;

    const Dataset& m_data;
    const MemoryBlocks& m_blocks;
    const RankStructure* m_structure = nullptr;
    Launches m_calls;
    Launches m_launches;
};

} // namespace npulens
