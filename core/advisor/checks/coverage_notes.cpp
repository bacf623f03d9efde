#include "core/advisor/checks/coverage_notes.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/query/cluster_selection.h"

namespace npulens {

Text noteOnNumbers(const Rules& rules, const QString& key, const std::set<std::int64_t>& numbers) {
    const QString ranges = formatRangesBriefly(numbers);
    return numbers.empty() ? Text() : rules.text(key).with("ranks", ranges).with("steps", ranges);
}

Text noteOnGroups(const Rules& rules, const QString& key, const Profile& profile, const std::set<std::size_t>& groups) {
    constexpr std::size_t mostNamed = 6;
    std::vector<Text> labels;
    for (const std::size_t group : groups) {
        if (labels.size() == mostNamed) {
            labels.push_back(Text::literal("… (" + formatCount(std::ssize(groups)) + ')'));
            break;
        }
        labels.push_back(groupLabel(clusterOf(profile).groups[group]));
    }
    return groups.empty() ? Text() : rules.text(key).with("groups", Text::list(labels));
}

Text noteOnSteps(const Rules& rules, const Profile& profile, const Steps& chosen, Steps compared) {
    compared.erase(noId);
    if (compared.empty())
        return rules.text("verdict.whole-capture");
    Steps others = chosen.empty() ? profile.wholeJob().steps() : chosen;
    std::erase_if(others, [&compared](std::int64_t step) { return step == noId || compared.contains(step); });
    return Text::sentences(
        {noteOnNumbers(rules, "verdict.steps", compared), noteOnNumbers(rules, "verdict.steps.unchecked", others)});
}

Text noteOnStages(const Rules& rules, const Profile& profile, const SlowRanks& found) {
    const Cluster& cluster = clusterOf(profile);
    if (std::ranges::any_of(cluster.places, [](const RankPlace& place) { return place.stage > 0; }))
        return rules.text(cluster.stagesAreInferred ? "slow-rank.stages.inferred" : "slow-rank.stages.declared");
    return found.stagesAreKnown ? Text() : rules.text("slow-rank.stages.unknown");
}

std::set<std::int64_t> ranksBesides(const Profile& profile, const std::set<std::int64_t>& ranks) {
    std::set<std::int64_t> others = profile.rankIds();
    others.insert(clusterOf(profile).missingRanks.begin(), clusterOf(profile).missingRanks.end());
    std::erase_if(others, [&ranks](std::int64_t rank) { return ranks.contains(rank); });
    return others;
}

} // namespace npulens
