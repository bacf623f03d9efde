#include "core/advisor/advisor.h"

#include "core/advisor/checks/aicpu_check.h"
#include "core/advisor/checks/expert_imbalance_check.h"
#include "core/advisor/checks/exposed_communication_check.h"
#include "core/advisor/checks/load_imbalance_check.h"
#include "core/advisor/checks/slow_group_check.h"
#include "core/advisor/checks/slow_link_check.h"
#include "core/advisor/checks/slow_rank_check.h"
#include "core/advisor/finding_steps.h"
#include "core/advisor/rank_checks.h"
#include "core/advisor/remedies/remedy_choice.h"
#include "core/query/time_cut.h"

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
    if (info.isMuted)
        return;
    const std::size_t earlier = advice.findings.size();
    check.run(data, scope, settings, advice);
    for (Finding& finding : std::span(advice.findings).subspan(earlier)) {
        if (check.subject != Subject::Work)
            placeInCommunication(data, finding);
        if (const QString code = info.code.value_or(QString()); !(code + info.url).isEmpty())
            finding.remedies.push_back({.url = info.url, .code = settings.rules.code(code), .holdsFor = std::nullopt});
    }
}

bool explainsIdleTime(const Finding& cause, const Finding& idle) {
    // The first two count time in which the device works as well.
    return cause.id != "step-jitter" && cause.id != "sync-batchnorm" &&
           (cause.category == Category::Host || cause.category == Category::Memory ||
            (cause.id == "slow-rank" && cause.lost >= idle.lost));
}

bool explainsWaiting(const Finding& cause, const Finding& waiting) {
    return isOfVerdict(cause.subject) && cause.severity >= waiting.severity;
}

/// A symptom adds up all its causes and would outrank each, so it steps back where one of them accounts for half.
void yieldToCauses(std::vector<Finding>& findings, const char* id, bool (*explains)(const Finding&, const Finding&),
                   const Rules& rules) {
    const auto symptom = std::ranges::find(findings, id, &Finding::id);
    if (symptom == findings.end())
        return;
    std::vector<Text> causes;
    for (const Finding& other : findings)
        if (other.id != id && other.severity != Severity::Note && explains(other, *symptom) &&
            other.lost.value_or(0) * 2 >= symptom->lost.value_or(0))
            causes.push_back(Text::literal(other.id));
    if (causes.empty())
        return;
    symptom->severity = Severity::Note;
    symptom->summary.push_back(rules.text("checks.explained").with("checks", Text::list(causes)));
}

template <typename Outcome>
void giveSubjects(std::vector<Outcome>& outcomes) {
    for (Outcome& outcome : outcomes)
        for (const JobCheck& check : jobChecks)
            if (outcome.id == check.id)
                outcome.subject = check.subject;
}

/// Whether the checks of the steps have seen nearly all the kernels that a finding rests on. Not if it names none.
bool restsOnSteps(const Profile& profile, const Finding& finding) {
    constexpr double mostOutside = 0.25;
    Ns all = 0;
    Ns outside = 0;
    for (const RankPart& part : finding.occurrences) {
        const KernelTable& kernels = profile.findRank(part.rank)->kernels;
        for (const std::uint32_t row : part.where->kernels) {
            all += kernels.duration[row];
            outside += kernels.step[row] == noId ? kernels.duration[row] : 0;
        }
    }
    return all > 0 && shareOf(outside, all) < mostOutside;
}

/// Nobody chose to leave out what lies outside found passes, such as a prefill. A check that is more severe on the
/// whole capture gives that finding.
void weighWholeCapture(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Progress& progress,
                       Advice& advice) {
    const Profile& profile = data.profile();
    TimeFilter everything;
    bool hasWorkOutside = false;
    for (const Rank& rank : profile.ranks) {
        // With a margin, the cut keeps every row under its number.
        const Ns origin = rank.kernels.start.front() - 1;
        everything.shifts[rank.id] = -origin;
        for (qsizetype row = 0; row < rank.kernels.size(); ++row)
            everything.range.end = std::max(everything.range.end, rank.kernels.end(row) + 1 - origin);
        hasWorkOutside = hasWorkOutside || rank.kernels.step.contains(noId);
    }
    if (!hasWorkOutside)
        return;
    const Dataset whole(std::make_shared<const Profile>(cutTo(profile, everything)), settings.rules.libraries);

    for (Finding& finding : advise(whole, scope, settings, &progress).findings) {
        const auto inSteps = std::ranges::find(advice.findings, finding.id, &Finding::id);
        if (finding.subject != Subject::Work || restsOnSteps(profile, finding) ||
            finding.severity <= (inSteps != advice.findings.end() ? inSteps->severity : Severity::Note))
            continue;
        const auto isSame = [&finding](const auto& outcome) { return outcome.id == finding.id; };
        std::erase_if(advice.findings, isSame);
        std::erase_if(advice.passed, isSame);
        std::erase_if(advice.notRun, isSame);
        advice.findings.push_back(std::move(finding));
    }
}

} // namespace

Advice advise(const Dataset& data, const Filter& filter, const AdviceSettings& given, Progress* progress) {
    Progress unwatched;
    Progress& watched = progress != nullptr ? *progress : unwatched;
    AdviceSettings settings = given;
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
        watched.throwIfCancelled();
        runJobCheck(check, data, filter.scope(), settings, advice);
    }
    checkEachRank(data, filter.scope(), settings, watched, advice);
    if (advice.notRun.size() > skipped && !data.profile().isGpu())
        advice.captureSnippet = isMindSpore ? rules.mindSporeCaptureSnippet : rules.captureSnippet;
    std::rotate(advice.notRun.begin(), advice.notRun.begin() + static_cast<std::ptrdiff_t>(skipped),
                advice.notRun.end());

    if (data.profile().hasFoundSteps && !data.profile().whole && filter.steps.empty())
        weighWholeCapture(data, filter.scope(), given, watched, advice);
    for (Finding& finding : advice.findings) {
        finding.category = rules.checks[finding.id].category;
        if (finding.steps.empty())
            finding.steps = stepsOfOccurrences(data.profile(), finding.occurrences);
    }
    giveSubjects(advice.findings);
    giveSubjects(advice.passed);
    giveSubjects(advice.notRun);
    yieldToCauses(advice.findings, "idle-device", explainsIdleTime, rules);
    yieldToCauses(advice.findings, "collective-stall", explainsWaiting, rules);
    std::ranges::stable_sort(advice.findings, std::greater(), [](const Finding& finding) {
        return std::pair(finding.severity != Severity::Note, finding.lost);
    });
    settleRemedies(advice.findings, rules);
    return advice;
}

} // namespace npulens
