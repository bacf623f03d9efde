#include "core/import/digest/soundness.h"

#include "core/import/digest/stored_model.h"

namespace npulens {
namespace {

bool areSoundKernels(KernelTable kernels) {
    const auto fits = [rows = kernels.size()](const auto& column) {
        if constexpr (requires { column.keys(); })
            return std::ranges::all_of(column, [rows](const auto& each) {
                return std::is_same_v<decltype(each), const RecordedColumn&> || each.size() == rows;
            });
        else
            return column.size() == rows;
    };
    return std::apply([&fits](const auto&... column) { return (fits(column) && ...); },
                      StoredFields<KernelTable>::of(kernels));
}

bool areSoundCalls(const CallTable& table) {
    return table.profilerSteps.empty() &&
           std::ranges::all_of(table.calls,
                               [&table](const Call& call) {
                                   return std::size_t{call.firstTransfer} + call.transferCount <=
                                          table.transfers.size();
                               }) &&
           std::ranges::all_of(table.transfers, [&table](const Transfer& transfer) {
               return std::size_t{transfer.firstPackets} + transfer.packetSizes <= table.packets.size();
           });
}

bool isSoundActivity(const Activity& activity, std::size_t kernels) {
    const auto isThread = [&](ThreadNumber thread) { return thread == noThread || thread < activity.threads.size(); };
    const auto haveThreads = [&](const auto& events) {
        return std::ranges::all_of(events, [&](const auto& event) { return isThread(event.thread); });
    };
    const auto isRoute = [&](const LaunchRoute& route) {
        return isThread(route.callThread) && isThread(route.launchThread) &&
               (route.queueItem == notQueued || route.queueItem < activity.queue.size());
    };
    return haveThreads(activity.operators) && haveThreads(activity.runtimeCalls) && haveThreads(activity.collections) &&
           haveThreads(activity.synchronisations) && haveThreads(activity.ranges) &&
           activity.routes.size() == kernels && std::ranges::all_of(activity.routes, isRoute) &&
           std::ranges::all_of(activity.streamTasks, isRoute, &StreamTask::route) &&
           std::ranges::all_of(activity.queue, isThread, &QueueItem::producer) &&
           std::ranges::all_of(activity.queue, isThread, &QueueItem::consumer) &&
           std::ranges::all_of(activity.pieces, [kernels](const Piece& piece) { return piece.row < kernels; });
}

} // namespace

bool isSoundRank(const Rank& rank) {
    const bool holdsWhatComesLater = rank.range || !rank.kernelOfCall.isEmpty() || !rank.copyWaits.isEmpty();
    return !holdsWhatComesLater && rank.digested && rank.digested->eventBytes.size() == rank.eventFiles.size() &&
           areSoundKernels(rank.kernels) && (!rank.calls || areSoundCalls(*rank.calls)) &&
           (!rank.activity || isSoundActivity(*rank.activity, rank.kernels.size()));
}

} // namespace npulens
