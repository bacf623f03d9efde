#include "core/derive/replay/levelling.h"

#include "core/base/statistics.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/steps/call_steps.h"
#include "core/model/operator_names.h"

#include <unordered_map>

namespace npulens {
namespace {

/// Calls `visit(rank, node, duration)` for the nodes of one kind.
template <typename Visit>
void forNodesOfKind(const JobGraph& graph, EditedGraph& edited, NodeKind kind, const Visit& visit) {
    for (std::uint32_t rank = 0; rank < graph.ranks.size(); ++rank)
        for (std::size_t index = 0; index < graph.ranks[rank].nodes.size(); ++index)
            if (const Node& node = graph.ranks[rank].nodes[index]; node.kind == kind)
                visit(rank, node, edited.ranks[rank].durationsToChange(graph.ranks[rank])[index]);
}

void levelKernels(const Profile& profile, const JobGraph& graph, EditedGraph& edited) {
    using Kind = std::array<StringId, 4>;
    const auto hash = [](const Kind& kind) { return qHashBits(kind.data(), sizeof kind); };
    std::unordered_map<Kind, std::pair<Ns, std::int64_t>, decltype(hash)> totals;
    const auto totalOf = [&](std::uint32_t rank, const Node& node) -> auto& {
        const KernelTable& kernels = profile.ranks[graph.ranks[rank].lender].kernels;
        const std::int32_t row = node.source;
        return totals[{kernels.typeOrName(row), kernels.inputShapes[row], kernels.outputShapes[row],
                       kernels.inputDtypes[row]}];
    };
    forNodesOfKind(graph, edited, NodeKind::Kernel, [&](std::uint32_t rank, const Node& node, Ns& duration) {
        auto& [time, count] = totalOf(rank, node);
        time += duration;
        ++count;
    });
    forNodesOfKind(graph, edited, NodeKind::Kernel, [&](std::uint32_t rank, const Node& node, Ns& duration) {
        const auto [time, count] = totalOf(rank, node);
        duration = (time + count / 2) / count;
    });
}

/// Transfers are alike in type, role, size of group and size of message. Where no size is recorded, collectives go by
/// their turn in the step.
void levelTransfers(const Profile& profile, const JobGraph& graph, EditedGraph& edited) {
    const Meetings& meetings = meetingsOf(profile);
    std::map<std::tuple<std::string_view, QString, std::uint32_t, std::int64_t>, std::vector<Ns*>> alike;
    std::map<std::tuple<std::uint32_t, std::int32_t, std::int32_t, std::string_view>, std::int64_t> turns;
    forNodesOfKind(graph, edited, NodeKind::Transfer, [&](std::uint32_t rank, const Node& node, Ns& duration) {
        const Exchange& exchange = meetings.ofRank[rank][node.source];
        const Meeting& meeting = meetings.all[exchange.meeting];
        const std::string_view type = typeOfOperator(profile.strings->view(exchange.name));
        double megabytes = 0;
        // Of a send and its receive, only one may record the size.
        for (const ExchangeRef member : meetings.membersOf(meeting).first(std::min(meeting.memberCount, 2U)))
            if (const auto& calls = profile.ranks[member.rank].calls; meetings.at(member).call != noId)
                for (const Transfer& transfer : calls->transfersOf(calls->calls[meetings.at(member).call]))
                    megabytes = std::max(megabytes, transfer.size);
        const std::int64_t size = megabytes > 0             ? fromMegabytes(megabytes)
                                  : exchange.isPointToPoint ? 0
                                                            : --turns[{rank, node.step, exchange.group, type}];
        alike[{type, exchange.group != noId ? clusterOf(profile).groups[exchange.group].role : QString(),
               meeting.memberCount, size}]
            .push_back(&duration);
    });
    for (auto& [kind, durations] : alike) {
        const auto middle = durations.begin() + (std::ssize(durations) - 1) / 2;
        std::ranges::nth_element(durations, middle, {}, [](const Ns* duration) { return *duration; });
        for (const Ns median = **middle; Ns * duration : durations)
            *duration = median;
    }
}

} // namespace

void levelDevices(const Profile& profile, EditedGraph& edited) {
    levelKernels(profile, graphOf(profile), edited);
    levelTransfers(profile, graphOf(profile), edited);
}

void levelHost(const Profile& profile, std::uint32_t rank, const Change& change, std::vector<Ns>& durations) {
    const JobGraph& graph = graphOf(profile);
    const RankGraph& own = graph.ranks[rank];

    const auto isChosen = [&](const Node& node) {
        return node.step != noId && includes(change.steps, graph.steps[node.step]);
    };
    const auto level = [&](NodeKind kind) {
        // Enough for a median, and the cost stays linear where many ranks are levelled.
        constexpr std::size_t mostPeers = 15;
        std::vector<Ns> totals;
        for (std::uint32_t other = 0; other < graph.ranks.size() && totals.size() < mostPeers; ++other) {
            const RankGraph& peer = graph.ranks[other];
            if (other == rank || peer.stage != own.stage || peer.hasHost != own.hasHost || peer.lacksKernels ||
                peer.nodes.empty())
                continue;
            Ns& total = totals.emplace_back(0);
            for (const Node& node : peer.nodes)
                total += node.kind == kind && isChosen(node) ? node.duration : 0;
        }
        std::vector<Ns*> pieces;
        for (std::size_t index = 0; index < own.nodes.size() && !totals.empty(); ++index)
            if (own.nodes[index].kind == kind && isChosen(own.nodes[index]))
                pieces.push_back(&durations[index]);
        std::ranges::sort(pieces, {}, [](const Ns* piece) { return *piece; });
        Ns left = totals.empty() ? 0 : lowerMedian(totals);
        for (std::size_t index = 0; index < pieces.size(); ++index)
            left -= *pieces[index] = std::min<Ns>(*pieces[index], left / static_cast<Ns>(pieces.size() - index));
    };
    for (const NodeKind kind : {NodeKind::HostWork, NodeKind::QueueWork, NodeKind::Gap})
        level(kind);
    for (std::size_t index = 0; index < own.nodes.size(); ++index)
        if (own.nodes[index].kind == NodeKind::InferredHost && isChosen(own.nodes[index]))
            durations[index] = 0;
}

} // namespace npulens
