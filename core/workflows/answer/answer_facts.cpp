#include "core/workflows/answer/answer_facts.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/catalog/catalog.h"
#include "core/derive/steps/step_means.h"
#include "core/query/grouping.h"

namespace npulens {
namespace {

ReplayCheck replayOfWholeSteps(const Profile& profile, const Filter& scope) {
    constexpr double leastCovered = 0.9;
    if (scope.time)
        return {};
    const ReplayCheck check = checkReplay(profile, scope.steps);
    std::vector<StepTime> times;
    for (const Rank& rank : profile.ranks) {
        if (rank.kernels.size() > 0)
            return check;
        append(times, stepsForMeans(rank, scope.steps));
    }
    return times.empty() || shareOf(check.measured, meanStepOf(times).length()) >= leastCovered ? check : ReplayCheck();
}

} // namespace

AnswerFacts::AnswerFacts(const Context& context)
    : data(*context.data), profile(context.profile()), scope(context.filter.scope()),
      ranks(efficiencyOfRanks(data, scope, context.progress)), replay(replayOfWholeSteps(profile, scope)),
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

EvidencePage evidenceOfFinding(const Finding& finding) {
    static const std::vector<std::pair<QString, QStringList>> checksOfPage{
        {"cluster", {"slow-rank", "slow-link", "load-imbalance", "slow-parallel-group"}},
        {"pipeline", {"stage-imbalance", "pipeline-bubble"}},
        {"overlap", {"exposed-communication"}},
        {"experts", {"expert-imbalance"}},
        {"collectives", {"collective-stall"}},
        {"efficiency", {"low-efficiency"}},
        {"steps", {"step-jitter"}},
        {"memory", {"memory-leak", "memory-fragmentation"}},
        {"idle",
         {"idle-device", "launch-starved", "gc-pause", "gc-suspected", "slow-dataloader", "operator-compile",
          "host-sync-stall", "synchronize-stream", "copy-wait"}}};
    for (const auto& [page, checks] : checksOfPage)
        if (checks.contains(finding.id))
            return evidencePage(page);
    const bool namesKernels = finding.filter != finding.filter.scope();
    EvidencePage page = evidencePage(namesKernels ? "ops" : "advise");
    if (namesKernels)
        page.filter = finding.filter;
    return page;
}

} // namespace npulens
