#include "core/derive/replay/graph.h"

#include "core/base/parallel.h"
#include "core/derive/derived.h"
#include "core/derive/replay/fetch_ahead.h"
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
class Scheduler {
public:
    explicit Scheduler(JobGraph& graph)
        : m_graph(graph), m_missing(graph.arrivals.size()), m_places(graph.ranks.size()), m_ready(graph.ranks.size()) {
        std::ranges::transform(graph.arrivals, m_missing.begin(), &std::vector<NodeRef>::size);
        std::iota(m_ready.rbegin(), m_ready.rend(), 0);
    }

    void run() {
        while (!m_ready.empty() || breakCycle()) {
            const std::uint32_t rank = m_ready.back();
            m_ready.pop_back();
            advance(rank);
        }
    }

private:
    struct Place {
        std::uint32_t next = 0;
        std::int32_t awaited = noId; ///< The meeting that blocks the rank.
    };

    Node& nextOf(std::uint32_t rank) { return m_graph.ranks[rank].nodes[m_places[rank].next]; }

    void advance(std::uint32_t rank) {
        Place& place = m_places[rank];
        const std::uint32_t first = place.next;
        for (; place.next < m_graph.ranks[rank].nodes.size(); ++place.next) {
            const Node& node = nextOf(rank);
            if (node.meeting != noId && node.kind == NodeKind::Arrival) {
                arrive(node.meeting);
            } else if (node.meeting != noId && m_missing[node.meeting] > 0) {
                place.awaited = node.meeting;
                if (m_graph.cycles > 0)
                    m_blocked.emplace(node.end, rank);
                break;
            }
        }
        if (place.next > first)
            m_graph.schedule.push_back({rank, place.next});
    }

    void arrive(std::int32_t meeting) {
        if (--m_missing[meeting] == 0)
            for (const NodeRef member : m_graph.arrivals[meeting])
                if (m_places[member.rank].awaited == meeting)
                    release(member.rank);
    }

    void release(std::uint32_t rank) {
        if (m_graph.cycles > 0)
            m_blocked.erase({nextOf(rank).end, rank});
        m_places[rank].awaited = noId;
        m_ready.push_back(rank);
        fetchAhead(m_graph.ranks[rank].nodes, m_places[rank].next);
    }

    /// False if no rank waits.
    bool breakCycle() {
        for (std::uint32_t rank = 0; m_graph.cycles == 0 && rank < m_places.size(); ++rank)
            if (m_places[rank].awaited != noId)
                m_blocked.emplace(nextOf(rank).end, rank);
        if (m_blocked.empty())
            return false;
        ++m_graph.cycles;
        const std::uint32_t rank = m_blocked.begin()->second;
        release(rank);
        RankGraph& own = m_graph.ranks[rank];
        Node& node = nextOf(rank);
        node.meeting = noId;
        node.duration = node.end - own.nodes[own.edgesOf(m_places[rank].next).front().from].end;
        own.doubtful += node.duration;
        return true;
    }

    JobGraph& m_graph;
    std::vector<std::uint32_t> m_missing; ///< By meeting, the members that have not arrived.
    std::vector<Place> m_places;
    std::vector<std::uint32_t> m_ready;
    /// The ranks that wait, by the end of their wait. Most jobs have no cycle, so it is kept only from the first on.
    std::set<std::pair<Ns, std::uint32_t>> m_blocked;
};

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
    Scheduler(graph).run();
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
