#include "core/workflows/report/scene_choice.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/replay/prediction.h"
#include "core/result/path_lead.h"
#include "core/result/report_timeline.h"

#include <algorithm>

namespace npulens {
namespace {

constexpr std::size_t mostScenes = 4;
constexpr std::size_t mostRanksOfFirstScene = 8;
constexpr std::size_t mostRanksOfOtherScenes = 3;

class SceneChooser {
public:
    SceneChooser(const Profile& profile, const Filter& scope, const TimelineWish& wish)
        : m_profile(profile), m_scope(scope), m_wish(wish), m_graph(graphOf(profile)), m_path(criticalPathOf(profile)),
          m_meetings(meetingsOf(profile)) {
        for (std::uint32_t index = 0; index < profile.ranks.size(); ++index) {
            const Rank& rank = profile.wholeJob().ranks[index];
            if ((wish.ranks.empty() ? scope.hasRank(rank.id) : wish.ranks.contains(rank.id)) &&
                (hasTimedKernels(rank) || !m_meetings.ofRank[index].empty()))
                m_candidates.emplace(rank.id, index);
        }
    }

    std::vector<SceneChoice> choose(const Advice& advice) && {
        if (m_candidates.empty())
            return {};
        m_scenes.push_back(firstScene());
        if (!m_wish.ranks.empty())
            for (const auto& [id, index] : m_candidates)
                m_scenes.front().ranks.push_back(index);
        for (std::size_t index = 0; index < std::min(advice.findings.size(), ReportTimeline::mostFindings); ++index)
            if (advice.findings[index].category != Category::Environment)
                place(advice.findings[index], index);
        for (SceneChoice& scene : m_scenes)
            fill(scene);
        return std::move(m_scenes);
    }

private:
    SceneChoice sceneOfStep(SceneChoice::Reason reason, std::size_t step) const {
        return {.reason = reason, .step = step, .time = m_path.steps[step]};
    }

    SceneChoice firstScene() const {
        const std::uint32_t first = m_candidates.begin()->second;
        if (const std::optional<TimeRange>& range = m_profile.ranks[first].range)
            return {.reason = SceneChoice::Reason::Range, .time = range->shifted(m_meetings.shifts[first])};
        if (!m_wish.step)
            return sceneOfStep(SceneChoice::Reason::Typical, typicalStepOfPath(m_profile, m_scope.steps));
        const auto asked = std::ranges::find(m_graph.steps, *m_wish.step);
        if (asked == m_graph.steps.end())
            throw UsageError("wrong-usage", m_profile.path,
                             Text::tr("The timeline cannot show step %1.").arg(*m_wish.step),
                             m_graph.hasSteps() ? Text::tr("These steps have start times: %1.")
                                                      .arg(formatRanges({m_graph.steps.begin(), m_graph.steps.end()}))
                                                : Text::tr("The capture has no steps."));
        return sceneOfStep(SceneChoice::Reason::Asked, asked - m_graph.steps.begin());
    }

    std::size_t roomOf(const SceneChoice& scene) const {
        return scene.reason == SceneChoice::Reason::Finding ? mostRanksOfOtherScenes
               : m_wish.ranks.empty()                       ? mostRanksOfFirstScene
                                                            : m_candidates.size();
    }

    /// Whether the scene now has the rank.
    bool add(SceneChoice& scene, std::uint32_t rank) const {
        if (std::ranges::count(scene.ranks, rank) > 0)
            return true;
        if (scene.ranks.size() >= roomOf(scene) || !m_candidates.contains(m_profile.ranks[rank].id))
            return false;
        scene.ranks.push_back(rank);
        return true;
    }

    void addById(SceneChoice& scene, std::int64_t id) const {
        if (m_candidates.contains(id))
            add(scene, m_candidates.at(id));
    }

    /// The longest of its moments that touch `within`, on the aligned clock.
    std::optional<TimeRange> longestMoment(const RankPart& part, TimeRange within) const {
        const std::uint32_t index = m_candidates.at(part.rank);
        std::optional<TimeRange> longest;
        const auto see = [&](TimeRange own) {
            const TimeRange time = own.shifted(m_meetings.shifts[index]);
            if (within.overlaps(time.start, time.end) && (!longest || time.length() > longest->length()))
                longest = time;
        };
        const KernelTable& kernels = m_profile.ranks[index].kernels;
        for (const std::uint32_t row : part.where->kernels)
            see({kernels.start[row], kernels.end(row)});
        std::ranges::for_each(part.where->hostEvents, see);
        std::ranges::for_each(part.where->stretches, see);
        if (const std::set calls(part.where->calls.begin(), part.where->calls.end()); !calls.empty())
            for (const Exchange& exchange : m_meetings.ofRank[index])
                if (exchange.call != noId && calls.contains(exchange.call))
                    see({exchange.start, exchange.end});
        return longest;
    }

    /// Those on ranks that may be shown, the worst first.
    std::vector<const RankPart*> partsOf(const Finding& finding) const {
        std::vector<const RankPart*> parts;
        for (const RankPart& part : finding.occurrences)
            if (m_candidates.contains(part.rank))
                parts.push_back(&part);
        std::ranges::stable_sort(parts, std::greater(),
                                 [](const RankPart* part) { return std::pair(part->lost.value_or(0), part->count); });
        return parts;
    }

    bool showMoments(SceneChoice& scene, const std::vector<const RankPart*>& parts) const {
        const auto occurs = [&](const RankPart* part) { return part->where && longestMoment(*part, scene.time); };
        const auto worst = std::ranges::find_if(parts, occurs);
        if (worst == parts.end())
            return false;
        // A rank that is shown anyway will do if it is nearly as bad, or if there is no room for the worst.
        const auto isShown = [&](const RankPart* part) {
            return std::ranges::count(scene.ranks, m_candidates.at(part->rank)) > 0 && occurs(part);
        };
        const auto shown = std::find_if(worst, parts.end(), isShown);
        if (shown != parts.end() && (*shown)->lost.value_or(0) * 5 >= (*worst)->lost.value_or(0) * 4)
            return true;
        return add(scene, m_candidates.at((*worst)->rank)) || shown != parts.end();
    }

    bool isInStepsOf(const Finding& finding, const SceneChoice& scene) const {
        return !scene.step || includes(finding.steps, m_graph.steps[*scene.step]);
    }

    bool showRanks(SceneChoice& scene, const Finding& finding, const std::vector<const RankPart*>& parts) const {
        if (!isInStepsOf(finding, scene))
            return false;
        const std::set<std::int64_t> blamed = blamedRanks(finding);
        if (!parts.empty())
            addById(scene, parts.front()->rank);
        const auto isShown = [&] {
            return std::ranges::any_of(scene.ranks,
                                       [&](std::uint32_t rank) { return blamed.contains(m_profile.ranks[rank].id); });
        };

        for (auto next = blamed.begin(); next != blamed.end() && !isShown(); ++next)
            addById(scene, *next);
        return isShown();
    }

    /// The index of the step in which it is worst.
    std::optional<std::size_t> stepOf(const Finding& finding, const std::vector<const RankPart*>& parts) const {
        const auto timed =
            hasMoments(finding)
                ? std::ranges::find_if(parts, [](const RankPart* part) { return part->where != nullptr; })
                : parts.end();
        const TimeRange all{m_path.steps.front().start, m_path.steps.back().end};
        const std::optional<TimeRange> moment = timed != parts.end() ? longestMoment(**timed, all) : std::nullopt;
        const Ns middle = moment ? moment->start + moment->length() / 2 : 0;
        std::optional<std::size_t> first;
        for (std::size_t step = 0; step < m_graph.steps.size(); ++step) {
            const std::int64_t id = m_graph.steps[step];
            if (!m_scope.hasStep(id) || (finding.subject != Subject::Work && !includes(finding.steps, id)))
                continue;
            if (moment && m_path.steps[step].overlaps(middle, middle))
                return step;
            if (!first && finding.steps.contains(id))
                first = step;
        }
        return first;
    }

    void place(const Finding& finding, std::size_t index) {
        const std::vector<const RankPart*> parts = partsOf(finding);
        const auto tryScene = [&, isTimed = hasMoments(finding)](SceneChoice& scene) {
            const bool isShown = isTimed ? showMoments(scene, parts) : showRanks(scene, finding, parts);
            if (!isShown)
                return false;
            scene.findings.push_back(index);
            if (!finding.links.empty())
                for (const std::int64_t end : {finding.links.front().first, finding.links.front().second})
                    addById(scene, end);
            return true;
        };
        // A link that is slow in one step has the same transfers in the others, where there is nothing to see.
        const auto tryFitting = [&](SceneChoice& scene) {
            return (finding.subject == Subject::Work || isInStepsOf(finding, scene)) && tryScene(scene);
        };
        if (std::ranges::any_of(m_scenes, tryFitting) || m_scenes.size() == mostScenes || !m_scenes.front().step ||
            finding.severity == Severity::Note)
            return;
        if (const std::optional<std::size_t> step = stepOf(finding, parts))
            if (SceneChoice scene = sceneOfStep(SceneChoice::Reason::Finding, *step); tryScene(scene))
                m_scenes.push_back(std::move(scene));
    }

    /// With the ranks of the critical path, one to compare the first with, one of each stage, and then any.
    void fill(SceneChoice& scene) const {
        std::map<std::uint32_t, Ns> onPath;
        if (scene.step)
            for (const PathPiece& piece : m_path.pieces[*scene.step])
                onPath[piece.node.rank] += piece.time.length();
        std::vector<std::pair<std::uint32_t, Ns>> longest(onPath.begin(), onPath.end());
        std::ranges::stable_sort(longest, std::greater(), &std::pair<std::uint32_t, Ns>::second);
        longest.resize(std::min(longest.size(), roomOf(scene) / 2));
        for (const auto& [rank, time] : longest)
            add(scene, rank);

        const auto stageOf = [this](std::uint32_t rank) { return clusterOf(m_profile).places[rank].stage; };
        const auto shownOfStage = [&](std::uint32_t rank) {
            return std::ranges::count(scene.ranks, stageOf(rank), stageOf);
        };
        const auto addEach = [&](const auto& isWanted) {
            for (const auto& [id, rank] : m_candidates)
                if (scene.ranks.size() < roomOf(scene) && isWanted(rank))
                    add(scene, rank);
        };
        addEach([&](std::uint32_t rank) {
            return !scene.ranks.empty() && stageOf(rank) == stageOf(scene.ranks.front()) && shownOfStage(rank) == 1;
        });
        addEach([&](std::uint32_t rank) { return shownOfStage(rank) == 0; });
        addEach([&](std::uint32_t rank) { return hasTimedKernels(m_profile.ranks[rank]); });
        addEach([](std::uint32_t) { return true; });
    }

    const Profile& m_profile;
    const Filter& m_scope;
    const TimelineWish& m_wish;
    const JobGraph& m_graph;
    const CriticalPath& m_path;
    const Meetings& m_meetings;
    std::map<std::int64_t, std::uint32_t> m_candidates; ///< From id to index.
    std::vector<SceneChoice> m_scenes;
};

} // namespace

std::vector<SceneChoice> chooseScenes(const Profile& profile, const Filter& scope, const Advice& advice,
                                      const TimelineWish& wish) {
    for (const std::int64_t id : wish.ranks)
        if (profile.findRank(id) == nullptr)
            rejectValue("--timeline-rank", QString::number(id), Text::literal(formatRangesBriefly(profile.rankIds())));
    if (checkReplay(profile, scope.steps).measured <= 0)
        return {};
    return SceneChooser(profile, scope, wish).choose(advice);
}

bool hasMoments(const Finding& finding) {
    // A slow rank's occurrences are all its collectives, and highlighting those would dim the work that is slow.
    return finding.id != "slow-rank" && std::ranges::any_of(finding.occurrences, [](const RankPart& part) {
               return part.where && !part.where->isEmpty();
           });
}

std::set<std::int64_t> blamedRanks(const Finding& finding) {
    std::set<std::int64_t> ranks = finding.ranks;
    for (const auto& [source, target] : finding.links)
        ranks.insert({source, target});
    return ranks;
}

} // namespace npulens
