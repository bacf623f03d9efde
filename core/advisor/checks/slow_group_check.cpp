#include "core/advisor/checks/slow_group_check.h"

#include "core/advisor/checks/places.h"
#include "core/advisor/checks/slow_rank_check.h"
#include "core/derive/cluster/resolve.h"
#include "core/query/cluster_selection.h"

#include <algorithm>

namespace npulens {

void checkSlowGroups(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice) {
    using Kind = Column::Kind;
    const QString id = "slow-parallel-group";
    const Profile& profile = data.profile();
    const Rules& rules = settings.rules;
    const Steps steps = clusterSteps(profile, scope);
    const SlowRanks found = findSlowRanks(profile, steps, rules.slowRank);
    const auto isShared = [](const CommunicationGroup& group) {
        return !group.operations.empty() && group.observed.size() > 1;
    };
    if (found.compared.empty() || std::ranges::none_of(clusterOf(profile).groups, isShared)) {
        advice.notRun.push_back({id, rules.text("needs.groups")});
        return;
    }
    const std::int64_t stepCount = countCallSteps(profile, steps);
    PlaceSorter sorter(rules, id);
    Finding finding{.id = id, .lostIsPerStep = found.isPerStep, .filter = scope};
    Table table{Text::tr("Where the others wait"),
                {{"group", Text::tr("Group")},
                 {"rank", Text::tr("Rank"), Kind::Id},
                 {"last_count", Text::tr("Arrived last"), Kind::Count},
                 {"lost_ns", Text::tr("Cost to peers"), Kind::Duration}}};
    for (const Lateness& late :
         found.slow.empty() ? std::vector<Lateness>() : latenessByGroup(clusterOf(profile), steps)) {
        const auto culprit = std::ranges::find(
            found.slow, late.rank, [&profile](const RankComparison& rank) { return profile.ranks[rank.rank].id; });
        if (culprit == found.slow.end())
            continue;
        // The same delay is waited for in each of its groups, and never for longer than it is.
        const Ns cost = std::min(late.peersWaited / stepCount, culprit->cost);
        if (shareOf(cost, culprit->step) <= rules.checks[id].rules.numbers["step_share"])
            continue;
        const Text group = groupLabel(clusterOf(profile).groups[late.group]);
        if (sorter.accepts({Text::list({group, Text::tr("Rank %1").arg(late.rank)}), {}, {late.rank}, 1, cost}))
            continue;
        if (table.rows.empty()) {
            finding.title = rules.text(id + ".title").with("group", group).with("rank", QString::number(late.rank));
            finding.severity = severityOfDelay(*culprit, cost, rules);
        }
        finding.lost = std::max(finding.lost, std::optional(cost));
        finding.ranks.insert(late.rank);
        finding.steps.insert(culprit->lateSteps.begin(), culprit->lateSteps.end());
        finding.occurrences.push_back({late.rank, cost});
        table.rows.push_back({group, late.rank, late.timesLast, cost});
    }
    finding.summary = {rules.text(id + ".summary")};
    finding.evidence = {table};
    finding.remedies = {{rules.text(id + ".remedy")}};
    if (table.rows.empty())
        advice.passed.push_back({id, rules.text("checks.clean")});
    else
        advice.findings.push_back(finding);
    sorter.report(advice);
}

} // namespace npulens
