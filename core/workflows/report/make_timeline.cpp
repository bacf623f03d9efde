#include "core/workflows/report/make_timeline.h"

#include "core/analyses/path/path_parts.h"
#include "core/analyses/timeline/common_clock.h"
#include "core/base/format.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/replay/tasks.h"
#include "core/workflows/report/rank_tracks.h"

#include <algorithm>

namespace npulens {
namespace {

class SceneMaker {
public:
    SceneMaker(const Context& context, const Advice& advice, const SceneChoice& choice)
        : m_context(context), m_job(context.profile().wholeJob()), m_graph(graphOf(m_job)), m_advice(advice),
          m_choice(choice) {
        m_scene.step = m_scene.shown = choice.time;
        widenForHosts();
        addPath();
    }

    /// The ranks after the first two stop once there are `enough` events.
    ReportTimeline::Scene make(std::size_t enough, std::int64_t& tooDeep) && {
        std::size_t count = 0;
        for (const std::uint32_t rank : m_choice.ranks) {
            m_context.progress.throwIfCancelled();
            if (count > enough && m_scene.ranks.size() > 1)
                break;
            m_scene.ranks.push_back(tracksOfRank(m_job, rank, m_scene.shown, marksOf(rank), tooDeep));
            for (const ReportTimeline::Track& track : m_scene.ranks.back().tracks)
                for (const ReportTimeline::Events& row : track.rows)
                    count += row.size();
        }
        std::ranges::sort(m_scene.ranks, {}, &ReportTimeline::RankTracks::index);
        for (const std::size_t finding : m_choice.findings)
            addSight(finding);
        describe();
        return std::move(m_scene);
    }

private:
    std::int64_t stepId() const { return m_choice.step ? m_graph.steps[*m_choice.step] : noId; }
    Ns shiftOf(std::uint32_t rank) const { return meetingsOf(m_job).shifts[rank]; }

    /// A host that runs ahead launches a step's kernels while the device is still at the step before.
    void widenForHosts() {
        const TimeRange step = m_scene.step;
        for (const std::uint32_t index : m_choice.ranks) {
            const Rank& rank = m_job.ranks[index];
            if (!rank.activity || !m_choice.step)
                continue;
            const auto include = [&, shift = shiftOf(index)](Ns time) {
                m_scene.shown.start = std::clamp(time + shift, step.start - step.length(), m_scene.shown.start);
            };
            for (const StepWindow& window : rank.activity->steps)
                if (window.step == stepId())
                    include(window.start);
            const KernelTable& kernels = rank.kernels;
            const TimeRange own = step.shifted(-shiftOf(index));
            for (qsizetype row = std::ranges::lower_bound(kernels.start, own.start) - kernels.start.begin();
                 row < kernels.size() && kernels.start[row] < own.end; ++row)
                if (kernels.callTime[row] >= 0)
                    include(kernels.callTime[row]);
        }
    }

    void addPath() {
        for (const std::vector<PathPiece>& pieces : criticalPathOf(m_job).pieces) {
            if (pieces.empty() || !m_scene.step.overlaps(pieces.front().time.start, pieces.back().time.end))
                continue;
            for (std::size_t index = 0; index < pieces.size(); ++index) {
                const PathPiece& piece = pieces[index];
                if (!m_scene.step.overlaps(piece.time.start, piece.time.end))
                    continue;
                // The device's own pause between two tasks would cut a run of kernels into thousands of pieces.
                if (piece.what == PathPiece::What::Lag && piece.time.length() <= longestSwitch &&
                    index + 1 < pieces.size() && continuesPath(partOf(pieces[index + 1])))
                    m_scene.path.back().end = piece.time.end;
                else
                    addPiece(piece);
            }
        }
    }

    bool continuesPath(std::uint32_t part) const { return !m_scene.path.empty() && m_scene.path.back().source == part; }

    std::uint32_t partOf(const PathPiece& piece) {
        const PathKind kind = kindOfPiece(m_graph, piece);
        const auto [known, isNew] = m_parts.try_emplace({piece.node.rank, kind, otherWorkKey(m_graph, piece)},
                                                        static_cast<std::uint32_t>(m_parts.size()));
        if (isNew)
            m_scene.pathParts.push_back(
                {piece.node.rank, titleOfPiece(m_graph, piece), pathKindTitle(kind), pathKindColour(kind)});
        return known->second;
    }

    void addPiece(const PathPiece& piece) {
        const std::uint32_t part = partOf(piece);
        if (!continuesPath(part))
            m_scene.path.push_back({.start = piece.time.start, .source = part, .kind = ReportTimeline::Kind::Path});
        m_scene.path.back().end = piece.time.end;
        m_scene.path.back().busy += piece.time.length();

        const Node& node = m_graph.at(piece.node);
        if (piece.what != PathPiece::What::Node || !(endsStep(node.kind) || node.kind == NodeKind::AbsentWait))
            return;
        const std::uint32_t rank = piece.node.rank;
        const std::int32_t row = rowOfNode(m_job, piece.node);
        const bool isOfExchange = kindOfPiece(m_graph, piece) == PathKind::Communication && node.source != noId;
        if (row != noId && m_graph.ranks[rank].lender == rank && (isOfExchange || node.kind == NodeKind::Kernel))
            m_onPath[rank].kernels.push_back(row);
        else if (isOfExchange)
            m_onPath[rank].calls.push_back(meetingsOf(m_job).ofRank[rank][node.source].call);
    }

    const Occurrences* occurrencesOf(std::size_t finding, std::uint32_t rank) const {
        if (!hasMoments(m_advice.findings[finding]))
            return nullptr;
        const std::vector<RankPart>& parts = m_advice.findings[finding].occurrences;
        const auto part = std::ranges::find(parts, m_job.ranks[rank].id, &RankPart::rank);
        return part != parts.end() ? part->where.get() : nullptr;
    }

    RankMarks marksOf(std::uint32_t rank) {
        RankMarks marks{.path = std::move(m_onPath[rank])};
        for (const std::size_t finding : m_choice.findings)
            if (const Occurrences* where = occurrencesOf(finding, rank))
                for (std::uint32_t& row : marks.findings.emplace_back(finding, *where).second.kernels)
                    row = m_context.profile().ranks[rank].wholeRow(row);
        return marks;
    }

    static bool hasMarkOf(const ReportTimeline::RankTracks& rank, std::size_t finding) {
        for (const ReportTimeline::Track& track : rank.tracks)
            for (const ReportTimeline::Events& row : track.rows)
                for (const ReportTimeline::Event& event : row)
                    if ((event.findings >> finding & 1U) != 0)
                        return true;
        return false;
    }

    void addSight(std::size_t finding) {
        const bool isTimed = hasMoments(m_advice.findings[finding]);
        const std::set<std::int64_t> blamed = blamedRanks(m_advice.findings[finding]);
        ReportTimeline::Sight sight{finding};
        for (const ReportTimeline::RankTracks& rank : m_scene.ranks) {
            const std::size_t before = sight.stretches.size();
            if (const Occurrences* where = occurrencesOf(finding, rank.index))
                for (const TimeRange own : where->stretches)
                    if (const TimeRange time = own.shifted(shiftOf(rank.index));
                        m_scene.shown.overlaps(time.start, time.end))
                        sight.stretches.emplace_back(rank.index, time);
            if (isTimed ? sight.stretches.size() > before || hasMarkOf(rank, finding)
                        : blamed.contains(m_job.ranks[rank.index].id))
                sight.ranks.insert(rank.index);
        }
        constexpr std::size_t mostStretches = 1000;
        sight.allStretches = sight.stretches.size();
        std::ranges::stable_sort(sight.stretches, std::greater(),
                                 [](const auto& each) { return each.second.length(); });
        sight.stretches.resize(std::min(sight.allStretches, mostStretches));
        if (!sight.ranks.empty())
            m_scene.sights.push_back(std::move(sight));
    }

    void describe() {
        using Reason = SceneChoice::Reason;
        const Text step = m_choice.reason == Reason::Range ? Text::tr("Chosen range")
                          : stepId() == noId               ? Text::tr("Whole capture")
                                                           : Text::tr("Step %1").arg(stepId());
        const auto steps =
            std::ranges::count_if(m_graph.steps, [this](std::int64_t id) { return m_context.filter.hasStep(id); });
        const Text why = m_choice.reason == Reason::Typical && steps > 1
                             ? Text::tr("the median of %1 steps").arg(formatCount(steps))
                         : m_choice.reason == Reason::Finding
                             ? Text::tr("shown for %1").arg(m_advice.findings[m_choice.findings.front()].id)
                             : Text();
        std::set<std::int64_t> ids;
        for (const ReportTimeline::RankTracks& rank : m_scene.ranks)
            ids.insert(m_job.ranks[rank.index].id);
        m_scene.title = Text::list({step, Text::literal(formatDuration(m_scene.step.length())), why});
        m_scene.choice = ids.size() == m_job.ranks.size() ? Text()
                                                          : Text::tr("Ranks shown: %1, which are %2 of %3.")
                                                                .arg(formatRangesBriefly(ids))
                                                                .arg(formatCount(std::ssize(ids)))
                                                                .arg(formatCount(std::ssize(m_job.ranks)));
    }

    const Context& m_context;
    const Profile& m_job;
    const JobGraph& m_graph;
    const Advice& m_advice;
    const SceneChoice& m_choice;
    ReportTimeline::Scene m_scene;
    std::map<std::tuple<std::uint32_t, PathKind, int>, std::uint32_t> m_parts;
    std::map<std::uint32_t, Occurrences> m_onPath;
};

Text describeClocks(const Profile& job, const ReportTimeline& timeline) {
    std::set<std::int64_t> shown;
    for (const ReportTimeline::Scene& scene : timeline.scenes)
        for (const ReportTimeline::RankTracks& rank : scene.ranks)
            shown.insert(job.ranks[rank.index].id);
    return shown.size() < 2 ? Text() : describeEstimatedClock(job, shown);
}

std::vector<Text> timelineOmissions(const Profile& job, const ReportTimeline& timeline, const Advice& advice,
                                    std::int64_t tooDeep) {
    if (timeline.scenes.empty())
        return {Text::tr("The timeline, which needs kernels or communication with start times. The window's timeline "
                         "shows any other events.")};
    QStringList unseen;
    for (std::size_t index = 0; index < std::min(advice.findings.size(), ReportTimeline::mostFindings); ++index)
        if (const Finding& finding = advice.findings[index]; hasMoments(finding) && !timeline.shows(index))
            unseen << finding.id;
    const bool lacksSome =
        graphOf(job).steps.size() > timeline.scenes.size() || job.ranks.size() > timeline.scenes.front().ranks.size();
    const bool hasHost = std::ranges::any_of(job.ranks, [](const Rank& rank) { return rank.activity != nullptr; });
    return {lacksSome ? Text::sentences({Text::tr("The timeline of other steps and ranks. --timeline-step and "
                                                  "--timeline-rank choose them."),
                                         timeline.scenes.front().choice})
                      : Text(),
            hasHost ? Text::tr("On the timeline: Python functions, the task queue, event waits and counters. The "
                               "window shows them.")
                    : Text(),
            unseen.isEmpty()
                ? Text()
                : Text::tr("These findings lie outside the timeline's steps and ranks: %1.").arg(unseen.join(", ")),
            advice.findings.size() > ReportTimeline::mostFindings
                ? Text::tr("Only the first %1 findings link to the timeline. --finding chooses others.")
                      .arg(static_cast<std::int64_t>(ReportTimeline::mostFindings))
                : Text(),
            tooDeep > 0 ? Text::tr("Events nested too deep to show: %1").arg(formatCount(tooDeep)) : Text()};
}

} // namespace

ReportTimeline makeReportTimeline(const Context& context, const Advice& advice, const TimelineWish& wish,
                                  std::size_t mostEvents) {
    ReportTimeline timeline;
    std::int64_t tooDeep = 0;
    for (const SceneChoice& choice : chooseScenes(context.profile(), context.filter, advice, wish)) {
        // Fewer ranks in full detail tell more than many that are all joined.
        const std::size_t enough = !timeline.scenes.empty() ? mostEvents / 8
                                   : wish.ranks.empty()     ? mostEvents * 2 / 3
                                                            : std::numeric_limits<std::size_t>::max();
        timeline.scenes.push_back(SceneMaker(context, advice, choice).make(enough, tooDeep));
    }
    timeline.coarsen(mostEvents);
    timeline.clocks = describeClocks(context.profile().wholeJob(), timeline);
    timeline.omissions = timelineOmissions(context.profile().wholeJob(), timeline, advice, tooDeep);
    return timeline;
}

} // namespace npulens
