#include "core/derive/replay/graph.h"

#include "core/base/parallel.h"
#include "core/derive/derived.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/replay/rank_graph.h"
#include "core/derive/replay/tasks.h"

#include <numeric>

namespace npulens {
namespace {

std::vector<std::int64_t> stepsOnDevices(const Profile& profile) {
    std::set<std::int64_t> steps;
    std::int64_t previous = noId;
    const auto add = [&](std::int64_t step) {
        if (std::exchange(previous, step) != step)
            steps.insert(step);
    };
    for (std::size_t index = 0; index < profile.ranks.size(); ++index) {
        const Rank& rank = profile.ranks[index];
        if (!hasTimedKernels(rank))
            std::ranges::for_each(meetingsOf(profile).ofRank[index], add, &Exchange::step);
        else if (profile.sharesSteps(rank))
            std::ranges::for_each(rank.kernels.step, add);
    }
    steps.erase(noId);
    return steps.empty() ? std::vector<std::int64_t>{noId} : std::vector(steps.begin(), steps.end());
}

/// Nothing ties the clocks of ranks that never meet, so each such part of the job is taken to begin with the first.
void beginTogether(JobGraph& graph) {
    std::vector<std::uint32_t> parts(graph.ranks.size());
    std::iota(parts.begin(), parts.end(), 0);
    const auto partOf = [&parts](std::uint32_t rank) {
        while (parts[rank] != rank)
            rank = parts[rank] = parts[parts[rank]];
        return rank;
    };
    for (const std::vector<NodeRef>& members : graph.arrivals)
        for (const NodeRef member : members)
            parts[partOf(member.rank)] = partOf(members.front().rank);
    std::map<std::uint32_t, Ns> begins;
    for (std::uint32_t rank = 0; rank < parts.size(); ++rank) {
        if (const RankGraph& own = graph.ranks[rank]; !own.nodes.empty()) {
            Ns& begin = begins.try_emplace(partOf(rank), own.begin).first->second;
            begin = std::min(begin, own.begin);
        }
    }
    graph.begin = begins.empty() ? 0 : begins.begin()->second;
    for (std::uint32_t rank = 0; rank < parts.size() && begins.size() > 1; ++rank) {
        RankGraph& own = graph.ranks[rank];
        const Ns shift = own.nodes.empty() ? 0 : graph.begin - begins[partOf(rank)];
        own.shift += shift;
        own.begin += shift;
        for (Node& node : own.nodes)
            node.end += shift;
    }
}

/// Lets each rank run until it waits for a meeting that is not complete. Where all wait, the clocks or the matching are
/// wrong, and the earliest wait becomes a fixed delay.
void scheduleRanks(JobGraph& graph) {
    std::vector<std::uint32_t> missing(graph.arrivals.size());
    std::ranges::transform(graph.arrivals, missing.begin(), &std::vector<NodeRef>::size);
    std::vector<std::uint32_t> next(graph.ranks.size());
    std::vector<std::uint32_t> ready(graph.ranks.size());
    std::iota(ready.rbegin(), ready.rend(), 0);
    std::set<std::pair<Ns, std::uint32_t>> blocked;
    const auto nextOf = [&](std::uint32_t rank) -> Node& { return graph.ranks[rank].nodes[next[rank]]; };
    const auto arrive = [&](std::int32_t meeting) {
        for (const NodeRef member : --missing[meeting] == 0 ? std::span(graph.arrivals[meeting]) : std::span<NodeRef>())
            if (next[member.rank] < graph.ranks[member.rank].nodes.size() && nextOf(member.rank).meeting == meeting &&
                blocked.erase({nextOf(member.rank).end, member.rank}) > 0)
                ready.push_back(member.rank);
    };
    while (!ready.empty() || !blocked.empty()) {
        if (ready.empty()) {
            const std::uint32_t rank = ready.emplace_back(blocked.extract(blocked.begin()).value().second);
            RankGraph& own = graph.ranks[rank];
            Node& node = nextOf(rank);
            node.meeting = noId;
            node.duration = node.end - own.nodes[own.edgesOf(next[rank]).front().from].end;
            own.doubtful += node.duration;
            ++graph.cycles;
        }
        const std::uint32_t rank = ready.back();
        ready.pop_back();
        const std::uint32_t first = next[rank];
        for (; next[rank] < graph.ranks[rank].nodes.size(); ++next[rank]) {
            const Node& node = nextOf(rank);
            if (node.meeting != noId && node.kind == NodeKind::Arrival) {
                arrive(node.meeting);
            } else if (node.meeting != noId && missing[node.meeting] > 0) {
                blocked.emplace(node.end, rank);
                break;
            }
        }
        if (next[rank] > first)
            graph.schedule.push_back({rank, next[rank]});
    }
}

JobGraph buildJobGraph(const Profile& profile) {
    const auto recorded =
        static_cast<std::int32_t>(meetingsOf(profile).all.size() + meetingsOf(profile).otherPartners.size());
    const HiddenWaits hidden = findHiddenWaits(profile, recorded);
    const std::vector<std::uint32_t> lenders = findLenders(profile);
    JobGraph graph{.steps = stepsOnDevices(profile), .hiddenWaits = hidden.count};
    graph.ranks.resize(profile.ranks.size());
    parallelFor(graph.ranks.size(), [&](std::size_t rank, std::size_t) {
        graph.ranks[rank] = buildRankGraph(profile, rank, lenders[rank], graph.steps, hidden.ofRank[rank]);
    });
    graph.arrivals.resize(recorded + hidden.count);
    for (std::size_t meeting = 0; meeting < meetingsOf(profile).all.size(); ++meeting)
        graph.arrivals[meeting].reserve(meetingsOf(profile).all[meeting].memberCount);
    for (NodeRef ref; ref.rank < graph.ranks.size(); ++ref.rank)
        for (ref.node = 0; ref.node < graph.ranks[ref.rank].nodes.size(); ++ref.node)
            if (graph.at(ref).kind == NodeKind::Arrival)
                graph.arrivals[graph.at(ref).meeting].push_back(ref);
    beginTogether(graph);
    scheduleRanks(graph);
    return graph;
}

} // namespace

std::size_t JobGraph::nodeCount() const {
    return std::transform_reduce(ranks.begin(), ranks.end(), std::size_t{0}, std::plus(),
                                 [](const RankGraph& rank) { return rank.nodes.size(); });
}

const JobGraph& graphOf(const Profile& profile) {
    return derived<buildJobGraph>(profile);
}

} // namespace npulens
