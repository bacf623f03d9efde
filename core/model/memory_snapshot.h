#pragma once

#include "core/model/profile.h"

#include <limits>

// What a snapshot of PyTorch's caching allocator tells. It takes segments from the device, and cuts blocks from them.
namespace npulens {

/// A point in a history, as the number of events that have happened. PoolHistory::end() is the snapshot's final state.
using Moment = std::uint32_t;

/// Lasts from `from` until just before `until`. Anything that is older than the history begins at 0.
struct Lifetime {
    static constexpr Moment never = std::numeric_limits<Moment>::max();

    Moment from = 0;
    Moment until = never;

    bool holds(Moment moment) const { return from <= moment && moment < until; }
};

/// The allocator serves requests up to this size from segments of their own.
inline constexpr std::int64_t largestSmallBlock = 1 << 20;
inline constexpr std::int64_t smallSegmentBytes = 2 << 20;

struct PoolBlock {
    std::int64_t address = 0;
    std::int64_t requested = 0;
    std::int64_t size = 0; ///< With what the allocator added.
    Lifetime life;         ///< Until the allocator can use it again.
    /// When the program let go of it. Another stream may hold it for longer.
    Moment dropped = Lifetime::never;
    StackId stack = StackId::None;
    bool isSizeKnown = true; ///< If false, the real size may be larger.
};

/// A segment or, where that is expandable, a part of one.
struct PoolRange {
    enum class Use : std::uint8_t { Unknown, Small, Large, Workspace };

    std::int64_t address = 0;
    std::int64_t size = 0;
    std::int64_t stream = 0;
    std::array<std::int64_t, 2> privatePool{}; ///< Zeros for the default pool.
    Lifetime life;
    Use use = Use::Unknown;
    bool isExpandable = false;

    std::int64_t end() const { return address + size; }
    bool isPrivate() const { return privatePool[0] != 0 || privatePool[1] != 0; }
};

struct OutOfMemory {
    Moment at = 0;
    std::int64_t asked = 0;
    std::optional<std::int64_t> deviceFree;
    std::int64_t stream = 0;
    StackId stack = StackId::None;
    /// In the pool, at that moment.
    std::int64_t requested = 0;
    std::int64_t reserved = 0;
};

/// The memory of one device.
struct PoolHistory {
    /// By moment.
    struct Totals {
        std::vector<std::int64_t> requested;
        std::vector<std::int64_t> reserved;
    };

    std::int64_t device = 0;
    Moment events = 0;
    bool recordsBlocks = false; ///< The history has several events, and at least one allocates or frees a block.
    std::vector<PoolBlock> blocks;
    std::vector<PoolRange> ranges;
    std::vector<OutOfMemory> failures; ///< In order.
    std::vector<Ns> times;             ///< Of each event, from the first. Empty if none was recorded.

    // As the snapshot lists them.
    std::int64_t segments = 0;
    std::int64_t reserved = 0;
    std::int64_t allocated = 0;

    Moment peakAt = 0; ///< The first moment of `peak`.
    std::int64_t peak = 0;
    std::int64_t peakReserved = 0;
    std::int64_t requestedAtStart = 0;

    Moment end() const { return events + 1; }
    std::optional<std::int64_t> knownPeak() const { return recordsBlocks ? std::optional(peak) : std::nullopt; }
    std::optional<Ns> timeAt(Moment moment) const;
    Totals totals() const;
};

enum class AllocatorMaker : std::uint8_t { Unknown, Npu, Cuda };

struct MemorySnapshot {
    std::vector<PoolHistory> pools; ///< By device.
    AllocatorMaker maker = AllocatorMaker::Unknown;
};

/// Null unless the rank was read from a snapshot.
inline const MemorySnapshot* memorySnapshotOf(const Rank& rank) {
    return rank.memory ? rank.memory->snapshot.get() : nullptr;
}

/// If so, the rank's peak is less than the program needed.
bool ranOutOfMemory(const Rank& rank);

/// Whether the profile was read from snapshots. A run never mixes snapshots with a profiler's captures.
bool isMemorySnapshot(const Profile& profile);
/// The notice for every page and command that shows something other than memory.
Diagnostic onlyMemoryNotice(const Profile& profile);

} // namespace npulens
