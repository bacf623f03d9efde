#pragma once

#include "core/model/memory_snapshot.h"

namespace npulens {

/// Bytes of some segments.
struct PoolUse {
    std::int64_t segments = 0;
    std::int64_t reserved = 0;
    std::int64_t requested = 0;
    std::int64_t free = 0;
    std::int64_t largestFree = 0;
    /// Free, but in a segment that holds a block too.
    std::int64_t stranded = 0;

    void add(const PoolUse& more);
    /// The part of what is free that lies outside its largest piece.
    std::optional<double> fragmentation() const;
};

struct PoolSegment {
    /// A block, or the free memory between two.
    struct Piece {
        const PoolBlock* block = nullptr;
        std::int64_t size = 0;
    };

    PoolRange range; ///< Its use is never unknown.
    std::vector<Piece> pieces;
    PoolUse use;
};

/// A pool at one moment. It points into the history.
struct PoolState {
    PoolState(const PoolHistory& pool, Moment moment);

    const PoolHistory& history;
    Moment at;
    std::vector<const PoolBlock*> blocks; ///< By address, like the segments.
    std::vector<PoolSegment> segments;
    PoolUse use;
    /// The size of the blocks that the program has let go of, and another stream still holds.
    std::int64_t pending = 0;
    bool areSizesKnown = true;

    /// Null unless this is the moment of one.
    const OutOfMemory* failure() const;
};

} // namespace npulens
