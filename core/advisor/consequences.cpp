#include "core/advisor/consequences.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/replay/prediction.h"

namespace npulens {
namespace {

bool isHostPause(const Finding& cause) {
    static const QStringList pauses{"gc-pause",         "gc-suspected", "slow-dataloader",
                                    "operator-compile", "memory-api",   "copy-wait"};
    return pauses.contains(cause.id);
}

bool isSlowHost(const Finding& finding) {
    return finding.id == "slow-rank" &&
           std::ranges::count(finding.edit, Change::Target::HostLikePeers, &Change::target) > 0;
}

bool causesIdleTime(const Finding& cause, const Finding&) {
    // These two count time in which the device works as well.
    return cause.id != "step-jitter" && cause.id != "sync-batchnorm" &&
           (cause.category == Category::Host || cause.category == Category::Memory || isSlowHost(cause));
}

struct Symptom {
    const char* id;
    bool (*mayCause)(const Finding& cause, const Finding& symptom);
};

/// The most general first, so that each still finds its nearest cause.
constexpr std::array<Symptom, 9> symptoms{{
    {"slow-parallel-group", [](const Finding& cause, const Finding&) { return cause.id == "slow-rank"; }},
    {"collective-stall",
     [](const Finding& cause, const Finding& stall) {
         static const QStringList others{"step-jitter", "idle-device", "exposed-communication", "pipeline-bubble"};
         return !others.contains(cause.id) && (stall.bound || isOfVerdict(cause.subject));
     }},
    {"step-jitter",
     [](const Finding& cause, const Finding& jitter) {
         return !cause.steps.empty() && std::ranges::includes(jitter.steps, cause.steps);
     }},
    {"idle-device", causesIdleTime},
    {"launch-starved",
     [](const Finding& cause, const Finding&) {
         return isHostPause(cause) || isSlowHost(cause) || cause.id == "host-sync-stall" ||
                cause.id == "synchronize-stream";
     }},
    {"fusible-sequence",
     [](const Finding& cause, const Finding& runs) {
         return isSlowHost(cause) && std::ranges::includes(cause.ranks, runs.ranks);
     }},
    {"host-sync-stall",
     [](const Finding& cause, const Finding& stall) {
         return cause.id == "synchronize-stream" || (stall.bound && (isHostPause(cause) || isSlowHost(cause)));
     }},
    {"gc-suspected",
     [](const Finding& cause, const Finding& gaps) { return gaps.bound && cause.id != gaps.id && isHostPause(cause); }},
    {"slow-rank",
     [](const Finding& cause, const Finding& slow) {
         return slow.bound && isHostPause(cause) && cause.id != "gc-suspected" &&
                std::ranges::includes(cause.ranks, slow.ranks) &&
                std::ranges::count(slow.edit, Change::Target::Kernels, &Change::target) == 0;
     }},
}};

/// What the symptom's own fix would still gain once the causes are fixed. Without a replay, the largest cause is taken
/// to lie wholly inside it.
Ns savingLeft(const Profile& profile, const Steps& steps, const Finding& symptom, const std::vector<Finding*>& causes) {
    const Ns own = symptom.lost.value_or(0);
    if (!symptom.bound || std::ranges::any_of(causes, [](const Finding* cause) { return !cause->bound; }))
        return std::max<Ns>(0, own - causes.front()->bound.value_or(causes.front()->lost.value_or(0)));
    Edit edit;
    for (const Finding* cause : causes)
        append(edit, cause->edit);
    const Ns ofCauses = causes.size() == 1 ? *causes.front()->lost : gainOf(profile, edit, steps);
    append(edit, symptom.edit);
    return std::clamp<Ns>(gainOf(profile, edit, steps) - ofCauses, 0, own);
}

/// Whether it also occurs without any cause, and would then matter.
bool mattersByItself(const Finding& symptom, Ns left, const Rules& rules) {
    return (symptom.id == "host-sync-stall" || symptom.id == "slow-rank") && symptom.bound &&
           rules.severityOf(symptom.lostShare * shareOf(left, symptom.lost.value_or(0))) != Severity::Note;
}

void keepWhatIsLeft(Finding& symptom, Ns left, const Finding& cause, const Rules& rules) {
    symptom.summary.push_back(
        rules.text("checks.left").with("cause", cause.id).with("gain", formatDuration(symptom.lost.value_or(0))));
    symptom.lostShare *= shareOf(left, symptom.lost.value_or(0));
    symptom.lost = left;
    symptom.severity = rules.severityOf(symptom.lostShare);
}

void becomeEvidence(const Finding& symptom, std::optional<Ns> left, Finding& cause) {
    using Kind = Column::Kind;
    Table own{Text::tr("Consequence: %1").arg(symptom.title),
              {{"id", Text::tr("Check")},
               {"detail", Text::tr("Detail")},
               {"left_ns", Text::tr("Left after this fix"), Kind::Duration, Column::Audience::All,
                Text::tr("What the consequence would still cost once its causes are fixed.")}}};
    own.rows.push_back({symptom.id, symptom.summary.empty() ? Text() : symptom.summary.front(), optionalCell(left)});
    cause.evidence.push_back(std::move(own));
    append(cause.evidence, symptom.evidence);
    // A link that a rule file gave the consequence is meant to be seen.
    for (const Remedy& remedy : symptom.remedies)
        if (!remedy.url.isEmpty() && std::ranges::count(cause.remedies, remedy.url, &Remedy::url) == 0)
            cause.remedies.push_back({.url = remedy.url, .holdsFor = std::nullopt});
    cause.consequences << symptom.id << symptom.consequences;
    // The verdict on the cluster must still name these ranks.
    if (symptom.subject == Subject::Ranks)
        cause.subject = Subject::Ranks;
}

} // namespace

void foldConsequences(const Profile& profile, const Steps& steps, const Rules& rules, std::vector<Finding>& findings) {
    for (const auto& [id, mayCause] : symptoms) {
        const auto symptom = std::ranges::find(findings, id, &Finding::id);
        if (symptom == findings.end())
            continue;
        std::vector<Finding*> causes;
        for (Finding& other : findings)
            if (other.id != id && other.severity != Severity::Note && mayCause(other, *symptom))
                causes.push_back(&other);
        if (causes.empty())
            continue;
        std::ranges::stable_sort(causes, std::greater(), &Finding::lost);
        if (!symptom->lost) {
            if (Finding& cause = *causes.front();
                (isHostPause(cause) || isSlowHost(cause)) && std::ranges::includes(cause.ranks, symptom->ranks)) {
                becomeEvidence(*symptom, std::nullopt, cause);
                findings.erase(symptom);
            }
            continue;
        }
        // What is left may be less than half and still matter by itself.
        const auto isExplained = [&](Ns left) {
            // The others' waiting ends no sooner than a slow rank's own work, so its replayed gain understates it.
            const bool isWaitingForRank = symptom->id == "collective-stall" && isOfVerdict(causes.front()->subject) &&
                                          left * 4 <= causes.front()->lost.value_or(0);
            return isWaitingForRank ||
                   (left * 2 <= *symptom->lost &&
                    (!symptom->bound || symptom->lostShare * shareOf(left, *symptom->lost) < 2 * rules.highShare));
        };
        Finding* owner = nullptr;
        Ns least = *symptom->lost + 1;
        for (Finding* cause : causes)
            if (const Ns left = savingLeft(profile, steps, *symptom, {cause}); left < least)
                std::tie(owner, least) = std::pair(cause, left);
        if (!isExplained(least) && causes.size() > 1)
            least = savingLeft(profile, steps, *symptom, causes);
        if (isExplained(least) && mattersByItself(*symptom, least, rules)) {
            keepWhatIsLeft(*symptom, least, *owner, rules);
        } else if (isExplained(least)) {
            becomeEvidence(*symptom, least, *owner);
            findings.erase(symptom);
        }
    }
}

} // namespace npulens
