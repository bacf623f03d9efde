#include "core/advisor/checks/uneven_work_check.h"

#include "core/advisor/checks/coverage_notes.h"
#include "core/base/format.h"
#include "core/query/cluster_selection.h"

namespace npulens {

void checkUnevenWork(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice) {
    using Kind = Column::Kind;
    const QString id = "uneven-work";
    const Profile& profile = data.profile();
    const Rules& rules = settings.rules;
    const Steps steps = clusterSteps(profile, scope);
    const SlowRanks found =
        findSlowRanks(profile, steps, {rules.checks[id].rules.numbers["step_share"], rules.slowRank.noiseFactor});
    const UnevenWork& uneven = found.uneven;
    if (uneven.compared.empty()) {
        advice.notRun.push_back({id, rules.text(profile.ranks.size() < 2 ? "slow-rank.one-rank" : id + ".no-peers")});
        return;
    }
    const Text coverage =
        Text::sentences({noteOnNumbers(rules, "verdict.ranks", uneven.compared),
                         noteOnSteps(rules, profile, steps, found.steps), noteOnStages(rules, profile, found),
                         noteOnNumbers(rules, "slow-rank.unchecked", ranksBesides(profile, uneven.compared))});
    if (uneven.ranks.empty()) {
        advice.passed.push_back({id, Text::sentences({rules.text(id + ".clean"), coverage})});
        return;
    }
    const double share = shareOf(uneven.cost, uneven.step);
    const bool hasSlack = std::ranges::all_of(uneven.ranks, &UnevenRank::stageHasSlack);
    Finding finding{.id = id,
                    .severity = hasSlack ? Severity::Low : rules.severityOf(share),
                    .lost = uneven.cost,
                    .lostIsPerStep = found.isPerStep,
                    .filter = scope,
                    .remedies = {{rules.text(id + ".remedy")}}};
    Table table{Text::tr("Against the other ranks of the stage"),
                {{"rank", Text::tr("Rank"), Kind::Id},
                 {"steps", Text::tr("Steps")},
                 {"extra_compute_ns", Text::tr("Extra compute"), Kind::Duration},
                 {"lost_ns", Text::tr("Costs its peers"), Kind::Duration}}};
    for (const UnevenRank& rank : uneven.ranks) {
        const std::int64_t rankId = profile.ranks[rank.rank].id;
        finding.ranks.insert(rankId);
        finding.steps.insert(rank.steps.begin(), rank.steps.end());
        finding.occurrences.push_back({rankId, rank.cost});
        table.rows.push_back({rankId, formatRangesBriefly(rank.steps), rank.extraWork, rank.cost});
    }
    const UnevenRank& worst = uneven.ranks.front();
    finding.title = noteOnNumbers(rules, id + (finding.ranks.size() == 1 ? ".title" : ".title.several"), finding.ranks);
    finding.summary = {Text::sentences({rules.text(id + ".summary")
                                            .with("rank", QString::number(profile.ranks[worst.rank].id))
                                            .with("time", formatDuration(worst.extraWork))
                                            .with("share", formatShare(shareOf(worst.extraWork, worst.usualWork))),
                                        rules.text(found.isPerStep ? "slow-rank.cost.step" : "slow-rank.cost.capture")
                                            .with("time", formatDuration(uneven.cost))
                                            .with("share", formatShare(share)),
                                        hasSlack ? rules.text("slow-rank.slack") : Text()}),
                       coverage};
    finding.evidence = {table};
    advice.findings.push_back(finding);
}

} // namespace npulens
