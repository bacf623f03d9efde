#include "core/analyses/memory/pool_verdict.h"

#include "core/analyses/memory/shortage.h"
#include "core/base/format.h"
#include "core/query/grouping.h"

#include <algorithm>

namespace npulens {
namespace {

Text requestInWords(const PoolState& state, const OutOfMemory& failure, const Shortage& shortage,
                    const BlockOwners& owners, const Text& where) {
    const QString asked = formatMemory(failure.asked);
    return Text::sentences(
        {failure.stack == StackId::None
             ? Text::tr("Out of memory on %1: a request for %2 failed.").arg(where).arg(asked)
             : Text::tr("Out of memory on %1: %2 requested %3.")
                   .arg(where)
                   .arg(owners.label({owners.lineOf(failure.stack)}))
                   .arg(asked),
         failure.deviceFree ? Text::tr("The device had %1 free.").arg(formatMemory(*failure.deviceFree))
                            : Text::tr("The device's free memory was not recorded."),
         Text::tr("The pool had %1 free of %2 reserved, and the largest free block that the request could use was %3.")
             .arg(formatMemory(state.use.free))
             .arg(formatMemory(state.use.reserved))
             .arg(formatMemory(shortage.largestUsable))});
}

Text causeInWords(const PoolState& state, const OutOfMemory& failure, const Shortage& shortage) {
    switch (shortage.cause) {
    case Shortage::Cause::LiveTensors:
        return Text::sentences(
            {Text::tr("The cause is live tensors, which held %1.").arg(formatMemory(state.use.requested)),
             shortage.lacking > 0
                 ? Text::tr("Even without fragmentation, it would be %1 short.").arg(formatMemory(shortage.lacking))
                 : Text::tr("So little was free that less fragmentation would only delay the failure.")});
    case Shortage::Cause::Fragmentation:
        return Text::sentences({Text::tr("The cause is fragmentation: enough was free in total, but not in one block "
                                         "that the request could use. Live tensors held %1.")
                                    .arg(formatMemory(state.use.requested)),
                                shortage.onOtherStreams * 2 > state.use.free
                                    ? Text::tr("Of the free memory, %1 belonged to other streams.")
                                          .arg(formatMemory(shortage.onOtherStreams))
                                    : Text(),
                                shortage.largestUsable >= failure.asked && state.areSizesKnown
                                    ? Text::tr("One free block was large enough, so either max_split_size_mb forbade "
                                               "splitting it, or a graph was being captured.")
                                    : Text()});
    case Shortage::Cause::PrivatePools:
        return Text::tr(
                   "The cause is private pools, such as those of captured graphs, which kept %1 free for themselves.")
            .arg(formatMemory(shortage.inPrivatePools));
    case Shortage::Cause::PendingFrees:
        return Text::tr("The cause is %1 of tensors that were deleted but still in use on another stream.")
            .arg(formatMemory(state.pending));
    case Shortage::Cause::Limit:
        return Text::tr("The device had enough free memory, so either the process hit a limit or the driver refused. "
                        "Live tensors held %1.")
            .arg(formatMemory(state.use.requested));
    }
    return {};
}

Text expandableSetting(AllocatorMaker maker) {
    const QString npu = "PYTORCH_NPU_ALLOC_CONF=expandable_segments:True";
    const QString cuda = "PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True";
    return maker == AllocatorMaker::Unknown ? Text::tr("%1 (on a GPU, %2)").arg(npu).arg(cuda)
                                            : Text::literal(maker == AllocatorMaker::Npu ? npu : cuda);
}

Text remedyInWords(const PoolState& state, const OutOfMemory& failure, const Shortage& shortage, AllocatorMaker maker) {
    switch (shortage.cause) {
    case Shortage::Cause::LiveTensors:
        return Text::sentences(
            {failure.asked > state.use.requested
                 ? Text::tr("The request is larger than all live tensors together: check its shape, or work in chunks.")
                 : Text::tr(
                       "Keep less memory live at those lines: use a smaller micro-batch or sequence, recompute "
                       "activations, shard weights and optimizer state, or delete tensors that you keep by mistake."),
             failure.deviceFree ? Text::tr("Any device memory beyond %1 was held outside this pool, by communication "
                                           "buffers, the runtime or other processes.")
                                      .arg(formatMemory(state.use.reserved + *failure.deviceFree))
                                : Text()});
    case Shortage::Cause::Fragmentation:
        return shortage.onOtherStreams * 2 > state.use.free
                   ? Text::tr("Allocate large tensors on one stream, since streams do not share free memory.")
               : shortage.isExpandable ? Text::tr("Expandable segments are already on. Allocate long-lived tensors "
                                                  "before short-lived ones, and pad varying shapes to a few sizes.")
                                       : Text::tr("Set %1, and allocate long-lived tensors before short-lived ones.")
                                             .arg(expandableSetting(maker));
    case Shortage::Cause::PrivatePools:
        return Text::tr(
            "Let the graphs share one pool, capture fewer sizes, or delete graphs that you no longer replay.");
    case Shortage::Cause::PendingFrees:
        return Text::tr("Wait for that stream earlier, or use record_stream() on fewer tensors.");
    case Shortage::Cause::Limit:
        return Text::tr("Raise or remove set_per_process_memory_fraction(), and see whether another process uses the "
                        "device.");
    }
    return {};
}

Text stateInWords(const PoolState& state, const Text& where) {
    const PoolHistory& pool = state.history;
    const Text opening = state.at == pool.end()    ? Text::tr("When the snapshot was taken, tensors on %1 held %2.")
                         : state.at == pool.peakAt ? Text::tr("At the peak, tensors on %1 held %2.")
                                                   : Text::tr("At that event, tensors on %1 held %2.");
    return Text::sentences(
        {opening.arg(where).arg(formatMemory(state.use.requested)),
         Text::tr("The pool had %1 free of %2 reserved, and %3 of that was in partly used segments.")
             .arg(formatMemory(state.use.free))
             .arg(formatMemory(state.use.reserved))
             .arg(formatMemory(state.use.stranded)),
         !pool.failures.empty() ? Text::tr("The device ran out of memory at event %1.").arg(pool.failures.back().at)
         : pool.recordsBlocks
             ? Text::tr("The history has no out-of-memory event. Failures outside this allocator are not recorded.")
             : Text()});
}

Text holdersInWords(const PoolState& state, const BlockOwners& owners) {
    constexpr std::size_t mostNamed = 3;
    std::vector<Text> names;
    for (const OwnedBlocks& group : owners.group(state.blocks, BlockOwners::By::Line))
        if (names.size() < mostNamed)
            names.push_back(Text::tr("%1 with %2 (%3)")
                                .arg(owners.label(group.owner))
                                .arg(formatMemory(group.bytes))
                                .arg(formatShare(shareOf(group.bytes, state.use.requested))));
    return names.empty() ? Text() : Text::tr("The largest holders: %1.").arg(Text::list(names));
}

Text limitsInWords(const PoolState& state, const BlockOwners& owners) {
    const PoolHistory& pool = state.history;
    std::int64_t older = 0;
    std::int64_t stackless = 0;
    for (const PoolBlock* block : state.blocks)
        if (block->stack == StackId::None)
            (owners.of(*block).isOlder ? older : stackless) += block->requested;
    const bool wentOn = state.failure() != nullptr && std::ranges::any_of(pool.blocks, [&](const PoolBlock& block) {
                            return block.life.from > state.at && block.life.from < pool.end();
                        });
    constexpr std::int64_t noticeable = 10;
    return Text::sentences(
        {pool.failures.size() > 1 ? Text::tr("The history has %1 out-of-memory events.").arg(std::ssize(pool.failures))
                                  : Text(),
         wentOn ? Text::tr("The program kept running after this one, so it may have handled the error.") : Text(),
         !pool.recordsBlocks ? Text::tr("The snapshot has no history, so its peak is unknown, and it may lack an "
                                        "out-of-memory event. Call _record_memory_history() before building the model.")
         : pool.requestedAtStart > 0
             ? Text::tr("The history begins with %1 already allocated, so an earlier peak may have been higher.")
                   .arg(formatMemory(pool.requestedAtStart))
             : Text(),
         older * noticeable > state.use.requested
             ? Text::tr("For the stacks of older blocks, start recording earlier or raise max_entries.")
             : Text(),
         stackless * noticeable > state.use.requested && pool.recordsBlocks
             ? Text::tr("Blocks have no stack if none was recorded or no Python was running, as in the backward pass. "
                        "Record with stacks=\"all\" to identify those.")
             : Text(),
         state.areSizesKnown ? Text()
                             : Text::tr("Some blocks were freed before the snapshot and may have been rounded up "
                                        "further, so free memory may be slightly overstated.")});
}

} // namespace

std::vector<Text> poolVerdict(const PoolState& state, const BlockOwners& owners, AllocatorMaker maker,
                              const Text& where) {
    const OutOfMemory* failure = state.failure();
    if (failure == nullptr)
        return {stateInWords(state, where), holdersInWords(state, owners), limitsInWords(state, owners)};
    const Shortage shortage = shortageOf(state, *failure);
    return {Text::sentences(
                {requestInWords(state, *failure, shortage, owners, where), causeInWords(state, *failure, shortage)}),
            Text::sentences({holdersInWords(state, owners), remedyInWords(state, *failure, shortage, maker)}),
            limitsInWords(state, owners)};
}

} // namespace npulens
