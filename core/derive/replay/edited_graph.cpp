#include "core/derive/replay/edited_graph.h"

#include "core/base/parallel.h"
#include "core/derive/derived.h"
#include "core/derive/replay/levelling.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/steps/call_steps.h"

namespace npulens {
namespace {

using Target = Change::Target;

std::vector<bool> markedRows(const std::vector<std::uint32_t>& rows, qsizetype size) {
    std::vector<bool> marked(size);
    for (const std::uint32_t row : rows)
        marked[row] = true;
    return marked;
}

Coverage coverageOf(std::vector<TimeRange> ranges) {
    std::ranges::sort(ranges, {}, &TimeRange::start);
    Coverage covered;
    for (const TimeRange range : ranges)
        covered.add(range.start, range.end);
    return covered;
}

/// A clock error can make a duration negative, which is no work to scale.
void scaleDuration(Ns& duration, double factor) {
    constexpr double longest = 1e15;
    if (duration > 0)
        duration = std::llround(std::min(longest, static_cast<double>(duration) * factor));
}

/// The changes that concern single ranks.
class RankEditor {
public:
    RankEditor(const Profile& profile, std::uint32_t rank, Assumption assumption, EditedRank& edited)
        : m_profile(profile), m_job(graphOf(profile)), m_index(rank), m_graph(m_job.ranks[rank]),
          m_lender(profile.ranks[m_graph.lender]), m_assumption(assumption), m_edited(edited) {}

    void apply(const Change& change) {
        if (change.target == Target::Kernels)
            scaleKernels(change);
        else if (change.target == Target::Host)
            scaleHost(change);
        else if (change.target == Target::Synchronisations)
            skipSynchronisations(change);
        else if (change.target == Target::HostLikePeers)
            levelHost(m_profile, m_index, change, durations());
    }

private:
    std::vector<Ns>& durations() { return m_edited.durationsToChange(m_graph); }

    template <typename Visit>
    void forNodesIn(const Change& change, const Visit& visit) {
        const bool isOfAllSteps = change.steps.empty();
        std::uint32_t index = 0;
        for (const Node& node : m_graph.nodes) {
            if (isOfAllSteps || (node.step != noId && change.steps.contains(m_job.steps[node.step])))
                visit(node, index);
            ++index;
        }
    }

    void scaleKernels(const Change& change) {
        const std::vector<bool> rows =
            change.where ? markedRows(change.where->kernels, m_lender.kernels.size()) : std::vector<bool>();
        forNodesIn(change, [&](const Node& node, std::uint32_t index) {
            if (change.where ? node.kind == NodeKind::Kernel && rows[node.source]
                             : node.kind == NodeKind::Kernel || node.kind == NodeKind::Unrecorded)
                scaleDuration(durations()[index], change.factor);
        });
    }

    /// The framework works on while the queue's thread compiles, so an event counts only on its own thread.
    bool isOnQueueThread(TimeRange event) const {
        if (!m_lender.activity || m_lender.activity->queue.isEmpty())
            return false;
        const QList<QueueItem>& queue = m_lender.activity->queue;
        const std::vector<HostEvent>& calls = m_lender.activity->runtimeCalls;
        return std::any_of(std::ranges::lower_bound(calls, event.start, {}, &HostEvent::start),
                           std::ranges::upper_bound(calls, event.start, {}, &HostEvent::start),
                           [&](const HostEvent& call) {
                               return call.end == event.end &&
                                      std::ranges::binary_search(queue, call.thread, {}, &QueueItem::consumer);
                           });
    }

    void scaleHost(const Change& change) {
        const Occurrences everywhere;
        const Occurrences& where = change.where ? *change.where : everywhere;
        const std::vector<bool> rows = markedRows(where.kernels, m_lender.kernels.size());
        std::array<std::vector<TimeRange>, 2> ranges{where.stretches, where.stretches};
        for (const TimeRange event : where.hostEvents)
            ranges[static_cast<int>(isOnQueueThread(event))].push_back(event);
        const std::array covered{coverageOf(ranges[0]), coverageOf(ranges[1])};
        const bool namesTimes = !ranges[0].empty() || !ranges[1].empty();
        const bool isBorrowed = m_graph.lender != m_index;
        std::array<std::size_t, 2> places{};
        forNodesIn(change, [&](const Node& node, std::uint32_t index) {
            const bool isGuess = node.kind == NodeKind::Gap || node.kind == NodeKind::InferredHost;
            // What follows the return from a wait is the host's too, as in a blocking copy.
            const bool isNamed = change.where && (node.kind == NodeKind::SyncReturn || node.kind == NodeKind::Startup ||
                                                  node.kind == NodeKind::Copy);
            if (node.duration <= 0 || (isGuess ? m_assumption == TightAssumption && !change.where
                                               : node.kind != NodeKind::HostWork && node.kind != NodeKind::QueueWork &&
                                                     node.kind != NodeKind::StepEnd && !isNamed))
                return;
            double share = 1;
            if (const bool leadsToRow = node.source != noId && node.kind != NodeKind::Copy;
                change.where && !(leadsToRow && rows[node.source])) {
                if (!namesTimes)
                    return;
                // A borrowed gap lies where its twin's does.
                const Ns end =
                    isBorrowed && leadsToRow ? m_lender.kernels.start[node.source] : node.end - m_graph.shift;
                const bool isOfQueue =
                    node.kind == NodeKind::QueueWork ||
                    (isNamed && !m_lender.activity->queue.isEmpty() && node.kind == NodeKind::Startup);
                const auto thread = static_cast<std::size_t>(isOfQueue);
                const Ns part = covered[thread].within(end - node.duration, end, places[thread]);
                if (part == 0)
                    return;
                share = static_cast<double>(part) / static_cast<double>(node.duration);
            }
            scaleDuration(durations()[index], 1 + (change.factor - 1) * share);
        });
    }

    void skipSynchronisations(const Change& change) {
        const Coverage covered = coverageOf(change.where ? change.where->hostEvents : std::vector<TimeRange>());
        m_edited.skipsSync.resize(m_graph.nodes.size());
        forNodesIn(change, [&](const Node& node, std::uint32_t index) {
            const Ns end = node.end - m_graph.shift;
            if (node.kind == NodeKind::SyncReturn && (!change.where || covered.within(end - 1, end) > 0)) {
                m_edited.skipsSync[index] = true;
                durations()[index] = 0;
            }
        });
    }

    const Profile& m_profile;
    const JobGraph& m_job;
    std::uint32_t m_index;
    const RankGraph& m_graph;
    const Rank& m_lender;
    Assumption m_assumption;
    EditedRank& m_edited;
};

/// The changes that concern all members of a meeting. Several members may name one, and it then changes once.
class MeetingEditor {
public:
    MeetingEditor(const Profile& profile, Assumption assumption)
        : m_profile(profile), m_meetings(meetingsOf(profile)), m_assumption(assumption),
          m_ofChosen(m_meetings.all.size(), NAN), m_isPunctual(m_meetings.all.size()) {}

    void add(const Change& change) {
        if (change.rank == noId && !change.where && change.steps.empty() && change.target == Target::Transfers) {
            m_ofAll *= change.factor;
            return;
        }
        const Rank* only = m_profile.findRank(change.rank);
        for (const Rank& rank :
             change.rank == noId ? std::span(m_profile.ranks) : std::span(only, only != nullptr ? 1 : 0)) {
            const Occurrences everywhere;
            const Occurrences& where = change.where ? *change.where : everywhere;
            const std::vector<bool> rows = markedRows(where.kernels, rank.kernels.size());
            const std::vector<bool> calls = markedRows(where.calls, rank.calls ? std::ssize(rank.calls->calls) : 0);
            for (const Exchange& each : m_meetings.ofRank[&rank - m_profile.ranks.data()]) {
                if (!includes(change.steps, each.step) ||
                    (change.where && !(each.row != noId && rows[each.row]) && !(each.call != noId && calls[each.call])))
                    continue;
                if (change.target == Target::Lateness)
                    m_isPunctual[each.meeting] = true;
                else
                    m_ofChosen[each.meeting] = std::fmin(m_ofChosen[each.meeting], change.factor);
            }
        }
    }

    void apply(EditedGraph& edited) const {
        const JobGraph& graph = graphOf(m_profile);
        parallelFor(graph.ranks.size(), [&](std::size_t rank, std::size_t) {
            for (std::size_t index = 0; index < graph.ranks[rank].nodes.size(); ++index) {
                const Node& node = graph.ranks[rank].nodes[index];
                if (node.kind != NodeKind::Transfer && node.kind != NodeKind::Unsplit &&
                    node.kind != NodeKind::AbsentWait)
                    continue;
                const std::uint32_t meeting = m_meetings.ofRank[rank][node.source].meeting;
                const double factor = m_ofAll * (std::isnan(m_ofChosen[meeting]) ? 1 : m_ofChosen[meeting]);
                const bool isScaled = node.kind == NodeKind::Transfer ||
                                      (node.kind == NodeKind::Unsplit && m_assumption != TightAssumption);
                if (node.kind != NodeKind::Transfer && m_isPunctual[meeting])
                    edited.ranks[rank].durationsToChange(graph.ranks[rank])[index] = 0;
                else if (isScaled && factor != 1)
                    scaleDuration(edited.ranks[rank].durationsToChange(graph.ranks[rank])[index], factor);
            }
        });
        edited.isPunctual = m_isPunctual;
    }

private:
    const Profile& m_profile;
    const Meetings& m_meetings;
    Assumption m_assumption;
    double m_ofAll = 1;
    std::vector<double> m_ofChosen;
    std::vector<bool> m_isPunctual;
};

std::vector<std::vector<std::uint32_t>> nodesBeforeFirstStep(const Profile& profile) {
    const JobGraph& graph = graphOf(profile);
    std::vector<std::vector<std::uint32_t>> early(graph.ranks.size());
    parallelFor(graph.hasSteps() ? graph.ranks.size() : 0, [&](std::size_t rank, std::size_t) {
        const RankGraph& own = graph.ranks[rank];
        for (std::uint32_t index = 0; index < own.nodes.size(); ++index)
            if (own.nodes[index].step == noId && own.nodes[index].end <= own.begin)
                early[rank].push_back(index);
    });
    return early;
}

} // namespace

std::vector<Ns>& EditedRank::durationsToChange(const RankGraph& graph) {
    if (durations.empty()) {
        durations.reserve(graph.nodes.size());
        for (const Node& node : graph.nodes)
            durations.push_back(node.duration);
    }
    return durations;
}

EditedGraph applyEdit(const Profile& cutOrWhole, const Edit& edit, Assumption assumption) {
    const Profile& profile = cutOrWhole.wholeJob();
    const JobGraph& graph = graphOf(profile);
    EditedGraph edited{std::vector<EditedRank>(graph.ranks.size())};
    if (edit.empty())
        return edited;
    if (std::ranges::count(edit, Target::Level, &Change::target) > 0)
        levelDevices(profile, edited);

    std::optional<MeetingEditor> meetings;
    std::multimap<std::int64_t, const Change*> ofRank;
    for (const Change& change : edit) {
        if (change.target != Target::Transfers && change.target != Target::Lateness)
            ofRank.emplace(change.rank, &change);
        else
            (meetings ? *meetings : meetings.emplace(profile, assumption)).add(change);
    }
    if (meetings)
        meetings->apply(edited);
    const auto& early = derived<nodesBeforeFirstStep>(profile);
    parallelFor(graph.ranks.size(), [&](std::size_t rank, std::size_t) {
        RankEditor editor(profile, rank, assumption, edited.ranks[rank]);
        const std::int64_t own = profile.ranks[rank].id;
        const std::int64_t lender = profile.ranks[graph.ranks[rank].lender].id;
        // Kernels and events are named on the rank that has them, and a twin shares their fate.
        for (const std::int64_t id : std::set{noId, own, lender})
            for (auto [change, end] = ofRank.equal_range(id); change != end; ++change)
                if (id == noId || id == (change->second->where ? lender : own))
                    editor.apply(*change->second);
        // A change before the first step would only move it, and pass for a change in its length.
        if (std::vector<Ns>& durations = edited.ranks[rank].durations; !durations.empty())
            for (const std::uint32_t index : early[rank])
                durations[index] = graph.ranks[rank].nodes[index].duration;
    });
    return edited;
}

bool changesGraph(const Profile& profile, const Edit& edit) {
    const JobGraph& graph = graphOf(profile);
    const EditedGraph edited = applyEdit(profile, edit, LikelyAssumption);
    for (std::size_t meeting = 0; meeting < edited.isPunctual.size(); ++meeting)
        if (edited.isPunctual[meeting] && graph.arrivals[meeting].size() > 1)
            return true;
    for (std::size_t rank = 0; rank < graph.ranks.size(); ++rank)
        if (const EditedRank& own = edited.ranks[rank];
            std::find(own.skipsSync.begin(), own.skipsSync.end(), true) != own.skipsSync.end() ||
            (!own.durations.empty() &&
             !std::ranges::equal(own.durations, graph.ranks[rank].nodes, {}, {}, &Node::duration)))
            return true;
    return false;
}

} // namespace npulens
