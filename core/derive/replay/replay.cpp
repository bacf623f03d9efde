#include "core/derive/replay/replay.h"

#include "core/base/statistics.h"
#include "core/derive/replay/fetch_ahead.h"

#include <bit>
#include <unordered_map>

namespace npulens {
namespace {

/// From the first to the last moment of each step's nodes.
class StepSpans {
public:
    explicit StepSpans(const JobGraph& graph)
        : m_graph(graph),
          m_spans(graph.steps.size(), {std::numeric_limits<Ns>::max(), std::numeric_limits<Ns>::min()}) {}

    void add(const Node& node, TimeRange time) {
        if (node.step != noId && endsStep(node.kind))
            m_spans[node.step] = m_spans[node.step].united(time);
    }

    /// A step that follows no recorded one begins with its own first kernel.
    std::vector<TimeRange> joined() && {
        Ns end = m_graph.begin;
        for (std::size_t index = 0; index < m_spans.size(); ++index) {
            TimeRange& span = m_spans[index];
            const bool follows =
                index == 0 || m_graph.steps[index] == m_graph.steps[index - 1] + 1 || span.start > span.end;
            span.start = follows ? end : std::max(end, span.start);
            end = span.end = std::max(span.start, span.end);
        }
        return std::move(m_spans);
    }

private:
    const JobGraph& m_graph;
    std::vector<TimeRange> m_spans;
};

constexpr Ns never = std::numeric_limits<Ns>::min();

/// When each meeting can start.
class MeetingTimes {
public:
    MeetingTimes(const JobGraph& graph, const EditedGraph& edited)
        : m_times(graph.arrivals.size(), never), m_isPunctual(edited.isPunctual) {
        m_isPunctual.resize(m_times.size());
    }

    void arrive(std::int32_t meeting, std::int64_t stage, Ns time) {
        if (m_isPunctual[meeting])
            m_arrivals[meeting][stage].push_back(time);
        else
            m_times[meeting] = std::max(m_times[meeting], time);
    }

    /// After all members have arrived.
    Ns startOf(std::int32_t meeting) {
        if (m_isPunctual[meeting]) {
            m_isPunctual[meeting] = false;
            for (auto& [stage, times] : m_arrivals[meeting])
                m_times[meeting] = std::max(m_times[meeting], lowerMedian(times));
            m_arrivals.erase(meeting);
        }
        return m_times[meeting];
    }

private:
    std::vector<Ns> m_times;
    std::vector<bool> m_isPunctual;
    /// Of punctual meetings that have not started, by stage.
    std::unordered_map<std::int32_t, std::map<std::int64_t, std::vector<Ns>>> m_arrivals;
};

/// How far one rank has been replayed. It remembers the ends of only as many nodes as an edge can lead back, which
/// keeps the replay of a wide job in the processor's cache.
class RankReplay {
public:
    RankReplay(const RankGraph& graph, const EditedRank& edited)
        : m_graph(graph), m_edited(edited), m_mask(std::bit_ceil(graph.reach + 1) - 1),
          m_ends(std::min<std::size_t>(m_mask + 1, graph.nodes.size())) {}

    std::uint32_t next() const { return m_next; }

    Q_ALWAYS_INLINE void prepare() const {
        fetchAhead(m_graph.nodes, m_next);
        fetchAhead(m_graph.edges, m_nextEdge);
        fetchAhead(m_edited.durations, m_next);
        fetchAhead(m_ends, m_next & m_mask);
    }

    Ns durationOf(std::uint32_t node, Replay::Lags lags) const {
        if (lags == Replay::Lags::Usual && m_graph.nodes[node].kind == NodeKind::Unexplained)
            return 0;
        return m_edited.durations.empty() ? m_graph.nodes[node].duration : m_edited.durations[node];
    }

    /// When its edges let the next node start; `never` if it has none.
    Ns nextStart(Assumption assumption, Replay::Lags lags) const {
        Ns start = never;
        for (const Edge& edge : m_graph.edgesOf(m_next))
            if ((edge.assumptions & assumption) != 0 &&
                (edge.kind != Edge::Kind::Sync || m_edited.skipsSync.empty() || !m_edited.skipsSync[m_next]))
                start = std::max(start, m_ends[edge.from & m_mask] + lagOf(edge, lags));
        return start;
    }

    void endNext(Ns end) {
        m_nextEdge = m_graph.nodes[m_next].firstEdge;
        m_ends[m_next++ & m_mask] = end;
    }

private:
    Ns lagOf(const Edge& edge, Replay::Lags lags) const {
        if (edge.kind == Edge::Kind::FromStart)
            return edge.lag - durationOf(edge.from, lags);
        const bool isMeasured =
            lags == Replay::Lags::Measured || edge.kind == Edge::Kind::Order || edge.kind == Edge::Kind::Sync;
        return isMeasured ? edge.lag : m_graph.usualLags[static_cast<std::size_t>(edge.kind)];
    }

    const RankGraph& m_graph;
    const EditedRank& m_edited;
    std::uint32_t m_next = 0;
    std::uint32_t m_nextEdge = 0;
    std::uint32_t m_mask;
    std::vector<Ns> m_ends;
};

} // namespace

Replay::Replay(const JobGraph& graph, const EditedGraph& edited, Assumption assumption, Lags lags) {
    // Absurd factors must not overflow.
    const Ns latest = graph.begin + (Ns{1} << 61);
    std::vector<RankReplay> ranks;
    ranks.reserve(graph.ranks.size());
    for (std::size_t rank = 0; rank < graph.ranks.size(); ++rank)
        ranks.emplace_back(graph.ranks[rank], edited.ranks[rank]);
    MeetingTimes meetings(graph, edited);
    StepSpans spans(graph);
    for (std::size_t turn = 0; turn < graph.schedule.size(); ++turn) {
        constexpr std::size_t turnsAhead = 4;
        if (turn + turnsAhead < graph.schedule.size())
            ranks[graph.schedule[turn + turnsAhead].rank].prepare();
        const NodeRef until = graph.schedule[turn];
        const RankGraph& rank = graph.ranks[until.rank];
        for (RankReplay& own = ranks[until.rank]; own.next() < until.node;) {
            const Node& node = rank.nodes[own.next()];
            const bool arrives = node.kind == NodeKind::Arrival;
            Ns start =
                node.meeting != noId && !arrives ? meetings.startOf(node.meeting) : own.nextStart(assumption, lags);
            start = start == never ? node.end - node.duration : std::min(start, latest);
            const Ns end = start + own.durationOf(own.next(), lags);
            own.endNext(end);
            spans.add(node, {start, end});
            if (arrives)
                meetings.arrive(node.meeting, rank.stage, start);
        }
    }
    m_steps = std::move(spans).joined();
}

std::vector<TimeRange> measuredSteps(const JobGraph& graph) {
    StepSpans spans(graph);
    for (const RankGraph& rank : graph.ranks)
        for (const Node& node : rank.nodes)
            spans.add(node, {node.end - node.duration, node.end});
    return std::move(spans).joined();
}

Ns meanLength(const JobGraph& graph, const std::vector<TimeRange>& steps, const Steps& chosen) {
    Ns total = 0;
    Ns count = 0;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (includes(chosen, graph.steps[index])) {
            total += steps[index].length();
            ++count;
        }
    }
    return count > 0 ? (total + count / 2) / count : 0;
}

} // namespace npulens
