#include "core/advisor/advisor.h"

#include "core/advisor/acceptance.h"
#include "core/advisor/checks/aicpu_check.h"
#include "core/advisor/checks/expert_imbalance_check.h"
#include "core/advisor/checks/exposed_communication_check.h"
#include "core/advisor/checks/load_imbalance_check.h"
#include "core/advisor/checks/pipeline_checks.h"
#include "core/advisor/checks/places.h"
#include "core/advisor/checks/slow_group_check.h"
#include "core/advisor/checks/slow_link_check.h"
#include "core/advisor/checks/slow_rank_check.h"
#include "core/advisor/consequences.h"
#include "core/advisor/finding_steps.h"
#include "core/advisor/masking.h"
#include "core/advisor/rank_checks.h"
#include "core/advisor/remedies/remedy_choice.h"
#include "core/advisor/savings.h"
#include "core/advisor/whole_capture.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/replay/prediction.h"

#include <algorithm>

namespace npulens {

namespace {

/// A check that looks at all ranks at once.
struct JobCheck {
    const char* id;
    Subject subject;
    void (*run)(const Dataset&, const Filter&, const AdviceSettings&, Advice&);
};

constexpr std::array<JobCheck, 7> jobChecks{{{"aicpu-operator", Subject::Work, checkAiCpuOperators},
                                             {"slow-rank", Subject::Ranks, checkSlowRanks},
                                             {"slow-link", Subject::Links, checkSlowLinks},
                                             {"load-imbalance", Subject::Balance, checkLoadImbalance},
                                             {"expert-imbalance", Subject::Balance, checkExpertImbalance},
                                             {"exposed-communication", Subject::Work, checkExposedCommunication},
                                             {"slow-parallel-group", Subject::Groups, checkSlowGroups}}};

/// These come last, since they read the findings of the others.
constexpr std::array<JobCheck, 2> designChecks{
    {{"stage-imbalance", Subject::Work, checkStageImbalance}, {"pipeline-bubble", Subject::Work, checkPipelineBubble}}};

/// A delay between ranks shows in their communication. A check may name a rank once for each link or group.
void placeInCommunication(const Dataset& data, Finding& finding) {
    std::map<std::int64_t, std::optional<Ns>> lostOfRank;
    for (const RankPart& part : std::exchange(finding.occurrences, {}))
        lostOfRank[part.rank] = std::max(lostOfRank[part.rank], part.lost);
    for (const auto& [rank, lost] : lostOfRank) {
        Occurrences where;
        for (const KernelRef ref :
             selectKernels(data, {{rank}, finding.filter.steps, {std::string(cores::communication)}}))
            where.kernels.push_back(ref.row);
        finding.occurrences.push_back(
            {rank, lost, std::ssize(where.kernels), {}, std::make_shared<const Occurrences>(where)});
    }
}

void runJobCheck(const JobCheck& check, const Dataset& data, const Filter& scope, const AdviceSettings& settings,
                 Advice& advice) {
    const CheckInfo& info = *settings.rules.checks.find(check.id);
    // What slow-link says depends on whether a rank is slow.
    const bool isNeeded = settings.runs(check.id) || (check.subject == Subject::Ranks && settings.runs("slow-link"));
    if (info.isMuted || !isNeeded)
        return;
    const std::size_t earlier = advice.findings.size();
    check.run(data, scope, settings, advice);
    // A finding that names no places is one.
    if (advice.findings.size() > earlier && advice.findings.back().places.empty()) {
        const Finding& finding = advice.findings.back();
        PlaceSorter sorter(settings.rules, check.id);
        if (sorter.accepts({finding.title, {}, finding.ranks, 1, finding.lost}))
            advice.findings.pop_back();
        sorter.report(advice);
    }
    for (Finding& finding : std::span(advice.findings).subspan(earlier)) {
        if (check.subject != Subject::Work)
            placeInCommunication(data, finding);
        if (const QString code = info.code.value_or(QString()); !(code + info.url).isEmpty())
            finding.remedies.push_back({.url = info.url, .code = settings.rules.code(code), .holdsFor = std::nullopt});
    }
}

template <typename Outcome>
void giveSubjects(std::vector<Outcome>& outcomes) {
    for (Outcome& outcome : outcomes)
        for (const JobCheck& check : jobChecks)
            if (outcome.id == check.id)
                outcome.subject = check.subject;
}

Advice runChecks(const Dataset& data, const Filter& scope, AdviceSettings settings, Progress& progress) {
    Rules& rules = settings.rules;
    Advice advice;
    const bool isMindSpore = frameworkOf(data.profile()) == Framework::MindSpore;
    for (auto check = rules.checks.begin(); check != rules.checks.end(); ++check) {
        if (check->isMuted || (data.profile().isGpu() && !check->suitsGpus) || (isMindSpore && !check->suitsMindSpore))
            advice.notRun.push_back({check.key(), rules.text(std::exchange(check->isMuted, true) ? "checks.muted"
                                                             : isMindSpore                       ? "needs.pytorch"
                                                                                                 : "needs.ascend")});
    }
    const std::size_t skipped = advice.notRun.size();

    for (const JobCheck& check : jobChecks) {
        progress.throwIfCancelled();
        runJobCheck(check, data, scope, settings, advice);
    }
    checkEachRank(data, scope, settings, progress, advice);
    for (const JobCheck& check : designChecks) {
        progress.throwIfCancelled();
        runJobCheck(check, data, scope, settings, advice);
    }
    if (advice.notRun.size() > skipped && !data.profile().isGpu())
        advice.captureSnippet = isMindSpore ? rules.mindSporeCaptureSnippet : rules.captureSnippet;
    std::rotate(advice.notRun.begin(), advice.notRun.begin() + static_cast<std::ptrdiff_t>(skipped),
                advice.notRun.end());

    for (Finding& finding : advice.findings) {
        finding.category = rules.checks[finding.id].category;
        if (finding.steps.empty())
            finding.steps = stepsOfOccurrences(data.profile(), finding.occurrences);
    }
    giveSubjects(advice.findings);
    giveSubjects(advice.passed);
    giveSubjects(advice.notRun);
    return advice;
}

/// A fix reaches all ranks, so choosing some must not change what it saves.
void widenEdits(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Progress& progress,
                Advice& advice) {
    if (data.profile().whole || scope.ranks.empty() || scope.ranks == data.profile().rankIds())
        return;
    for (Finding& ofJob : runChecks(data, {.steps = scope.steps}, settings, progress).findings)
        if (const auto chosen = std::ranges::find(advice.findings, ofJob.id, &Finding::id);
            chosen != advice.findings.end())
            chosen->edit = std::move(ofJob.edit);
}

/// A time range has no whole steps to replay, and a fix reaches beyond it.
void takeSavingsOfJob(const Advice& ofJob, std::vector<Finding>& findings) {
    for (Finding& finding : findings) {
        const auto whole = std::ranges::find(ofJob.findings, finding.id, &Finding::id);
        if (whole == ofJob.findings.end() || !whole->bound)
            continue;
        finding.severity = whole->severity;
        finding.lost = whole->lost;
        finding.lostIsPerStep = whole->lostIsPerStep;
        finding.lostShare = whole->lostShare;
        finding.bound = whole->bound;
        finding.edit = whole->edit;
    }
}

/// `ofJob` is null, or the advice on the job that `data` is a time range of.
Advice adviseOn(const Dataset& data, const Filter& filter, const AdviceSettings& settings, Progress& watched,
                const Advice* ofJob) {
    const Profile& profile = data.profile();
    const Rules& rules = settings.rules;
    Advice advice;
    std::vector<std::function<void()>> jobs{[&] { advice = runChecks(data, filter.scope(), settings, watched); }};
    // A rank's graph is built on one core, so with few ranks that is best done beside the checks.
    if (profile.ranks.size() < workerCount() && !profile.whole && settings.onlyChecks.isEmpty())
        jobs.emplace_back([&] { checkReplay(profile, filter.steps); });
    runTogether(jobs);
    widenEdits(data, filter.scope(), settings, watched, advice);
    replaySavings(profile, filter.steps, rules, watched, advice.findings);
    if (profile.hasFoundSteps && !profile.whole && filter.steps.empty())
        weighWholeCapture(
            profile,
            [&](std::shared_ptr<const Profile> whole) {
                return adviseOn({std::move(whole), rules.libraries}, filter.scope(), settings, watched, nullptr);
            },
            advice);
    if (settings.onlyChecks.isEmpty())
        foldConsequences(profile, filter.steps, rules, advice.findings);
    weighMaskedFindings(profile, filter.steps, rules, advice.findings);
    if (ofJob != nullptr)
        takeSavingsOfJob(*ofJob, advice.findings);
    rankFindings(advice.findings);
    for (Finding& finding : advice.findings)
        if (!finding.bound && finding.lostShare >= 0.001 && finding.lostShare <= 1)
            finding.summary.front() =
                Text::sentences({finding.summary.front(),
                                 rules.text(finding.lostIsPerStep ? "checks.share.step" : "checks.share.capture")
                                     .with("share", formatShare(finding.lostShare))});
    settleRemedies(advice.findings, rules);
    return advice;
}

} // namespace

Advice advise(const Dataset& data, const Filter& filter, const AdviceSettings& settings, Progress* progress) {
    Progress unwatched;
    Progress& watched = progress != nullptr ? *progress : unwatched;
    return adviseWithAcceptances(settings, [&](const AdviceSettings& own) {
        if (!data.profile().whole)
            return adviseOn(data, filter, own, watched, nullptr);
        const Advice ofJob = adviseOn(data.wholeJob(), {.steps = filter.steps}, own, watched, nullptr);
        return adviseOn(data, filter, own, watched, &ofJob);
    });
}

} // namespace npulens
