#pragma once

#include "core/derive/replay/edited_graph.h"
#include "core/derive/steps/call_steps.h"

namespace npulens {

/// The times that follow from a graph and the changes to it.
class Replay {
public:
    enum class Lags : std::uint8_t {
        Measured,
        /// Uses the median lags, and drops the delays that host events leave unexplained. This tests the graph, because
        /// the measured step comes out again only if the graph holds the dependencies that matter.
        Usual,
    };

    Replay(const JobGraph& graph, const EditedGraph& edited, Assumption assumption = LikelyAssumption,
           Lags lags = Lags::Measured);

    /// By JobGraph::steps. A step ends when the last rank ends it, and the next begins there.
    const std::vector<TimeRange>& steps() const { return m_steps; }

private:
    std::vector<TimeRange> m_steps;
};

/// Like Replay::steps(), from the capture's own times.
std::vector<TimeRange> measuredSteps(const JobGraph& graph);

/// The mean length of the `chosen` steps.
Ns meanLength(const JobGraph& graph, const std::vector<TimeRange>& steps, const Steps& chosen);

} // namespace npulens
