#pragma once

#include "core/derive/replay/graph.h"

namespace npulens {

/// A stretch of the critical path, on the aligned clock.
struct PathPiece {
    enum class What : std::uint8_t {
        Node,
        Lag,       ///< Before the node.
        LateStart, ///< Before the first node of its rank.
    };

    TimeRange time;
    NodeRef node;
    What what = What::Node;
    Edge::Kind edge = Edge::Kind::Order; ///< Set if the piece is a lag.
};

struct CriticalPath {
    std::vector<TimeRange> steps; ///< By JobGraph::steps.
    /// The pieces of each of `steps`. They are in time order, and together they fill the step.
    std::vector<std::vector<PathPiece>> pieces;
};

/// Walks back from the end of each measured step, always to whatever a node waited for last.
const CriticalPath& criticalPathOf(const Profile& profile);

/// By rank and row of the whole profile: the time that each kernel or operator is on the path.
const std::vector<std::vector<Ns>>& timesOnPath(const Profile& profile);

/// The types of compute kernels, by falling time on the path.
QStringList typesOnPath(const Profile& profile, std::size_t most);
/// The row of the kernel or operator that a node is, or leads to, in the table of its rank's lender. It may be noId.
std::int32_t rowOfNode(const Profile& profile, NodeRef node);

} // namespace npulens
