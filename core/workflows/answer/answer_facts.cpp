#include "core/workflows/answer/answer_facts.h"

#include "core/base/format.h"
#include "core/catalog/catalog.h"

namespace npulens {
namespace {

bool hasOnlyStepTables(const Profile& profile) {
    return std::ranges::none_of(profile.ranks, [](const Rank& rank) { return rank.kernels.size() > 0; }) &&
           std::ranges::any_of(profile.ranks, [](const Rank& rank) { return !rank.stepTimes.empty(); });
}

} // namespace

AnswerFacts::AnswerFacts(const Context& context)
    : data(*context.data), profile(context.profile()), scope(context.filter.scope()),
      ranks(efficiencyOfRanks(data, scope, context.progress)),
      replay(scope.time || hasOnlyStepTables(profile) ? ReplayCheck() : checkReplay(profile, scope.steps)),
      passes(wholePasses(choosePasses(profile, scope))) {
    std::map<Phase, Ns> times;
    for (const ChosenPass pass : passes)
        times[pass->batch.phase] += pass->time();
    if (!times.empty())
        mainPhase = std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; })->first;
    if (mainPhase == Phase::Decode)
        traffic = decodeTrafficOf(profile, passesByRank(passesOfPhase(passes, Phase::Decode)).front()).front();
}

EvidencePage evidencePage(const QString& analysis) {
    return {analysis, analysisCalled(analysis).title};
}

Text nameRanks(const std::set<std::int64_t>& ranks) {
    return ranks.empty()
               ? Text()
               : (ranks.size() == 1 ? Text::tr("rank %1") : Text::tr("ranks %1")).arg(formatRangesBriefly(ranks));
}

EvidencePage evidenceOfFinding(const Finding& finding) {
    static const QHash<QString, QString> ownPages{
        {"stage-imbalance", "pipeline"}, {"pipeline-bubble", "pipeline"},     {"exposed-communication", "overlap"},
        {"expert-imbalance", "experts"}, {"collective-stall", "collectives"}, {"slow-parallel-group", "cluster"},
        {"memory-leak", "memory"},       {"memory-fragmentation", "memory"},  {"step-jitter", "steps"},
        {"low-efficiency", "efficiency"}};
    if (ownPages.contains(finding.id))
        return evidencePage(ownPages[finding.id]);
    if (finding.id == "slow-rank" || finding.id == "slow-link" || finding.id == "load-imbalance")
        return evidencePage("cluster");
    if (finding.category == Category::Host)
        return evidencePage("idle");
    return evidencePage(finding.filter != finding.filter.scope() ? "ops" : "advise");
}

} // namespace npulens
