#include "core/derive/replay/replay.h"

#include "core/base/statistics.h"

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

/// Ranks take turns every few nodes, too many of them for the processor to foresee what each will read next.
template <typename T>
void fetchAhead([[maybe_unused]] const std::vector<T>& list, [[maybe_unused]] std::size_t next) {
#ifdef __GNUC__
    constexpr std::size_t inCacheLine = 64 / sizeof(T);
    constexpr std::size_t ahead = 8;
    for (std::size_t index = next; index < std::min(next + ahead + inCacheLine, list.capacity()); index += inCacheLine)
        __builtin_prefetch(list.data() + index, 0, 2);
#endif
}

Ns medianArrivalOfLastStage(const JobGraph& graph, const std::vector<std::vector<Ns>>& ends, std::int32_t meeting) {
    std::map<std::int64_t, std::vector<Ns>> ofStage;
    for (const NodeRef arrival : graph.arrivals[meeting])
        ofStage[graph.ranks[arrival.rank].stage].push_back(ends[arrival.rank][arrival.node]);
    Ns last = std::numeric_limits<Ns>::min();
    for (auto& [stage, times] : ofStage)
        last = std::max(last, lowerMedian(times));
    return last;
}

} // namespace

Replay::Replay(const JobGraph& graph, const EditedGraph& edited, Assumption assumption, Lags lags) {
    constexpr Ns never = std::numeric_limits<Ns>::min();
    // Absurd factors must not overflow.
    const Ns latest = graph.begin + (Ns{1} << 61);
    std::vector<std::vector<Ns>> ends(graph.ranks.size());
    std::vector<Ns> met(graph.arrivals.size(), never);
    std::vector<bool> isPunctual = edited.isPunctual;
    isPunctual.resize(met.size());
    const auto timeOfMeeting = [&](std::int32_t meeting) {
        if (isPunctual[meeting])
            met[meeting] = medianArrivalOfLastStage(graph, ends, meeting);
        isPunctual[meeting] = false;
        return met[meeting];
    };
    StepSpans spans(graph);
    std::vector<std::uint32_t> nextEdges(graph.ranks.size());
    for (std::size_t turn = 0; turn < graph.schedule.size(); ++turn) {
        constexpr std::size_t turnsAhead = 4;
        if (turn + turnsAhead < graph.schedule.size()) {
            const std::uint32_t soon = graph.schedule[turn + turnsAhead].rank;
            fetchAhead(graph.ranks[soon].nodes, ends[soon].size());
            fetchAhead(graph.ranks[soon].edges, nextEdges[soon]);
            fetchAhead(edited.ranks[soon].durations, ends[soon].size());
            fetchAhead(ends[soon], ends[soon].size());
        }
        const NodeRef run = graph.schedule[turn];
        const std::uint32_t index = run.rank;
        const RankGraph& rank = graph.ranks[index];
        const EditedRank& changes = edited.ranks[index];
        const auto durationOf = [&](std::uint32_t node) {
            return lags == Lags::Usual && rank.nodes[node].kind == NodeKind::Unexplained ? 0
                   : changes.durations.empty()                                           ? rank.nodes[node].duration
                                                                                         : changes.durations[node];
        };
        const auto lagOf = [&](const Edge& edge) -> Ns {
            return edge.kind == Edge::Kind::FromStart ? edge.lag - durationOf(edge.from)
                   : lags == Lags::Measured || edge.kind == Edge::Kind::Order || edge.kind == Edge::Kind::Sync
                       ? edge.lag
                       : rank.usualLags[static_cast<std::size_t>(edge.kind)];
        };
        std::vector<Ns>& own = ends[index];
        own.reserve(rank.nodes.size());
        for (auto next = static_cast<std::uint32_t>(own.size()); next < run.node; ++next) {
            const Node& node = rank.nodes[next];
            Ns start = never;
            if (node.meeting != noId && node.kind != NodeKind::Arrival)
                start = timeOfMeeting(node.meeting);
            else
                for (const Edge& edge : rank.edgesOf(next))
                    if ((edge.assumptions & assumption) != 0 &&
                        (edge.kind != Edge::Kind::Sync || changes.skipsSync.empty() || !changes.skipsSync[next]))
                        start = std::max(start, own[edge.from] + lagOf(edge));
            start = start == never ? node.end - node.duration : std::min(start, latest);
            spans.add(node, {start, own.emplace_back(start + durationOf(next))});
            if (node.kind == NodeKind::Arrival)
                met[node.meeting] = std::max(met[node.meeting], start);
        }
        nextEdges[index] = rank.nodes[run.node - 1].firstEdge;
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
