#include "core/advisor/checks/expert_imbalance_check.h"

#include "core/advisor/checks/coverage_notes.h"
#include "core/advisor/checks/places.h"
#include "core/advisor/remedies/remedy_choice.h"
#include "core/base/format.h"
#include "core/derive/parallel/absent_waits.h"
#include "core/derive/parallel/expert_work.h"
#include "core/derive/parallel/step_choice.h"
#include "core/derive/parallel/traffic.h"
#include "core/derive/steps/step_means.h"
#include "core/result/job_tables.h"

#include <cmath>

namespace npulens {
namespace {

/// A rank that its group waits for.
struct BusyExperts {
    std::uint32_t rank = 0;
    const ExpertGroup* group = nullptr;
    ExpertLoad load;
    std::optional<std::int64_t> meanTokens;
    Ns groupDelay = 0;
    double stepShare = 0;
};

class ExpertImbalanceCheck {
public:
    ExpertImbalanceCheck(const Dataset& data, const Filter& scope, const AdviceSettings& settings)
        : m_data(data), m_profile(data.profile()), m_scope(scope), m_settings(settings), m_rules(settings.rules) {}

    void run(Advice& advice) {
        const auto& matmuls = expertMatmulsOf(m_profile);
        const bool hasExperts = std::ranges::any_of(matmuls, [](const auto& rows) { return !rows.empty(); });
        if (hasExperts)
            for (const ExpertGroup& group : expertGroupsOf(m_profile))
                judge(group);
        PlaceSorter sorter(m_rules, m_id);
        sorter.sortOut(m_busy, [this](const BusyExperts& busy) {
            return placeOfRank(m_profile.ranks[busy.rank].id, busy.load.delay);
        });
        // Levelling a group would fix the accepted ranks too.
        if (sorter.hasAccepted())
            m_edit.clear();
        if (!m_busy.empty())
            advice.findings.push_back(finding());
        else if (!m_compared.empty())
            advice.passed.push_back({m_id, Text::sentences({text("clean"), coverage()})});
        else
            advice.notRun.push_back({m_id, text(hasExperts ? "no-peers" : "no-experts")});
        sorter.report(advice);
    }

private:
    Text text(const char* key) const { return m_rules.text(m_id + '.' + key); }
    double limit(const char* key) const { return m_rules.checks[m_id].rules.numbers[key]; }

    Text coverage() const {
        return Text::sentences({noteOnNumbers(m_rules, "verdict.ranks", m_compared),
                                noteOnNumbers(m_rules, "slow-rank.unchecked", ranksBesides(m_profile, m_compared))});
    }

    void judge(const ExpertGroup& group) {
        std::vector<BusyExperts> ranks;
        ExpertLoad sum;
        for (const std::uint32_t rank : group.ranks) {
            if (const ExpertLoad load = expertLoadOf(m_profile, rank, m_scope.steps); load.time > 0) {
                ranks.push_back({rank, &group, load});
                sum = {sum.time + load.time, 0, sum.delay + load.delay,
                       sum.tokens.value_or(0) + load.tokens.value_or(0)};
            }
        }
        if (ranks.size() < 2)
            return;
        for (const BusyExperts& each : ranks)
            m_compared.insert(m_profile.ranks[each.rank].id);
        const double share =
            shareOf(sum.delay, meanStepOf(stepsForMeans(m_profile.ranks[ranks.front().rank], m_scope.steps)).length());
        if (share <= limit("step_share") || 1 + shareOf(sum.delay * std::ssize(ranks), sum.time) < limit("ratio"))
            return;
        // Where the busiest rank changes from layer to layer, several share the blame.
        const Ns worst =
            std::ranges::max(ranks, {}, [](const BusyExperts& each) { return each.load.delay; }).load.delay;
        for (const BusyExperts& each : ranks) {
            const bool hasOwnExcess = shareOf(each.load.time, each.load.evenTime) >= limit("ratio");
            if (each.load.delay * 2 >= worst || (hasOwnExcess && (each.load.time - each.load.evenTime) * 2 >= worst))
                m_busy.push_back(
                    {each.rank, &group, each.load,
                     each.load.tokens ? std::optional(sum.tokens.value_or(0) / std::ssize(ranks)) : std::nullopt,
                     sum.delay, share});
            level(each.rank);
        }
    }

    /// Runs whose factors are within half a per cent share a change, which keeps the edit of a large job small.
    void level(std::uint32_t rank) {
        constexpr double grain = 0.005;
        const StepChoice choice(m_profile, rank, m_scope.steps);
        std::map<std::int64_t, Occurrences> ofFactor;
        for (const ExpertRun& run : expertWorkOf(m_profile)[rank].runs)
            if (choice.has(run.step, run.span) && run.time > 0 && run.evenTime > 0 && run.evenTime != run.time)
                ofFactor[std::llround(std::log(shareOf(run.evenTime, run.time)) / grain)].add({run.rows});
        for (auto& [grains, where] : ofFactor)
            m_edit.push_back({Change::Target::Kernels, std::exp(static_cast<double>(grains) * grain),
                              m_profile.ranks[rank].id, std::make_shared<const Occurrences>(std::move(where))});
    }

    Table evidence() const {
        using Kind = Column::Kind;
        Table table{Text::tr("Compared with the expert group"),
                    {{"rank", Text::tr("Rank"), Kind::Id},
                     {"members", Text::tr("Group"), Kind::Id},
                     {"time_ns", Text::tr("Expert time"), Kind::Duration},
                     {"lost_ns", Text::tr("Cost to peers"), Kind::Duration},
                     {"tokens", Text::tr("Tokens"), Kind::Count, Column::Audience::All,
                      Text::tr("The mean number of rows that its experts get per layer, including padding.")},
                     {"mean_tokens", Text::tr("Group mean"), Kind::Count, Column::Audience::All,
                      Text::tr("The mean number of rows that its experts get per layer, including padding.")}}};
        for (const BusyExperts& each : m_busy)
            table.rows.push_back({m_profile.ranks[each.rank].id,
                                  idsCell({each.group->members.begin(), each.group->members.end()}), each.load.time,
                                  each.load.delay, optionalCell(each.load.tokens), optionalCell(each.meanTokens)});
        return table;
    }

    Finding finding() {
        std::ranges::stable_sort(m_busy, std::greater(),
                                 [](const BusyExperts& each) { return std::pair(each.groupDelay, each.load.delay); });
        const BusyExperts& worst = m_busy.front();
        const Rank& rank = m_profile.ranks[worst.rank];
        const bool isPerStep = StepChoice(m_profile, worst.rank, m_scope.steps).isPerStep();
        Finding result{.id = m_id,
                       .severity = m_rules.severityOf(worst.stepShare),
                       .lost = worst.groupDelay,
                       .lostIsPerStep = isPerStep,
                       .filter = m_scope,
                       .evidence = {evidence()},
                       .edit = std::move(m_edit)};
        if (isHiddenByAbsentRanks(m_profile, result.edit, worst.groupDelay, m_scope.steps))
            result.edit.clear();
        for (const BusyExperts& each : m_busy) {
            result.ranks.insert(m_profile.ranks[each.rank].id);
            result.occurrences.push_back({m_profile.ranks[each.rank].id, each.load.delay});
        }
        result.title =
            noteOnNumbers(m_rules, m_id + (result.ranks.size() == 1 ? ".title" : ".title.several"), result.ranks);
        const double ratio = shareOf(worst.load.time, worst.load.evenTime);
        result.summary = {Text::sentences({text(ratio >= limit("ratio") ? "summary" : "summary.layers")
                                               .with("rank", QString::number(rank.id))
                                               .with("ratio", formatFactor(ratio)),
                                           m_rules.text(isPerStep ? "slow-rank.cost.step" : "slow-rank.cost.capture")
                                               .with("time", formatDuration(worst.groupDelay))
                                               .with("share", formatShare(worst.stepShare))}),
                          coverage()};
        result.remedies =
            RemedyChoice(m_data, rank, m_settings, m_id).remedies(m_id + ".remedy", text("remedy"), {}, false);
        return result;
    }

    const QString m_id = "expert-imbalance";
    const Dataset& m_data;
    const Profile& m_profile;
    const Filter& m_scope;
    const AdviceSettings& m_settings;
    const Rules& m_rules;
    std::set<std::int64_t> m_compared;
    std::vector<BusyExperts> m_busy;
    Edit m_edit;
};

} // namespace

void checkExpertImbalance(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice) {
    ExpertImbalanceCheck(data, scope, settings).run(advice);
}

} // namespace npulens
