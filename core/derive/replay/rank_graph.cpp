#include "core/derive/replay/rank_graph.h"

#include "core/base/statistics.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/replay/host_chain.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/replay/usual_lags.h"

#include <queue>

namespace npulens {
namespace {

/// Goes through a rank's events in the order of time, so that every edge leads to an earlier node.
class RankGraphBuilder {
public:
    RankGraphBuilder(const Profile& profile, std::uint32_t index, RankGraph& graph, const std::vector<DeviceWork>& work,
                     const std::vector<std::int64_t>& steps, const std::vector<HiddenWait>& hiddenWaits)
        : m_index(index), m_rank(profile.ranks[index]), m_meetings(meetingsOf(profile)),
          m_exchanges(m_meetings.ofRank[index]), m_graph(graph), m_work(work), m_hiddenWaits(hiddenWaits),
          m_writer(graph, steps), m_usual(usualLagsOf(work)), m_moments(work.size()), m_hasSteps(steps.front() != noId),
          m_isOneStep(steps.size() == 1 && m_hasSteps),
          m_recordsEvents(std::ranges::count(work, NodeKind::Event, &DeviceWork::kind) > 0) {}

    void build() {
        m_graph.usualLags = {0, m_usual.betweenTasks, m_usual.betweenStreams, m_usual.afterLaunch};
        if (m_graph.hasHost)
            m_host.emplace(*m_rank.activity, m_work, m_writer);
        const Ns begin = beginFirstStep();
        m_graph.begin = begin + m_graph.shift;
        for (std::uint32_t index = 0; index < m_work.size(); ++index) {
            advanceTo(m_work[index].start);
            startWork(index);
        }
        advanceTo(std::numeric_limits<Ns>::max() / 2);
        if (m_host && m_isOneStep && !m_rank.activity->steps.empty() && begin == m_rank.activity->steps.front().start &&
            m_rank.activity->steps.front().end > m_host->last().time) {
            m_writer.edge(m_host->last());
            m_writer.node(NodeKind::StepEnd, {m_host->last().time, m_rank.activity->steps.front().end}, noId,
                          m_rank.activity->steps.front().step);
        }
    }

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    struct Device {
        std::map<std::int32_t, std::vector<std::uint32_t>> lanes; ///< The work that has ended in each.
        std::vector<std::uint32_t> records;
        std::uint32_t lastEnded = none;
        std::uint32_t lastStarted = none;
        Ns busy = 0;
        std::int32_t step = noId;
        /// The latest gap that only the host can have caused, and the work that ended it.
        Moment gap;
        std::uint32_t afterGap = 0;
        bool hasExchangedSinceGap = false;
    };

    /// Something that a task may have waited for.
    struct Cause {
        Moment moment;
        Edge::Kind kind = Edge::Kind::Switch;
        Ns ready = 0;
        std::uint8_t assumptions = EveryAssumption; ///< Unless it is the one that bound.
    };

    /// The first step gets the time before its first kernel, as the later ones have it.
    Ns beginFirstStep() {
        constexpr Ns promptly = 1'000'000;
        const auto first = std::ranges::find_if(m_work, [](const DeviceWork& work) { return work.step != noId; });
        if (first == m_work.end())
            return m_work.front().start;
        if (m_host) {
            const auto window = std::ranges::find(m_rank.activity->steps, first->step, &StepWindow::step);
            // Otherwise the device was still at work on an earlier step.
            const bool wasIdle = first->launch >= 0 && first->start - first->launch < promptly;
            return wasIdle && window != m_rank.activity->steps.end()
                       ? std::min(first->start, std::max(window->start, m_host->begin()))
                       : first->start;
        }
        std::vector<Ns> between;
        for (const StepTime& time : m_rank.stepTimes)
            if (!time.lacksTail)
                between.push_back(time.between - time.busyBetween);
        if (first != m_work.begin() || between.empty())
            return first->start;
        const Ns begin = std::max<Ns>(0, first->start - lowerMedian(between));
        m_opening = m_writer.node(NodeKind::Event, {begin, begin}, noId, noId);
        return begin;
    }

    /// Files round their times, so what a task waited for may seem to end just after it starts.
    bool hasEndedBy(std::uint32_t work, Ns time) const {
        constexpr Ns mostOverlap = 200'000;
        return m_work[work].end <= time + std::min(mostOverlap, (m_work[work].end - m_work[work].start) / 100);
    }

    void advanceTo(Ns time) {
        const auto endWorkBy = [this](Ns moment) {
            for (; !m_running.empty() && hasEndedBy(m_running.top().second, moment); m_running.pop())
                endWork(m_running.top().second);
        };
        while (m_host && m_host->nextTime().value_or(time + 1) <= time) {
            if (m_host->nextEndsWait())
                endWorkBy(*m_host->nextTime());
            m_host->addNext({m_lastEnded, m_running.empty()});
        }
        endWorkBy(time);
    }

    void endWork(std::uint32_t index) {
        const DeviceWork& work = m_work[index];
        if (work.kind == NodeKind::Transfer)
            m_moments[index] = addTransfer(work, m_moments[index]);
        Device& device = m_devices[work.device];
        device.lanes[work.lane].push_back(index);
        if (work.kind == NodeKind::Event && streamTaskOf(work).kind == StreamTaskKind::EventRecord)
            device.records.push_back(index);
        device.lastEnded = index;
        m_lastEnded = m_moments[index];
    }

    std::int32_t meetingOfPartners(std::int32_t index) const {
        return static_cast<std::int32_t>(m_meetings.all.size()) + index;
    }

    Moment addTransfer(const DeviceWork& work, Moment arrival) {
        const Exchange& exchange = m_exchanges[work.source];
        const Meeting& meeting = m_meetings.all[exchange.meeting];
        const bool waits = meeting.memberCount > 1 && !exchange.leavesEarly;
        Ns met = waits ? m_meetings.alignedStart(meeting.last) - m_graph.shift : work.start;
        std::int32_t awaited = waits ? static_cast<std::int32_t>(exchange.meeting) : std::int32_t{noId};
        m_writer.edge(arrival);
        if (exchange.otherPartners != noId) {
            m_writer.edge(m_writer.node(NodeKind::Event, {met, met}, noId, work.step, awaited));
            awaited = meetingOfPartners(exchange.otherPartners);
            m_writer.edge(m_writer.node(NodeKind::Arrival, {met, met}, work.source, work.step, awaited));
            met = std::max(met,
                           m_meetings.alignedStart(m_meetings.otherPartners[exchange.otherPartners].partners.back()) -
                               m_graph.shift);
        }
        if (exchange.forAbsent > 0)
            m_writer.edge(m_writer.node(NodeKind::AbsentWait, {met, met + exchange.forAbsent}, work.source, work.step,
                                        std::exchange(awaited, noId)));
        m_graph.doubtful += exchange.isUnmatched ? work.end - work.start : 0;
        return m_writer.node(exchange.isUnsplit ? NodeKind::Unsplit : NodeKind::Transfer,
                             {met + exchange.forAbsent, work.end}, work.source, work.step, awaited);
    }

    const StreamTask& streamTaskOf(const DeviceWork& work) const { return m_rank.activity->streamTasks[work.source]; }

    /// CANN records no event ids. A wait is taken to be for the last record that the host asked for before it.
    std::uint32_t awaitedBy(const DeviceWork& wait, Device& device) const {
        constexpr std::size_t nearest = 64;
        const AwaitedRecord named = streamTaskOf(wait).awaited;
        const std::vector<std::uint32_t>& ended = named.stream != noId ? device.lanes[named.stream] : device.records;
        std::uint32_t latest = none;
        for (const std::uint32_t each : std::span(ended).last(std::min(nearest, ended.size())))
            if (m_work[each].lane != wait.lane &&
                m_work[each].call <= (named.stream != noId ? named.callTime : wait.call) &&
                (latest == none || m_work[each].call >= m_work[latest].call))
                latest = each;
        return latest;
    }

    void listCauses(std::uint32_t index, Device& device) {
        const DeviceWork& work = m_work[index];
        const auto after = [&](std::uint32_t earlier, std::uint8_t assumptions) {
            if (earlier == none)
                return;
            const Edge::Kind kind = m_work[earlier].kind == NodeKind::Event ? Edge::Kind::Order
                                    : m_work[earlier].lane == work.lane     ? Edge::Kind::Switch
                                                                            : Edge::Kind::OtherStream;
            m_causes.push_back({m_moments[earlier], kind, m_work[earlier].end + usualLagOf(kind), assumptions});
        };
        const std::vector<std::uint32_t>& lane = device.lanes[work.lane];
        const std::uint32_t previous = lane.empty() ? none : lane.back();
        m_causes.clear();
        after(previous, EveryAssumption);
        if (const std::uint32_t other = device.lastEnded; other != previous) {
            // Where waits for events are recorded, a kernel needs no other edge from another stream.
            const bool mayDepend = m_work[other].call <= work.call || work.call < 0;
            const bool isTold = m_recordsEvents && (work.kind == NodeKind::Kernel || work.kind == NodeKind::Copy);
            after(other, isTold || !mayDepend ? 0 : EveryAssumption);
        }
        // A step needs all of the one before. Without events, anything may need what ended since its lane last began.
        const bool beginsStep = work.step > device.step;
        device.step = std::max(device.step, work.step);
        for (const auto& [id, ended] : device.lanes)
            if (!ended.empty() && id != work.lane && ended.back() != device.lastEnded &&
                (beginsStep ||
                 (!m_recordsEvents && previous != none && m_work[ended.back()].end > m_work[previous].start)))
                after(ended.back(), beginsStep ? LikelyAssumption | TightAssumption : TightAssumption);
        if (work.kind == NodeKind::Event && streamTaskOf(work).kind == StreamTaskKind::EventWait)
            after(awaitedBy(work, device), LikelyAssumption | TightAssumption);

        if (const Moment launch = m_host ? m_host->launchOf(index) : Moment()) {
            const Ns returned = work.launchEnd <= work.start + longestSwitch ? work.launchEnd - longestSwitch : 0;
            m_causes.push_back({launch, Edge::Kind::Launch, std::max(launch.time + m_usual.afterLaunch, returned)});
        } else if (const std::uint32_t running = device.lastStarted;
                   running != none && !hasEndedBy(running, work.start)) {
            m_causes.push_back(
                {{m_moments[running].node, m_work[running].start}, Edge::Kind::FromStart, m_work[running].start, 0});
        } else if (index == 0 && m_opening) {
            m_causes.push_back({m_opening, Edge::Kind::Order, m_opening.time});
        }
    }

    Ns usualLagOf(Edge::Kind kind) const {
        return kind <= Edge::Kind::Launch ? m_graph.usualLags[static_cast<std::size_t>(kind)] : 0;
    }

    /// Without host events a gap is a fixed delay, unless the host can hardly have launched the kernels since the last
    /// gap any faster. Then it is the host that must get here, however fast those kernels are.
    Moment addGap(std::uint32_t index, const Cause& bound, Device& device, Ns until) {
        const DeviceWork& work = m_work[index];
        const Ns from = bound.moment.time;
        std::optional<HiddenWait> release;
        for (const HiddenWait& wait :
             std::span(std::ranges::lower_bound(m_hiddenWaits, work.start, {}, &HiddenWait::gapEnd),
                       std::ranges::upper_bound(m_hiddenWaits, work.start, {}, &HiddenWait::gapEnd))) {
            m_writer.edge(bound.moment, 0, bound.kind == Edge::Kind::FromStart ? bound.kind : Edge::Kind::Order);
            m_writer.node(NodeKind::Arrival, {from, from}, noId, work.step, wait.meeting);
            release = wait.lastArrival ? wait : release;
        }
        const Ns launches = index - device.afterGap;
        const bool isHostPaced = device.gap && from - device.gap.time <= launches * m_usual.hostPace * 3 / 2;
        std::uint8_t ofHost = 0;
        if (!release && device.gap && device.gap.time <= from && (isHostPaced || !device.hasExchangedSinceGap)) {
            ofHost = isHostPaced ? LikelyAssumption | TightAssumption : TightAssumption;
            m_writer.edge(device.gap);
            const Moment host = m_writer.node(NodeKind::InferredHost, {device.gap.time, from}, work.row, work.step);
            m_writer.edge(host, 0, Edge::Kind::Order, ofHost);
        }
        m_writer.edge(bound.moment, 0, bound.kind == Edge::Kind::FromStart ? bound.kind : Edge::Kind::Order,
                      EveryAssumption & ~ofHost);
        device.afterGap = index;
        device.hasExchangedSinceGap = false;
        return device.gap =
                   m_writer.node(NodeKind::Gap, {release ? *release->lastArrival - m_graph.shift : from, until},
                                 work.row, work.step, release ? release->meeting : std::int32_t{noId});
    }

    /// A copy from pageable memory, for one, starts only when its call has staged the data.
    Ns endOfLaunch(const DeviceWork& work) const {
        return work.launchEnd < 0 && work.queueItem != notQueued ? m_rank.activity->queue[work.queueItem].dequeueEnd
                                                                 : work.launchEnd;
    }

    /// What bound a task keeps its measured lag. A long one becomes a node, which an edit can change and a path names.
    Moment addDelay(std::uint32_t index, const Cause& bound, Device& device) {
        constexpr Ns longestStartup = 1'000'000;
        const DeviceWork& work = m_work[index];
        const Ns lag = usualLagOf(bound.kind);
        if (!m_host)
            return addGap(index, bound, device, work.start);
        const bool isStartup =
            bound.kind == Edge::Kind::Launch && work.start - std::max(bound.ready, endOfLaunch(work)) < longestStartup;
        const TimeRange time{bound.moment.time + lag, work.start};
        if (!isStartup && bound.kind == Edge::Kind::Launch && device.busy * 100 < time.length() &&
            device.lanes[work.lane].empty())
            return m_writer.node(NodeKind::Earlier, time, work.row, work.step);
        m_graph.doubtful += isStartup ? 0 : time.length();
        if (!isStartup && m_running.empty() && (work.step != noId || !m_hasSteps))
            m_graph.unexplainedIdle += std::max<Ns>(0, time.end - std::max(time.start, m_lastEnded.time));
        m_writer.edge(bound.moment, lag, bound.kind);
        return m_writer.node(isStartup ? NodeKind::Startup : NodeKind::Unexplained, time, work.row, work.step);
    }

    void startWork(std::uint32_t index) {
        const DeviceWork& work = m_work[index];
        Device& device = m_devices[work.device];
        listCauses(index, device);
        const auto bound = std::ranges::max_element(m_causes, {}, &Cause::ready);
        const bool isDelayed = bound != m_causes.end() &&
                               work.start - bound->moment.time > usualLagOf(bound->kind) * 5 / 4 + longestSwitch;
        if (isDelayed)
            m_writer.edge(addDelay(index, *bound, device));
        for (auto cause = m_causes.begin(); cause != m_causes.end(); ++cause) {
            const Ns lag = work.start - cause->moment.time;
            if (cause == bound || cause->assumptions != 0)
                m_writer.edge(cause->moment,
                              cause == bound && !isDelayed ? lag : std::min(lag, usualLagOf(cause->kind)), cause->kind,
                              cause == bound ? std::uint8_t{EveryAssumption} : cause->assumptions);
        }
        if (work.kind == NodeKind::Transfer) {
            m_moments[index] = m_writer.node(NodeKind::Arrival, {work.start, work.start}, work.source, work.step,
                                             static_cast<std::int32_t>(m_exchanges[work.source].meeting));
            for (auto [each, end] = m_meetings.awaitedOn[m_index].equal_range(work.source); each != end; ++each) {
                m_writer.edge(m_moments[index]);
                m_writer.node(NodeKind::Arrival, {work.start, work.start}, work.source, work.step,
                              meetingOfPartners(each->second));
            }
            device.hasExchangedSinceGap = true;
        } else {
            m_moments[index] = m_writer.node(work.kind, {work.start, work.end}, work.source, work.step);
        }
        device.lastStarted = index;
        device.busy += work.end - work.start;
        m_running.emplace(work.end, index);
    }

    std::uint32_t m_index;
    const Rank& m_rank;
    const Meetings& m_meetings;
    const std::vector<Exchange>& m_exchanges;
    RankGraph& m_graph;
    const std::vector<DeviceWork>& m_work;
    const std::vector<HiddenWait>& m_hiddenWaits;
    GraphWriter m_writer;
    UsualLags m_usual;
    std::vector<Moment> m_moments; ///< By work: its end or, while an exchange runs, its arrival.
    bool m_hasSteps;
    bool m_isOneStep;
    bool m_recordsEvents;
    std::optional<HostChain> m_host;
    std::map<std::int32_t, Device> m_devices;
    std::priority_queue<std::pair<Ns, std::uint32_t>, std::vector<std::pair<Ns, std::uint32_t>>, std::greater<>>
        m_running;
    std::vector<Cause> m_causes;
    Moment m_lastEnded;
    Moment m_opening;
};

} // namespace

RankGraph buildRankGraph(const Profile& profile, std::uint32_t rank, std::uint32_t lender,
                         const std::vector<std::int64_t>& steps, const std::vector<HiddenWait>& hiddenWaits) {
    const std::vector<DeviceWork> work = deviceWorkOf(profile, rank, lender);
    RankGraph graph{.lender = lender,
                    .stage = clusterOf(profile).places[rank].stage,
                    .shift = meetingsOf(profile).shifts[rank],
                    .hasHost = hasHostSide(profile.ranks[rank]) &&
                               std::ranges::any_of(work, [](const DeviceWork& each) { return each.call >= 0; }),
                    .lacksKernels = !work.empty() && !hasTimedKernels(profile.ranks[lender])};
    if (work.empty())
        return graph;
    // Room that a large graph leaves unused is never touched, and costs less than the copies of growing and shrinking.
    constexpr std::size_t largeWork = 50'000;
    graph.nodes.reserve(work.size() * (graph.hasHost ? 8 : 3));
    graph.edges.reserve(work.size() * (graph.hasHost ? 12 : 5));
    RankGraphBuilder(profile, rank, graph, work, steps, hiddenWaits).build();
    if (work.size() < largeWork) {
        graph.nodes.shrink_to_fit();
        graph.edges.shrink_to_fit();
    }
    return graph;
}

} // namespace npulens
