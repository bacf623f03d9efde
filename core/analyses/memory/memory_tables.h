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

struct AliveBlocks {
    std::vector<const MemoryBlock*> blocks;
    std::int64_t unlisted = 0; ///< What is allocated besides them, since before the capture.
};

/// Those of `component`, or of its parts.
AliveBlocks blocksAlive(const Dataset& data, const MemoryUse& memory, Ns time, const ComponentMemory* component);

/// The blocks of one rank, with the stacks of the operators that allocated them.
class MemoryBlocks {
public:
    /// The rank must have memory records.
    MemoryBlocks(const Dataset& data, const Rank& rank);

    /// What is unlisted gets a row of its own.
    BlockTable grouped(const Text& title, const AliveBlocks& alive) const;
    /// Those allocated within `range`.
    BlockTable neverReleased(TimeRange range) const;

    /// The one that allocated it; null if it cannot be found.
    const HostEvent* operatorOf(const MemoryBlock& block) const;
    /// Null for an operator that the user's code or autograd called.
    const HostEvent* callerOf(const HostEvent* op) const { return op->isInsideAten ? m_operators.parent(op) : nullptr; }

private:
    StackId stackOf(const MemoryBlock& block) const;

    const Dataset& m_data;
    const MemoryUse& m_memory;
    SliceNest<HostEvent> m_operators;
    std::set<std::int64_t> m_threads;
};

/// What CANN's modules reserve: at most within `range`, and at `time`.
Table moduleMemoryTable(const MemoryUse& memory, TimeRange range, Ns time);

} // namespace npulens
