#include "core/derive/replay/critical_path.h"

#include "core/derive/derived.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/replay/replay.h"

namespace npulens {
namespace {

std::vector<PathPiece> walkBack(const JobGraph& graph, NodeRef ref, TimeRange step) {
    std::vector<PathPiece> pieces;
    Ns reached = step.end;
    const auto add = [&](Ns from, PathPiece::What what, Edge::Kind edge = Edge::Kind::Order) {
        if (from = std::max(from, step.start); from < reached)
            pieces.push_back({{from, std::exchange(reached, from)}, ref, what, edge});
    };
    while (reached > step.start) {
        const Node& node = graph.at(ref);
        add(node.end - node.duration, PathPiece::What::Node);
        if (node.meeting != noId && node.kind != NodeKind::Arrival) {
            ref = std::ranges::max(graph.arrivals[node.meeting], {},
                                   [&graph](NodeRef each) { return graph.at(each).end; });
            continue;
        }
        const RankGraph& rank = graph.ranks[ref.rank];
        const auto momentOf = [&rank](const Edge& edge) {
            return rank.nodes[edge.from].end -
                   (edge.kind == Edge::Kind::FromStart ? rank.nodes[edge.from].duration : 0);
        };
        const Edge* bound = nullptr;
        for (const Edge& edge : rank.edgesOf(ref.node))
            if ((edge.assumptions & LikelyAssumption) != 0 &&
                (bound == nullptr || momentOf(edge) + edge.lag > momentOf(*bound) + bound->lag))
                bound = &edge;
        if (bound == nullptr) {
            add(step.start, PathPiece::What::LateStart);
        } else {
            add(momentOf(*bound), PathPiece::What::Lag, bound->kind);
            ref.node = bound->from;
        }
    }
    std::ranges::reverse(pieces);
    return pieces;
}

CriticalPath findCriticalPath(const Profile& profile) {
    const JobGraph& graph = graphOf(profile);
    CriticalPath path{measuredSteps(graph)};
    std::vector<std::optional<NodeRef>> lastNodes(graph.steps.size());
    for (NodeRef ref; ref.rank < graph.ranks.size(); ++ref.rank)
        for (ref.node = 0; ref.node < graph.ranks[ref.rank].nodes.size(); ++ref.node)
            if (const Node& node = graph.at(ref); node.step != noId && endsStep(node.kind) &&
                                                  node.end == path.steps[node.step].end && !lastNodes[node.step])
                lastNodes[node.step] = ref;
    for (std::size_t step = 0; step < lastNodes.size(); ++step)
        path.pieces.push_back(lastNodes[step] ? walkBack(graph, *lastNodes[step], path.steps[step])
                                              : std::vector<PathPiece>());
    return path;
}

std::vector<std::vector<Ns>> findTimesOnPath(const Profile& profile) {
    const JobGraph& graph = graphOf(profile);
    std::vector<std::vector<Ns>> times(profile.ranks.size());
    for (const std::vector<PathPiece>& pieces : criticalPathOf(profile).pieces) {
        for (const PathPiece& piece : pieces) {
            const NodeKind kind = graph.at(piece.node).kind;
            const std::int32_t row = rowOfNode(profile, piece.node);
            if (piece.what != PathPiece::What::Node || row == noId || !(endsStep(kind) || kind == NodeKind::AbsentWait))
                continue;
            const std::uint32_t lender = graph.ranks[piece.node.rank].lender;
            times[lender].resize(profile.ranks[lender].kernels.size());
            times[lender][row] += piece.time.length();
        }
    }
    return times;
}

} // namespace

const CriticalPath& criticalPathOf(const Profile& profile) {
    return derived<findCriticalPath>(profile);
}

const std::vector<std::vector<Ns>>& timesOnPath(const Profile& profile) {
    return derived<findTimesOnPath>(profile);
}

QStringList typesOnPath(const Profile& profile, std::size_t most) {
    const std::vector<std::vector<Ns>>& times = timesOnPath(profile);
    std::map<std::string_view, Ns> ofType;
    for (std::size_t rank = 0; rank < times.size(); ++rank) {
        const KernelTable& kernels = profile.wholeJob().ranks[rank].kernels;
        for (qsizetype row = 0; row < std::ssize(times[rank]); ++row)
            if (times[rank][row] > 0 && kernels.role[row] == KernelRole::Compute)
                ofType[profile.strings->view(kernels.typeOrName(row))] += times[rank][row];
    }
    std::vector<std::pair<std::string_view, Ns>> ordered(ofType.begin(), ofType.end());
    std::ranges::stable_sort(ordered, std::greater(), &std::pair<std::string_view, Ns>::second);
    QStringList types;
    for (const auto& [type, time] : std::span(ordered).first(std::min(most, ordered.size())))
        types << QString::fromUtf8(bytesOf(type));
    return types;
}

std::int32_t rowOfNode(const Profile& profile, NodeRef ref) {
    const Node& node = graphOf(profile).at(ref);
    if (node.source == noId || node.kind == NodeKind::Copy || node.kind == NodeKind::Event)
        return noId;
    const bool isOfExchange = node.kind == NodeKind::Transfer || node.kind == NodeKind::Unsplit ||
                              node.kind == NodeKind::AbsentWait || node.kind == NodeKind::Arrival;
    return isOfExchange ? meetingsOf(profile).ofRank[ref.rank][node.source].row : node.source;
}

} // namespace npulens
