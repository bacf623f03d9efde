#include "core/derive/replay/host_chain.h"

#include "core/base/sorted.h"
#include "core/base/statistics.h"
#include "core/derive/steps/step_table.h"

namespace npulens {

HostChain::HostChain(const Activity& activity, const std::vector<DeviceWork>& work, GraphWriter& writer)
    : m_activity(activity), m_work(work), m_writer(writer), m_launches(work.size()) {
    std::vector<TimeRange> dequeues;
    dequeues.reserve(activity.queue.size());
    for (const QueueItem& item : activity.queue)
        dequeues.push_back({item.dequeueStart, item.dequeueEnd});
    sortNearlySorted(dequeues, &TimeRange::start);
    for (const TimeRange dequeue : dequeues)
        m_dequeuing.add(dequeue.start, dequeue.end);

    findSynchronisations();
    findBlockedLaunches();
    std::ranges::stable_sort(m_waits, {}, [](const Wait& wait) { return wait.time.start; });
    for (std::uint32_t index = 0; index < work.size(); ++index) {
        if (work[index].call >= 0)
            m_events.push_back({work[index].call, Event::Call, index});
        if (work[index].queueItem != notQueued)
            m_events.push_back({work[index].launch, Event::Launch, index});
    }
    // At Level2 one wait is recorded in several layers.
    std::array<Ns, 2> waitedUntil{};
    for (std::uint32_t index = 0; index < m_waits.size(); ++index) {
        const auto& [time, kind, isInQueue] = m_waits[index];
        if (Ns& until = waitedUntil[static_cast<int>(isInQueue)]; time.start >= until && time.length() > 0) {
            m_events.push_back({time.start, Event::WaitStart, index});
            m_events.push_back({until = time.end, Event::WaitEnd, index});
        }
    }
    std::ranges::stable_sort(m_events, {}, [](const Event& event) { return std::pair(event.time, event.kind); });

    m_begin = findBegin();
    m_framework = m_writer.node(NodeKind::HostWork, {m_begin, m_begin}, noId, noId);
}

/// A stall before the first launch of all, such as the start of a data loader, is no part of a step if later steps
/// lack it.
Ns HostChain::findBegin() const {
    constexpr Ns noticeable = 1'000'000;
    const Ns first = m_events.front().time;
    if (m_activity.steps.empty() || m_activity.steps.front().start >= first)
        return first;
    std::optional<Ns> later;
    for (const StepWindow& step : std::span(m_activity.steps).subspan(1))
        if (const auto next = std::ranges::lower_bound(m_events, step.start, {}, &Event::time); next != m_events.end())
            later = std::max(later.value_or(0), next->time - step.start);
    const Ns start = m_activity.steps.front().start;
    return later && first - start > 2 * *later + noticeable ? first - *later : start;
}

/// A thread that launches nothing, such as a watchdog, holds nothing up.
void HostChain::findSynchronisations() {
    std::set<ThreadNumber> callers;
    std::set<ThreadNumber> consumers;
    for (const LaunchRoute& route : m_activity.routes)
        callers.insert(route.callThread);
    for (const QueueItem& item : m_activity.queue)
        consumers.insert(item.consumer);
    for (const Synchronisation& sync : m_activity.synchronisations)
        if (callers.contains(sync.thread) || consumers.contains(sync.thread))
            m_waits.push_back({{sync.start, sync.end}, sync.kind, consumers.contains(sync.thread)});
}

/// A launch waits for its own task if launches block, or if it copies to pageable memory. It waits for an earlier
/// task if the stream is full.
void HostChain::findBlockedLaunches() {
    constexpr std::ptrdiff_t deepBacklog = 500;
    std::vector<Ns> lengths;
    for (const DeviceWork& work : m_work)
        if (work.launchEnd >= 0)
            lengths.push_back(work.launchEnd - work.launch);
    if (lengths.empty())
        return;
    const Ns usual = interpolatedPercentile(lengths, 10);
    for (auto work = m_work.begin(); work != m_work.end(); ++work) {
        const bool awaitsOwn = work->launchEnd >= work->end && work->end - work->launch > 2 * longestSwitch &&
                               work->launchEnd - work->end < work->end - work->launch;
        const bool isStreamFull = work - m_work.begin() >= deepBacklog && work[-deepBacklog].start > work->launch &&
                                  work->launchEnd - work->launch > 2 * usual + longestSwitch;
        // The kernels of a graph share one launch, which they may outrun.
        const bool isShared = (work != m_work.begin() && work[-1].launch == work->launch) ||
                              (work + 1 != m_work.end() && work[1].launch == work->launch);
        if ((awaitsOwn || isStreamFull) && !isShared)
            m_waits.push_back({{work->launch + (awaitsOwn ? 0 : usual), work->launchEnd},
                               SyncKind::Stream,
                               work->queueItem != notQueued});
    }
}

std::optional<Ns> HostChain::nextTime() const {
    return m_next < m_events.size() ? std::optional(m_events[m_next].time) : std::nullopt;
}

/// The queue's thread first finishes what it was doing until `from`, which is when this item's turn came.
Moment HostChain::addQueueWork(Moment handedOver, Ns from, Ns until, std::int32_t row, std::int32_t step) {
    if (const Ns rest = m_queue && from > m_queue.time ? m_dequeuing.within(m_queue.time, from) : 0; rest > 0) {
        m_writer.edge(m_queue);
        m_queue = m_writer.node(NodeKind::QueueWork, {m_queue.time, m_queue.time + rest}, row, step);
    }
    m_writer.edge(m_queue);
    m_writer.edge(handedOver);
    return m_queue = m_writer.node(NodeKind::QueueWork, {std::max(m_queue.time, handedOver.time), until}, row, step);
}

void HostChain::addWait(const Event& event, const DeviceState& device) {
    const Wait& wait = m_waits[event.index];
    const std::int32_t step = stepAt(m_activity.steps, wait.time.start);
    if (event.kind == Event::WaitStart && wait.isInQueue) {
        // A blocking launch has just been added.
        if (m_queue.time < event.time)
            addQueueWork(m_framework, event.time, event.time, noId, step);
    } else if (event.kind == Event::WaitStart) {
        // The framework empties its queue before it synchronises.
        m_writer.edge(m_framework);
        m_writer.edge(m_queue);
        m_framework =
            m_writer.node(NodeKind::HostWork, {std::max(m_framework.time, m_queue.time), event.time}, noId, step);
    } else {
        constexpr Ns promptly = 100'000;
        Moment& chain = wait.isInQueue ? m_queue : m_framework;
        const Moment ended = device.lastEnded;
        // Which task an event or a copy waited for shows only if it did block.
        const bool awaits = wait.kind == SyncKind::Event
                                ? ended.time > wait.time.start && event.time - ended.time < promptly
                            : wait.kind == SyncKind::Copy ? ended.time > wait.time.start && device.isIdle
                                                          : static_cast<bool>(ended);
        m_writer.edge(chain);
        if (awaits)
            m_writer.edge(ended, std::min<Ns>(0, event.time - ended.time), Edge::Kind::Sync);
        const Ns from = std::max(chain.time, awaits ? std::min(ended.time, event.time) : 0);
        chain = m_writer.node(NodeKind::SyncReturn, {from, event.time}, noId, step);
    }
}

void HostChain::addNext(const DeviceState& device) {
    const Event& event = m_events[m_next++];
    if (event.kind == Event::WaitStart || event.kind == Event::WaitEnd)
        return addWait(event, device);
    const DeviceWork& work = m_work[event.index];
    Moment& launch = m_launches[event.index];
    if (event.kind == Event::Launch) {
        const Ns turn = std::min(event.time, m_activity.queue[work.queueItem].dequeueStart);
        launch = addQueueWork(launch, turn, event.time, work.row, work.step);
        return;
    }
    if (event.time > m_framework.time) {
        m_writer.edge(m_framework);
        m_framework = m_writer.node(NodeKind::HostWork, {m_framework.time, event.time}, work.row, work.step);
    }
    launch = m_framework;
}

} // namespace npulens
