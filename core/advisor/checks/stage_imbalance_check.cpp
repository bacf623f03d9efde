#include "core/advisor/checks/pipeline_checks.h"

#include "core/advisor/remedies/remedy_choice.h"
#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/parallel/absent_waits.h"
#include "core/derive/pipeline/stage_edits.h"
#include "core/derive/replay/prediction.h"
#include "core/derive/steps/step_means.h"
#include "core/result/stage_tables.h"

#include <cmath>

namespace npulens {
namespace {

/// A way to share the work out, and what it gains.
struct StagePlan {
    LayerSplit split; ///< Empty for perfectly even stages.
    Edit edit;
    Ns gain = 0;
};

QString listOfLayers(const LayerSplit& split, const QString& separator) {
    QStringList numbers;
    for (const std::int64_t layers : split)
        numbers << QString::number(layers);
    return numbers.join(separator);
}

/// Megatron's notation: the embedding, the layers of each stage, and the loss.
QString megatronLayout(const LayerSplit& split) {
    return "Et*" + listOfLayers(split, "|t*") + ",L";
}

class StageImbalanceCheck {
public:
    StageImbalanceCheck(const Dataset& data, const Filter& scope, const AdviceSettings& settings)
        : m_data(data), m_profile(data.profile()), m_scope(scope), m_settings(settings), m_rules(settings.rules),
          m_loads(weighStages(m_profile, scope.steps)) {}

    void run(Advice& advice) {
        if (const char* reason = whyNotRun()) {
            advice.notRun.push_back({m_id, text(reason)});
            return;
        }
        m_step = meanStepOf(stepsForMeans(m_profile.ranks[m_loads.heaviest().typical], m_scope.steps)).length();
        const Text heaviest = text("heaviest")
                                  .with("stage", QString::number(m_loads.heaviest().stage))
                                  .with("ratio", formatFactor(m_loads.imbalance()));
        if (!isUneven(m_loads, 1) && !m_loads.hasAllStages())
            advice.notRun.push_back({m_id, text("even-so-far")});
        else if (!isUneven(m_loads, 1))
            advice.passed.push_back({m_id, Text::sentences({text("clean"), heaviest})});
        else if (isUnevenByDesign(advice.findings))
            advice.findings.push_back(finding());
        else if (!m_fixed.stages.empty())
            advice.passed.push_back(
                {m_id, Text::sentences({heaviest, text("through").with("causes", m_causes.join(", ")), coverage()})});
        else
            advice.notRun.push_back({m_id, text("untold").with("causes", m_causes.join(", "))});
    }

private:
    Text text(const QString& key) const { return m_rules.text(m_id + '.' + key); }
    double limit(const char* key) const { return m_rules.checks[m_id].rules.numbers[key]; }
    Text coverage() const { return m_loads.hasAllStages() ? Text() : text("absent"); }

    const char* whyNotRun() const {
        const auto lacksWork = [](const StageLoad& stage) { return stage.work.total() <= 0; };
        return m_loads.stages.empty()                                                        ? "no-pipeline"
               : m_profile.whole                                                             ? "range"
               : m_loads.stages.size() < 2 || std::ranges::any_of(m_loads.stages, lacksWork) ? "no-stages"
                                                                                             : nullptr;
    }

    static Ns excessOf(const StageLoads& loads) { return loads.heaviest().work.total() - loads.meanWork(); }

    bool isUneven(const StageLoads& loads, double margin) const {
        return loads.imbalance() - 1 > (limit("ratio") - 1) * margin &&
               shareOf(excessOf(loads), m_step) > limit("step_share") * margin;
    }

    /// Whether a stage is still heavy once the other findings are fixed. Moving layers is no cure for a faulty device
    /// or an unlucky batch, so the loads lose those for good.
    bool isUnevenByDesign(const std::vector<Finding>& findings) {
        static const QStringList ofRanks{"slow-rank", "load-imbalance", "expert-imbalance"};
        static const QStringList ofCode{"aicpu-operator", "unfused-loss"};
        Edit faults;
        Edit all;
        for (const Finding& finding : findings) {
            if (!(ofRanks + ofCode).contains(finding.id))
                continue;
            const auto isOnHeaviest = [this](std::int64_t rank) { return m_loads.heaviest().ranks.contains(rank); };
            // Where the stages cannot be weighed again, the median rank stands for its stage.
            const bool goesByMedian = ofRanks.contains(finding.id) && (finding.edit.empty() || !m_loads.hasPasses);
            if (goesByMedian ? finding.ranks.contains(m_profile.ranks[m_loads.heaviest().typical].id)
                             : std::ranges::any_of(finding.ranks, isOnHeaviest))
                m_causes << finding.id;
            append(all, finding.edit);
            if (ofRanks.contains(finding.id))
                append(faults, finding.edit);
        }
        if (all.empty() || !m_loads.hasPasses)
            return m_causes.isEmpty();

        const Ns measured = m_loads.heaviest().work.total();
        if (!faults.empty())
            m_loads = weighStages(m_profile, m_scope.steps, faults);
        m_fixed = faults.size() == all.size() ? m_loads : weighStages(m_profile, m_scope.steps, all);
        // What a fix removes is an estimate, so a stage that it brings near the limit counts as explained.
        constexpr double doubt = 1.25;
        return m_causes.isEmpty() ||
               (m_fixed.heaviest().stage == m_loads.heaviest().stage && isUneven(m_loads, 1) &&
                isUneven(m_fixed, m_fixed.heaviest().work.total() * 100 < measured * 99 ? doubt : 1));
    }

    /// Ranks whose kernels no edit reaches would keep the step as long as it is, and so would waiting that the replay
    /// has to take for a fixed delay.
    bool canReplay() const {
        const JobGraph& graph = graphOf(m_profile);
        const auto isOpaque = [&](const RankGraph& rank) {
            return (m_loads.hasPasses && rank.lacksKernels) ||
                   rank.doubtful > excessOf(m_loads) * std::ssize(graph.steps);
        };
        // Each wait that stays fixed takes as much off the gain, and those of different ranks add up.
        const auto waitsUnmatched = [&](const std::vector<Exchange>& exchanges) {
            Ns time = 0;
            for (const Exchange& exchange : exchanges)
                time += exchange.isUnmatched && exchange.isPointToPoint ? exchange.end - exchange.start : 0;
            return time * 10 > excessOf(m_loads) * std::ssize(graph.steps);
        };
        return m_loads.hasAllStages() && checkReplay(m_profile, m_scope.steps).holds() &&
               std::ranges::none_of(meetingsOf(m_profile).ofRank, waitsUnmatched) &&
               std::ranges::none_of(graph.ranks, isOpaque) &&
               (clusterOf(m_profile).missingRanks.empty() ||
                !isHiddenByAbsentRanks(m_profile, evenStagesEdit(m_profile, m_loads), excessOf(m_loads),
                                       m_scope.steps));
    }

    /// The most even split is not always the fastest, since a stage that begins early has time to spare. From there,
    /// layers go on leaving the heavy stage, or else return, for as long as the step gains. The best comes first.
    std::vector<StagePlan> trySplits(bool replays) const {
        constexpr std::size_t mostTries = 8;
        // Less is not worth another layer's move.
        const Ns worthwhile = m_step / 500;
        const LayerScale scale(m_loads);
        const std::optional<LayerMoves> moves = replays ? std::optional(LayerMoves(m_profile, m_loads)) : std::nullopt;
        std::vector<LayerSplit> path = scale.pathToEven();
        std::vector<StagePlan> plans;
        const auto beatsBest = [&](const LayerSplit& split, Ns by) {
            if (plans.size() == mostTries)
                return false;
            StagePlan plan{split};
            if (split != scale.present() && moves) {
                plan.edit = moves->editFor(split);
                plan.gain = gainOf(m_profile, plan.edit, m_scope.steps);
            } else {
                plan.gain = std::llround(scale.heaviestWork(scale.present()) - scale.heaviestWork(split));
            }
            const bool isBest = plans.empty() || plan.gain >= plans.front().gain + by;
            plans.insert(isBest ? plans.begin() : plans.end(), std::move(plan));
            return isBest;
        };

        beatsBest(path.back(), 0);
        const auto heavy = static_cast<std::size_t>(m_loads.heaviest().stage);
        for (auto next = scale.lightened(path.back(), heavy); next && beatsBest(*next, worthwhile);)
            next = scale.lightened(*next, heavy);
        while (path.size() > 2 && plans.front().split == path.back()) {
            path.pop_back();
            beatsBest(path.back(), -worthwhile);
        }
        std::erase_if(plans, [&scale](const StagePlan& plan) { return plan.split == scale.present(); });
        return plans;
    }

    /// What the heaviest stage has beyond the mean of the others, the largest part first.
    std::vector<Text> reasons() const {
        const StageLoad& heavy = m_loads.heaviest();
        const auto meanOfOthers = [&](const auto& figure) {
            double sum = 0;
            for (const StageLoad& stage : m_loads.stages)
                sum += &stage != &heavy ? static_cast<double>(figure(stage)) : 0;
            return sum / static_cast<double>(m_loads.stages.size() - 1);
        };
        const auto extra = [&](const auto& figure) {
            return static_cast<double>(figure(heavy)) - meanOfOthers(figure);
        };
        const auto extraIn = [&](Ns PassWork::*part) {
            return extra([part](const StageLoad& stage) { return stage.work.*part; });
        };
        const auto layersOf = [](const StageLoad& stage) { return stage.layers; };
        const double whole = extra([](const StageLoad& stage) { return stage.work.total(); });
        if (heavy.work.other == heavy.work.total())
            return {text(!m_loads.hasPasses                      ? "why.totals"
                         : heavy.stage == m_loads.stageCount - 1 ? "why.unknown.last"
                                                                 : "why.unknown")};

        const double usualLayers = meanOfOthers(layersOf);
        const double usualTime = meanOfOthers([](const StageLoad& stage) { return stage.work.layers; });
        const double byCount = usualLayers > 0 ? extra(layersOf) * usualTime / usualLayers : extraIn(&PassWork::layers);
        std::vector<std::pair<double, QString>> parts{{extraIn(&PassWork::head), "head"},
                                                      {extraIn(&PassWork::embedding), "embedding"},
                                                      {extraIn(&PassWork::other), "other"},
                                                      {byCount, "more-layers"},
                                                      {extraIn(&PassWork::layers) - byCount, "longer-layers"}};
        std::ranges::sort(parts, std::greater());
        std::vector<Text> words;
        for (const auto& [time, key] : parts)
            if (time * 6 > whole)
                words.push_back(text("why." + key)
                                    .with("time", formatDuration(std::llround(time)))
                                    .with("layers", QString::number(heavy.layers))
                                    .with("usual", QString::number(usualLayers, 'g', 3)));
        return words;
    }

    /// A fix in the code changes which split is best.
    Text afterOtherFixes(const LayerSplit& best) const {
        if (m_causes.isEmpty())
            return {};
        if (best.empty() || !LayerScale::suits(m_fixed))
            return text("besides").with("causes", m_causes.join(", "));
        const LayerSplit split = LayerScale(m_fixed).pathToEven().back();
        if (split == best || split == LayerScale(m_loads).pathToEven().back())
            return {};
        return text("after").with("causes", m_causes.join(", ")).with("split", listOfLayers(split, ", "));
    }

    static Table planTable(const std::vector<StagePlan>& plans, bool replays) {
        const auto all = Column::Audience::All;
        Table table{replays ? Text::tr("Replayed layer splits") : Text::tr("Estimated layer splits"),
                    {{"split", Text::tr("Layers"), Column::Kind::Text, all,
                      Text::tr("The number of layers on each stage, in order.")},
                     {"change_ns", Text::tr("Step time"), Column::Kind::Change, all,
                      Text::tr("How the step changes with that split.")}}};
        for (const StagePlan& plan : plans)
            table.rows.push_back({plan.split.empty() ? Text::tr("Perfectly balanced stages")
                                                     : Text::literal(listOfLayers(plan.split, ", ")),
                                  -plan.gain});
        return table;
    }

    std::vector<Remedy> remediesFor(const LayerSplit& split) const {
        const RemedyHints hints{{split.empty() ? "no-split" : m_loads.chunks > 1 ? "interleaved" : "split"}};
        std::vector<Remedy> remedies =
            RemedyChoice(m_data, m_profile.ranks[m_loads.heaviest().typical], m_settings, m_id)
                .remedies(m_id + ".remedy", text("remedy"), hints, false);
        for (Remedy& remedy : remedies)
            if (!remedy.code.isEmpty())
                remedy.code = remedy.code.with("split", listOfLayers(split, ",")).with("layout", megatronLayout(split));
        return remedies;
    }

    Finding finding() const {
        const StageLoad& heavy = m_loads.heaviest();
        const bool replays = canReplay();
        const bool knowsLayers = m_loads.hasPasses && LayerScale::suits(m_loads);
        std::vector<StagePlan> plans = knowsLayers ? trySplits(replays) : std::vector<StagePlan>();
        const bool hasSplit = !plans.empty() && shareOf(plans.front().gain, m_step) > limit("step_share");
        // What another finding would remove is that one's saving.
        const StageLoads& left = m_causes.isEmpty() ? m_loads : m_fixed;
        StagePlan& even = plans.emplace_back(StagePlan{{}, replays ? evenStagesEdit(m_profile, left) : Edit()});
        even.gain = replays ? gainOf(m_profile, even.edit, m_scope.steps) : excessOf(left);
        const StagePlan& best = hasSplit ? plans.front() : even;

        Finding result{.id = m_id,
                       .severity = m_rules.severityOf(shareOf(best.gain, m_step)),
                       .title = text(heavy.stage == m_loads.stageCount - 1 ? "title.last" : "title")
                                    .with("stage", QString::number(heavy.stage)),
                       .ranks = heavy.ranks,
                       .lost = std::max<Ns>(0, best.gain),
                       .lostIsPerStep = m_loads.isPerStep,
                       .filter = m_scope,
                       .remedies = remediesFor(best.split),
                       .edit = best.edit};
        result.filter.ranks = heavy.ranks;
        std::vector<Text> words = reasons();
        words.insert(words.begin(), text("summary")
                                        .with("stage", QString::number(heavy.stage))
                                        .with("time", formatDuration(heavy.work.total()))
                                        .with("ratio", formatFactor(m_loads.imbalance())));
        const Text plan = hasSplit ? text(replays ? "split" : "split.weighed")
                                         .with("split", listOfLayers(best.split, ", "))
                                         .with("present", listOfLayers(LayerScale(m_loads).present(), ", "))
                                   : text(knowsLayers ? "split.coarse" : "split.unknown");
        result.summary = {Text::sentences(words), Text::sentences({plan, afterOtherFixes(best.split), coverage()})};
        if (m_loads.hasPasses)
            result.evidence.push_back(stageWorkTable(m_loads));
        if (plans.size() > 1)
            result.evidence.push_back(planTable(plans, replays));
        return result;
    }

    const QString m_id = "stage-imbalance";
    const Dataset& m_data;
    const Profile& m_profile;
    const Filter& m_scope;
    const AdviceSettings& m_settings;
    const Rules& m_rules;
    StageLoads m_loads;
    StageLoads m_fixed;   ///< With the other findings fixed; without stages if there are none.
    QStringList m_causes; ///< Those of them that are on the heaviest stage.
    Ns m_step = 0;
};

} // namespace

void checkStageImbalance(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice) {
    StageImbalanceCheck(data, scope, settings).run(advice);
}

} // namespace npulens
