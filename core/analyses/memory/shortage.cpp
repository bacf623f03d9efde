#include "core/analyses/memory/shortage.h"

#include <algorithm>

namespace npulens {
namespace {

/// What the allocator takes from the device for such a request.
std::int64_t segmentBytesFor(std::int64_t asked, bool isExpandable) {
    constexpr std::int64_t sharedSegment = 20 << 20;
    constexpr std::int64_t smallestAlone = 10 << 20;
    const std::int64_t unit =
        asked > largestSmallBlock && (isExpandable || asked < smallestAlone) ? sharedSegment : smallSegmentBytes;
    return std::max(unit, (asked + unit - 1) / unit * unit);
}

} // namespace

Shortage shortageOf(const PoolState& state, const OutOfMemory& failure) {
    const PoolRange::Use wanted = failure.asked <= largestSmallBlock ? PoolRange::Use::Small : PoolRange::Use::Large;
    const std::int64_t onDevice = failure.deviceFree.value_or(0);
    Shortage shortage{.lacking = failure.asked - state.use.free - onDevice};
    std::int64_t expandable = 0;
    for (const PoolSegment& segment : state.segments) {
        expandable += segment.range.isExpandable ? segment.range.size : 0;
        if (segment.range.isPrivate())
            shortage.inPrivatePools += segment.use.free;
        else if (segment.range.stream != failure.stream)
            shortage.onOtherStreams += segment.use.free;
        else if (segment.range.use == wanted)
            shortage.largestUsable = std::max(shortage.largestUsable, segment.use.largestFree);
    }
    shortage.isExpandable = expandable * 2 > state.use.reserved;

    const std::int64_t needed = segmentBytesFor(failure.asked, shortage.isExpandable);
    // A pool that is all but full fails at one of the next requests, even if its crumbs add up to this one.
    const std::int64_t lastOfPool = state.use.reserved / 20;
    const std::int64_t crumbs = std::min(lastOfPool, std::int64_t{1} << 30);
    const auto wouldHelp = [&](std::int64_t bytes) {
        return (bytes >= failure.asked || bytes + onDevice >= needed) && bytes >= crumbs;
    };
    const std::int64_t scattered = state.use.free - shortage.inPrivatePools;
    // A driver does not hand out all that it calls free, so a nearly full device refuses without any limit.
    const bool poolHadEnough = scattered >= std::max(failure.asked, crumbs);
    using enum Shortage::Cause;
    if (onDevice >= needed && (onDevice >= lastOfPool || !poolHadEnough))
        shortage.cause = Limit;
    else if (wouldHelp(scattered))
        shortage.cause = Fragmentation;
    else if (wouldHelp(state.use.free + state.pending))
        shortage.cause = scattered >= std::max(shortage.inPrivatePools, state.pending) ? Fragmentation
                         : shortage.inPrivatePools >= state.pending                    ? PrivatePools
                                                                                       : PendingFrees;
    return shortage;
}

const char* causeName(Shortage::Cause cause) {
    constexpr std::array names{"live-tensors", "fragmentation", "private-pools", "pending-frees", "limit"};
    return names.at(static_cast<std::size_t>(cause));
}

Text causeTitle(Shortage::Cause cause) {
    const std::array titles{Text::tr("live tensors"), Text::tr("fragmentation"), Text::tr("private pools"),
                            Text::tr("pending frees"), Text::tr("a limit")};
    return titles.at(static_cast<std::size_t>(cause));
}

} // namespace npulens
