#pragma once

#include "core/model/profile.h"
#include <array>

// A node starts when the last of its edges lets it. Waiting is an edge and never a duration, or nothing could shrink.
// docs/replay.md gives the method.

namespace npulens {

enum class NodeKind : std::uint8_t {
    Kernel,
    Unrecorded, ///< What a rank without a kernel table does between its calls.
    Transfer,
    Unsplit, ///< A transfer that may hold waiting for absent ranks.
    StepEnd, ///< The host's work after the last task of a lone step. A step ends with the kinds up to here.
    Copy,
    Event,   ///< Its record, or the end of a wait for it.
    Arrival, ///< At a meeting.
    AbsentWait,
    HostWork,
    QueueWork,
    SyncReturn,
    Startup,      ///< From a launch to its task, beyond the usual.
    Earlier,      ///< Before the device's first work of note, while it ran what was launched before the capture.
    Unexplained,  ///< A delay for which the host's events give no reason.
    Gap,          ///< A delay on a rank without host events.
    InferredHost, ///< On such a rank, the host's work while the device ran the kernels between two gaps.
};

inline bool endsStep(NodeKind kind) {
    return kind <= NodeKind::StepEnd;
}

/// A large job has tens of millions of nodes and more edges, so both are packed.
struct Node {
    Ns end = 0; ///< As measured, on the aligned clock.
    Ns duration = 0;
    std::uint32_t firstEdge = 0;
    /// What the node stands for: the index of an exchange, the index of a stream task for a copy or an event, and
    /// otherwise the row of the kernel that the node is or leads to.
    std::int32_t source = noId;
    /// An Arrival node joins this meeting. Any other node waits for the meeting instead of its edges.
    std::int32_t meeting = noId;
    std::int32_t step : 27 = noId; ///< An index into JobGraph::steps.
    NodeKind kind : 5 = NodeKind::Kernel;
};

/// Captures leave some dependencies open. Replays under each assumption give the range of a prediction.
enum Assumption : std::uint8_t {
    LikelyAssumption = 1,
    LooseAssumption = 2, ///< Only what was seen to block.
    TightAssumption = 4, ///< All that may block.
    EveryAssumption = 7,
};

struct Edge {
    enum class Kind : std::uint8_t { Order, Switch, OtherStream, Launch, Sync, FromStart };

    std::uint32_t from = 0;    ///< An earlier node of the same rank.
    std::int32_t lag : 26 = 0; ///< Well under a millisecond, since a longer delay is a node.
    Kind kind : 3 = Kind::Order;
    std::uint8_t assumptions : 3 = EveryAssumption;
};

struct RankGraph {
    std::vector<Node> nodes; ///< In an order in which they can be replayed.
    std::vector<Edge> edges;
    std::uint32_t reach = 0;  ///< No edge leads back by more nodes than this.
    std::uint32_t lender = 0; ///< The rank whose kernels it uses: itself, or a rank with the same calls.
    std::int64_t stage = noId;
    Ns shift = 0;
    Ns begin = 0;                  ///< Of its first step.
    std::array<Ns, 4> usualLags{}; ///< By Edge::Kind, up to Launch.
    bool hasHost = false;
    bool lacksKernels = false; ///< It has no kernel table, and none to borrow.
    Ns doubtful = 0;           ///< The time of nodes whose dependencies are not known.
    Ns unexplainedIdle = 0;    ///< The part of its Unexplained nodes in which the device ran nothing.

    std::span<const Edge> edgesOf(std::uint32_t node) const {
        const std::size_t end = node + 1 < nodes.size() ? nodes[node + 1].firstEdge : edges.size();
        return std::span(edges).subspan(nodes[node].firstEdge, end - nodes[node].firstEdge);
    }
};

struct NodeRef {
    std::uint32_t rank = 0;
    std::uint32_t node = 0;
};

struct JobGraph {
    std::vector<RankGraph> ranks;    ///< In the order of Profile::ranks.
    std::vector<std::int64_t> steps; ///< Ascending. Only noId for a capture without steps.
    /// The order of the replay. Each entry says to run that rank's nodes up to, but not including, that node.
    std::vector<NodeRef> schedule;
    /// The Arrival nodes of each meeting. The meetings of meetingsOf() come first, then its `otherPartners`, then the
    /// hidden waits.
    std::vector<std::vector<NodeRef>> arrivals;
    std::int64_t hiddenWaits = 0;
    std::int64_t cycles = 0; ///< Exchanges that had to be made fixed delays.
    Ns begin = 0;

    std::size_t nodeCount() const;
    bool isEmpty() const { return schedule.empty(); }
    bool hasSteps() const { return !steps.empty() && steps.front() != noId; }
    const Node& at(NodeRef ref) const { return ranks[ref.rank].nodes[ref.node]; }
};

/// The graph of the whole job. It is empty if no rank has start times.
const JobGraph& graphOf(const Profile& profile);

} // namespace npulens
