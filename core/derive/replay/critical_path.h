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
    Edge::Kind edge = Edge::Kind::Order; ///< Of a lag.
};

struct CriticalPath {
    std::vector<TimeRange> steps; ///< By JobGraph::steps.
    /// Likewise. Those of a step are in the order of time, and fill it.
    std::vector<std::vector<PathPiece>> pieces;
};

/// From the end of each measured step back along whatever bound.
const CriticalPath& criticalPathOf(const Profile& profile);

/// By rank and row of the whole profile: the time that each kernel or operator is on the path.
const std::vector<std::vector<Ns>>& timesOnPath(const Profile& profile);

/// The types of compute kernels, by falling time on the path.
QStringList typesOnPath(const Profile& profile, std::size_t most);
/// The row of the kernel or operator that a node is, or leads to, in the table of its rank's lender. It may be noId.
std::int32_t rowOfNode(const Profile& profile, NodeRef node);

} // namespace npulens
