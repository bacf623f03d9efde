#pragma once

#include "core/derive/replay/graph.h"

#include <algorithm>

namespace npulens {

/// A node that is in the graph already, and a moment of it on the rank's own clock.
struct Moment {
    std::uint32_t node = 0;
    Ns time = -1;

    explicit operator bool() const { return time >= 0; }
};

/// Appends to a rank's graph. Edges come first, and belong to the next node.
class GraphWriter {
public:
    GraphWriter(RankGraph& graph, const std::vector<std::int64_t>& steps) : m_graph(graph), m_steps(steps) {}

    void edge(Moment from, Ns lag = 0, Edge::Kind kind = Edge::Kind::Order,
              std::uint8_t assumptions = EveryAssumption) {
        if (!from)
            return;
        m_graph.edges.push_back(Edge{from.node, static_cast<std::int32_t>(lag), kind, assumptions});
        m_graph.reach = std::max(m_graph.reach, static_cast<std::uint32_t>(m_graph.nodes.size()) - from.node);
    }

    Moment node(NodeKind kind, TimeRange time, std::int32_t source, std::int32_t step, std::int32_t meeting = noId) {
        m_graph.nodes.push_back(
            Node{time.end + m_graph.shift, time.length(), m_firstEdge, source, meeting, indexOf(step), kind});
        m_firstEdge = static_cast<std::uint32_t>(m_graph.edges.size());
        return {static_cast<std::uint32_t>(m_graph.nodes.size() - 1), time.end};
    }

private:
    std::int32_t indexOf(std::int32_t step) {
        if (m_steps[m_latestStep] != step) {
            const auto place = std::ranges::lower_bound(m_steps, step);
            if (place == m_steps.end() || *place != step)
                return noId;
            m_latestStep = static_cast<std::int32_t>(place - m_steps.begin());
        }
        return m_latestStep;
    }

    RankGraph& m_graph;
    const std::vector<std::int64_t>& m_steps;
    std::uint32_t m_firstEdge = 0;
    std::int32_t m_latestStep = 0;
};

} // namespace npulens
