#include "core/import/snapshot/pool_rewind.h"

#include <algorithm>

namespace npulens {
namespace {

class PoolRewinder {
public:
    explicit PoolRewinder(PoolHistory& pool) : m_pool(pool), m_clues(pool.blocks.size()) {
        for (std::size_t index = 0; index < pool.ranges.size(); ++index)
            if (pool.ranges[index].life.from == 0 && !m_ranges.emplace(pool.ranges[index].address, index).second)
                ++m_contradictions;
        for (std::size_t index = 0; index < pool.blocks.size(); ++index) {
            m_clues[index] = {.isFinal = true, .awaitsDrop = pool.blocks[index].dropped != Lifetime::never};
            if (pool.blocks[index].life.from == 0 && !m_blocks.emplace(pool.blocks[index].address, index).second)
                ++m_contradictions;
        }
    }

    void undo(const PoolEvent& event, Moment moment) {
        using enum PoolEvent::Action;
        switch (event.action) {
        case Allocate:
            return undoAllocation(event, moment);
        case Drop:
            return undoDrop(event, moment);
        case Complete:
        case Free:
            m_recordsCompletions = true;
            return revive(event, moment, event.action == Complete);
        case Reserve:
        case Map:
            return undoReservation(event, moment);
        case Release:
        case Unmap:
            return undoRelease(event, moment);
        case Other:
            return;
        }
    }

    std::int64_t finish(AllocatorMaker maker) {
        // A free has the stack of the allocation only where frees were told to record none of their own.
        constexpr std::int64_t convincing = 20;
        const bool freesNameAllocation = m_freesElsewhere == 0 && m_freesAtAllocation >= convincing;
        for (auto alive = m_blocks.begin(); alive != m_blocks.end(); ++alive) {
            PoolBlock& block = m_pool.blocks[alive->second];
            Clues& clues = m_clues[alive->second];
            measureRoom(alive);
            if (clues.awaitsDrop && !m_skipsDrops)
                block.dropped = 0;
            if (!clues.isFinal && freesNameAllocation)
                block.stack = clues.stackOfFree;
        }
        settleSizes(maker);
        return m_contradictions + (m_recordsCompletions ? m_uncompleted : 0);
    }

private:
    /// By address, to an index in the pool.
    using Alive = std::map<std::int64_t, std::size_t>;

    struct Clues {
        /// From its address to the next block or the end of its segment, when it was first seen.
        std::int64_t room = std::numeric_limits<std::int64_t>::max();
        StackId stackOfFree = StackId::None;
        bool isFinal = false;
        bool awaitsDrop = false;
        bool isInFixedSegment = false;
    };

    /// For a block whose place an event gives to another, though none allocated it since.
    void disown(Alive::iterator alive, Moment moment) {
        PoolBlock& block = m_pool.blocks[alive->second];
        block.life.from = m_clues[alive->second].isFinal ? m_pool.end() : moment;
        m_blocks.erase(alive);
        ++m_contradictions;
    }

    void revive(const PoolEvent& event, Moment until, bool awaitsDrop) {
        if (const auto other = m_blocks.find(event.address); other != m_blocks.end())
            disown(other, until);
        m_blocks.emplace(event.address, m_pool.blocks.size());
        m_pool.blocks.push_back({event.address, event.bytes, 0, {0, until}, until});
        m_clues.push_back({.stackOfFree = event.stack, .awaitsDrop = awaitsDrop});
    }

    void undoDrop(const PoolEvent& event, Moment moment) {
        const auto alive = m_blocks.find(event.address);
        if (alive == m_blocks.end() || !m_clues[alive->second].awaitsDrop) {
            ++m_uncompleted;
            return revive(event, moment, false);
        }
        m_pool.blocks[alive->second].dropped = moment;
        m_clues[alive->second].awaitsDrop = false;
        m_clues[alive->second].stackOfFree = event.stack;
    }

    /// Old snapshots give no requested size for the final blocks, which then have their whole size as that.
    bool isOfSize(std::size_t index, std::int64_t bytes) const {
        const PoolBlock& block = m_pool.blocks[index];
        return block.requested == bytes || !m_clues[index].isFinal || block.size == bytes ||
               (block.requested == block.size && bytes < block.size);
    }

    void undoAllocation(const PoolEvent& event, Moment moment) {
        auto alive = m_blocks.find(event.address);
        if (alive == m_blocks.end() || !isOfSize(alive->second, event.bytes)) {
            ++m_contradictions;
            revive(event, m_pool.end(), false);
            alive = m_blocks.find(event.address);
        }
        PoolBlock& block = m_pool.blocks[alive->second];
        const Clues& clues = m_clues[alive->second];
        block.life.from = moment;
        block.requested = event.bytes;
        if (event.stack != StackId::None)
            block.stack = event.stack;
        if (event.stack != StackId::None && !clues.isFinal)
            ++(event.stack == clues.stackOfFree ? m_freesAtAllocation : m_freesElsewhere);
        m_skipsDrops = m_skipsDrops || clues.awaitsDrop;
        measureRoom(alive);
        m_blocks.erase(alive);
    }

    void measureRoom(Alive::iterator alive) {
        Clues& clues = m_clues[alive->second];
        if (const auto next = std::next(alive); next != m_blocks.end())
            clues.room = next->first - alive->first;
        const auto around = firstRangeEndingAfter(alive->first);
        if (around != m_ranges.end() && around->first <= alive->first && !m_pool.ranges[around->second].isExpandable) {
            clues.isInFixedSegment = true;
            clues.room = std::min(clues.room, m_pool.ranges[around->second].end() - alive->first);
        }
    }

    Alive::iterator firstRangeEndingAfter(std::int64_t address) {
        const auto next = m_ranges.upper_bound(address);
        return next != m_ranges.begin() && m_pool.ranges[std::prev(next)->second].end() > address ? std::prev(next)
                                                                                                  : next;
    }

    void keepPart(PoolRange range, std::int64_t start, std::int64_t end) {
        range.address = start;
        range.size = end - start;
        if (range.size > 0) {
            m_ranges.emplace(start, m_pool.ranges.size());
            m_pool.ranges.push_back(range);
        }
    }

    /// Lets whatever is reserved at the event's addresses begin at `moment`, and returns how much that is.
    std::int64_t beginRanges(const PoolEvent& event, Moment moment) {
        const std::int64_t start = event.address;
        const std::int64_t end = start + event.bytes;
        std::int64_t covered = 0;
        for (auto next = firstRangeEndingAfter(start); next != m_ranges.end() && next->first < end;
             next = firstRangeEndingAfter(start)) {
            PoolRange& inside = m_pool.ranges[next->second];
            const PoolRange whole = inside;
            inside.address = std::max(start, whole.address);
            inside.size = std::min(end, whole.end()) - inside.address;
            inside.life.from = moment;
            covered += inside.size;
            m_ranges.erase(next);
            keepPart(whole, whole.address, start);
            keepPart(whole, end, whole.end());
        }
        return covered;
    }

    static PoolRange rangeOf(const PoolEvent& event, Lifetime life) {
        const bool isExpandable = event.action == PoolEvent::Action::Map || event.action == PoolEvent::Action::Unmap;
        const PoolRange::Use use = isExpandable                       ? PoolRange::Use::Unknown
                                   : event.bytes == smallSegmentBytes ? PoolRange::Use::Small
                                                                      : PoolRange::Use::Large;
        return {event.address, event.bytes, event.stream, {}, life, use, isExpandable};
    }

    void undoReservation(const PoolEvent& event, Moment moment) {
        const std::int64_t covered = beginRanges(event, moment);
        m_contradictions += covered != event.bytes ? 1 : 0;
        if (covered == 0)
            m_pool.ranges.push_back(rangeOf(event, {moment, m_pool.end()}));
    }

    void undoRelease(const PoolEvent& event, Moment moment) {
        m_contradictions += beginRanges(event, moment) > 0 ? 1 : 0;
        keepPart(rangeOf(event, {0, moment}), event.address, event.address + event.bytes);
    }

    static std::int64_t rounded(std::int64_t bytes) {
        constexpr std::int64_t grain = 512;
        return std::max(grain, (bytes + grain - 1) / grain * grain);
    }

    /// A large block keeps a remainder that would be too small for another, unless its segment is expandable.
    std::int64_t sizeByRule(std::size_t index, std::int64_t padding) const {
        const std::int64_t size = rounded(m_pool.blocks[index].requested + padding);
        const Clues& clues = m_clues[index];
        return clues.isInFixedSegment && size > largestSmallBlock && clues.room - size <= largestSmallBlock
                   ? clues.room
                   : std::min(size, clues.room);
    }

    std::int64_t exceptionsToRule(std::int64_t padding) const {
        std::int64_t count = 0;
        for (std::size_t index = 0; index < m_clues.size(); ++index) {
            const PoolBlock& block = m_pool.blocks[index];
            const bool canTell = m_clues[index].isFinal && block.life.from > 0 && block.life.from < m_pool.end();
            if (m_clues[index].room < rounded(block.requested + padding) ||
                (canTell && block.size != sizeByRule(index, padding)))
                ++count;
        }
        return count;
    }

    /// Events give only the requested size. The rest follows from the allocator's default rule, if the blocks whose
    /// size is known bear it out.
    void settleSizes(AllocatorMaker maker) {
        constexpr std::int64_t paddingOnNpu = 32;
        const std::int64_t without = exceptionsToRule(0);
        const std::int64_t with = exceptionsToRule(paddingOnNpu);
        const bool isPadded = with != without ? with < without : maker == AllocatorMaker::Npu;
        for (std::size_t index = 0; index < m_clues.size(); ++index) {
            if (PoolBlock& block = m_pool.blocks[index]; !m_clues[index].isFinal) {
                block.size = std::max(block.requested, sizeByRule(index, isPadded ? paddingOnNpu : 0));
                const bool mayHoldRemainder = m_clues[index].isInFixedSegment && block.size > largestSmallBlock &&
                                              block.size < m_clues[index].room;
                block.isSizeKnown = std::min(with, without) == 0 && (block.life.from > 0 || !mayHoldRemainder);
            }
        }
    }

    PoolHistory& m_pool;
    std::vector<Clues> m_clues; ///< By block.
    Alive m_blocks;
    Alive m_ranges;
    std::int64_t m_contradictions = 0;
    std::int64_t m_freesAtAllocation = 0;
    std::int64_t m_freesElsewhere = 0;
    // A history can be told to leave out either half of a free.
    bool m_skipsDrops = false;
    bool m_recordsCompletions = false;
    std::int64_t m_uncompleted = 0;
};

void measurePeaks(PoolHistory& pool) {
    const PoolHistory::Totals totals = pool.totals();
    pool.peakAt = static_cast<Moment>(std::ranges::max_element(totals.requested) - totals.requested.begin());
    pool.peak = totals.requested[pool.peakAt];
    pool.peakReserved = std::ranges::max(totals.reserved);
    pool.requestedAtStart = totals.requested.front();
    for (OutOfMemory& failure : pool.failures) {
        failure.requested = totals.requested[failure.at];
        failure.reserved = totals.reserved[failure.at];
    }
}

} // namespace

std::int64_t rewindPool(PoolHistory& pool, std::span<const PoolEvent> events, AllocatorMaker maker,
                        const Progress& progress) {
    PoolRewinder rewinder(pool);
    for (Moment moment = pool.events; moment > 0; --moment) {
        progress.throwIfCancelled();
        const PoolEvent& event = events[moment - 1];
        rewinder.undo(event, moment);
        pool.recordsBlocks = pool.recordsBlocks ||
                             (event.action >= PoolEvent::Action::Allocate && event.action <= PoolEvent::Action::Free);
    }
    // Told to record only the state, PyTorch still keeps the last event.
    pool.recordsBlocks = pool.recordsBlocks && pool.events > 1;
    const std::int64_t contradictions = rewinder.finish(maker);
    pool.blocks.shrink_to_fit();
    measurePeaks(pool);
    return contradictions;
}

} // namespace npulens
