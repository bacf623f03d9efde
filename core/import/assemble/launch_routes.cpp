#include "core/import/assemble/launch_routes.h"

#include <numeric>
#include <set>

namespace npulens {
namespace {

std::vector<std::int64_t> threadsOf(const LaunchEvents& events, const LaunchJoin& join) {
    std::set<std::int64_t> threads;
    const auto add = [&threads](const auto& slices) {
        for (std::size_t index = 0; index < slices.size(); ++index)
            if (index == 0 || slices[index].thread != slices[index - 1].thread)
                threads.insert(slices[index].thread);
    };
    [&add](const auto&... list) { (add(list), ...); }(join.operators().slices(), join.functions().slices(),
                                                      join.dequeues().slices(), events.enqueues, events.runtimeCalls,
                                                      events.collections);
    for (const RecordedRange& range : events.ranges)
        threads.insert(range.threadId);
    return {threads.begin(), threads.end()};
}

std::pair<ThreadNumber, Ns> placeOfEnqueue(const QueueItem& item) {
    return {item.producer, item.enqueueStart};
}

} // namespace

LaunchRoutes::LaunchRoutes(const LaunchEvents& events, const LaunchJoin& join)
    : m_join(join), m_threads(threadsOf(events, join)) {
    std::vector<IdMap<const QueueSlice*>::Entry> entries;
    entries.reserve(events.enqueues.size());
    for (const QueueSlice& enqueue : events.enqueues)
        if (enqueue.correlation != noId)
            entries.emplace_back(enqueue.correlation, &enqueue);
    const IdMap<const QueueSlice*> enqueues(std::move(entries));
    m_queue.reserve(std::ssize(join.dequeues().slices()));
    for (const QueueSlice& dequeue : join.dequeues().slices()) {
        QueueItem item{.dequeueStart = dequeue.start, .dequeueEnd = dequeue.end, .consumer = numberOf(dequeue.thread)};
        if (const QueueSlice* enqueue = enqueues.value(dequeue.correlation)) {
            item.enqueueStart = enqueue->start;
            item.enqueueEnd = enqueue->end;
            item.producer = numberOf(enqueue->thread);
        }
        m_queue.push_back(item);
    }
    if (std::ranges::all_of(events.tasks, [](const DeviceTask& task) { return static_cast<bool>(task.launchAt); }))
        return;
    m_byEnqueue.resize(m_queue.size());
    std::iota(m_byEnqueue.begin(), m_byEnqueue.end(), 0);
    sortNearlySorted(m_byEnqueue, [this](std::uint32_t item) { return placeOfEnqueue(m_queue.at(item)); });
}

ThreadNumber LaunchRoutes::numberOf(std::int64_t thread) const {
    const auto found = std::ranges::lower_bound(m_threads, thread);
    return found != m_threads.end() && *found == thread && found - m_threads.begin() < noThread
               ? static_cast<ThreadNumber>(found - m_threads.begin())
               : noThread;
}

/// Level0 records no launch calls. An operator that enqueued just once has still shown its way.
std::uint32_t LaunchRoutes::onlyItemOf(const HostOperator& op) const {
    const auto place = [this](std::uint32_t item) { return placeOfEnqueue(m_queue.at(item)); };
    const auto first = std::ranges::lower_bound(m_byEnqueue, std::pair(numberOf(op.thread), op.start), {}, place);
    const auto last = std::ranges::upper_bound(m_byEnqueue, std::pair(numberOf(op.thread), op.end), {}, place);
    return last - first == 1 ? *first : notQueued;
}

LaunchRoute LaunchRoutes::routeOf(const Launch& launch, HostPoint launchAt) const {
    LaunchRoute route{.callThread = launch.calledAt ? numberOf(launch.calledAt.thread) : noThread,
                      .launchThread = launchAt ? numberOf(launchAt.thread) : noThread};
    if (launch.dequeue != nullptr)
        route.queueItem = static_cast<std::uint32_t>(m_join.dequeues().indexOf(launch.dequeue));
    else if (!launchAt && launch.launcher != nullptr)
        route.queueItem = onlyItemOf(*launch.launcher);
    return route;
}

} // namespace npulens
