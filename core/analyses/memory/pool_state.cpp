#include "core/analyses/memory/pool_state.h"

#include <algorithm>

namespace npulens {
namespace {

/// Mapped parts that touch are one segment.
std::vector<PoolSegment> segmentsAt(const PoolHistory& pool, Moment moment) {
    std::vector<PoolRange> ranges;
    std::ranges::copy_if(pool.ranges, std::back_inserter(ranges),
                         [moment](const PoolRange& range) { return range.life.holds(moment) && range.size > 0; });
    std::ranges::stable_sort(ranges, {}, &PoolRange::address);
    std::vector<PoolSegment> segments;
    for (const PoolRange& range : ranges) {
        PoolRange* last = segments.empty() ? nullptr : &segments.back().range;
        if (last == nullptr || !last->isExpandable || !range.isExpandable || last->end() != range.address ||
            last->stream != range.stream ||
            (last->use != PoolRange::Use::Unknown && range.use != PoolRange::Use::Unknown &&
             (last->use != range.use || last->privatePool != range.privatePool))) {
            segments.push_back({range});
            continue;
        }
        last->size += range.size;
        if (last->use == PoolRange::Use::Unknown) {
            last->use = range.use;
            last->privatePool = range.privatePool;
        }
    }
    return segments;
}

void fillSegment(PoolSegment& segment, std::span<const PoolBlock* const> blocks) {
    PoolRange& range = segment.range;
    PoolUse& use = segment.use = {.segments = 1, .reserved = range.size};
    std::int64_t next = range.address;
    const auto leaveFreeUntil = [&](std::int64_t address) {
        if (const std::int64_t size = address - next; size > 0) {
            segment.pieces.push_back({nullptr, size});
            use.free += size;
            use.largestFree = std::max(use.largestFree, size);
            next = address;
        }
    };
    for (const PoolBlock* block : blocks) {
        leaveFreeUntil(block->address);
        // Blocks overlap only where the history is broken.
        const std::int64_t end = std::clamp(block->address + block->size, next, range.end());
        segment.pieces.push_back({block, end - next});
        use.requested += block->requested;
        next = end;
    }
    leaveFreeUntil(range.end());
    use.stranded = blocks.empty() ? 0 : use.free;
    if (range.use == PoolRange::Use::Unknown)
        range.use = !blocks.empty() && blocks.front()->size <= largestSmallBlock ? PoolRange::Use::Small
                                                                                 : PoolRange::Use::Large;
}

} // namespace

void PoolUse::add(const PoolUse& more) {
    segments += more.segments;
    reserved += more.reserved;
    requested += more.requested;
    free += more.free;
    largestFree = std::max(largestFree, more.largestFree);
    stranded += more.stranded;
}

std::optional<double> PoolUse::fragmentation() const {
    if (free == 0)
        return std::nullopt;
    return static_cast<double>(free - largestFree) / static_cast<double>(free);
}

PoolState::PoolState(const PoolHistory& pool, Moment moment)
    : history(pool), at(moment), segments(segmentsAt(pool, moment)) {
    std::int64_t requested = 0;
    for (const PoolBlock& block : pool.blocks) {
        if (block.life.holds(moment)) {
            blocks.push_back(&block);
            requested += block.requested;
            pending += block.dropped <= moment ? block.size : 0;
            areSizesKnown = areSizesKnown && block.isSizeKnown;
        }
    }
    std::ranges::stable_sort(blocks, {}, &PoolBlock::address);
    auto last = blocks.cbegin();
    for (PoolSegment& segment : segments) {
        const auto first =
            std::ranges::lower_bound(last, blocks.cend(), segment.range.address, {}, &PoolBlock::address);
        last = std::ranges::lower_bound(first, blocks.cend(), segment.range.end(), {}, &PoolBlock::address);
        fillSegment(segment, {first, last});
        use.add(segment.use);
    }
    use.requested = requested;
}

const OutOfMemory* PoolState::failure() const {
    const auto found = std::ranges::find(history.failures, at, &OutOfMemory::at);
    return found != history.failures.end() ? &*found : nullptr;
}

} // namespace npulens
