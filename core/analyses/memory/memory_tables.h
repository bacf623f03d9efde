#pragma once

#include "core/model/slice_nest.h"
#include "core/query/filter.h"
#include "core/result/table.h"

namespace npulens {

/// A table of memory blocks by operator and stack, by falling size.
struct BlockTable {
    Table table;
    std::vector<StackId> stacks; ///< By row.
};

/// The blocks of one rank, with the stacks of the operators that allocated them.
class MemoryBlocks {
public:
    /// The rank must have memory records.
    MemoryBlocks(const Dataset& data, const Rank& rank);

    /// Those of `component`, or its parts. What it holds besides them gets a row of its own.
    BlockTable aliveAt(Ns time, const ComponentMemory* component) const;
    /// Those allocated within `range`.
    BlockTable neverReleased(TimeRange range) const;

private:
    BlockTable grouped(const Text& title, const std::vector<const MemoryBlock*>& blocks, std::int64_t unlisted) const;
    StackId stackOf(const MemoryBlock& block) const;

    const Dataset& m_data;
    const MemoryUse& m_memory;
    SliceNest<HostEvent> m_operators;
    std::set<std::int64_t> m_threads;
};

/// What CANN's modules reserve: at most within `range`, and at `time`.
Table moduleMemoryTable(const MemoryUse& memory, TimeRange range, Ns time);

} // namespace npulens
