#include "core/derive/host/host_stalls.h"

#include "core/base/parallel.h"
#include "core/derive/derived.h"

namespace npulens {
namespace {

IdlePieces stallsOfThreads(const HostDoings& doings, const std::set<ThreadNumber>& threads, IdlePieces all) {
    for (const ThreadNumber thread : threads)
        for (const IdlePieces* layer : {&doings.thread(thread).tasks, &doings.thread(thread).calls})
            std::ranges::copy_if(*layer, std::back_inserter(all),
                                 [](const IdlePiece& piece) { return piece.reason.detail != IdleDetail::SyncCall; });
    std::ranges::stable_sort(all, {}, [](const IdlePiece& piece) { return piece.time.start; });
    IdlePieces layer;
    for (const IdlePiece& piece : all)
        extendLayer(layer, piece);
    return layer;
}

std::vector<HostStalls> findHostStalls(const Profile& profile) {
    std::vector<HostStalls> ofRank(profile.ranks.size());
    parallelFor(ofRank.size(), [&](std::size_t rank, std::size_t) {
        const Activity* activity = profile.ranks[rank].activity.get();
        if (activity == nullptr)
            return;
        std::set<ThreadNumber> callers;
        std::set<ThreadNumber> consumers;
        for (const LaunchRoute& route : activity->routes)
            callers.insert(route.callThread);
        for (const QueueItem& item : activity->queue)
            consumers.insert(item.consumer);
        const HostDoings doings(*activity, *profile.strings);
        ofRank[rank] = {stallsOfThreads(doings, callers, doings.collections()), stallsOfThreads(doings, consumers, {})};
    });
    return ofRank;
}

} // namespace

const HostStalls& hostStallsOf(const Profile& profile, std::uint32_t rank) {
    return derived<findHostStalls>(profile)[rank];
}

} // namespace npulens
