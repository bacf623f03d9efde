#include "core/advisor/savings.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/parallel/absent_waits.h"
#include "core/derive/replay/edited_graph.h"
#include "core/derive/replay/graph.h"
#include "core/derive/replay/prediction.h"

namespace npulens {
namespace {

/// A fix in the user's code reaches every rank, but an edit only those on which the check could see its cause. The
/// others would keep the step as long as it is, and a real saving would pass for none.
bool canReplayEdit(const Profile& profile, const Edit& edit) {
    using Target = Change::Target;
    const JobGraph& graph = graphOf(profile);
    const bool lacksKernels = std::ranges::any_of(graph.ranks, &RankGraph::lacksKernels);
    const bool knowsSomeHosts =
        std::ranges::any_of(graph.ranks, &RankGraph::hasHost) &&
        std::ranges::any_of(graph.ranks, [&](const RankGraph& rank) { return !rank.hasHost && !rank.nodes.empty(); });
    bool reachesGraph = false;
    for (const Change& change : edit) {
        const bool isOfHost = change.target == Target::Host || change.target == Target::Synchronisations;
        if (change.where &&
            ((isOfHost && knowsSomeHosts) || ((isOfHost || change.target == Target::Kernels) && lacksKernels)))
            return false;
        const Rank* rank = profile.findRank(change.rank);
        reachesGraph = reachesGraph || rank == nullptr || !graph.ranks[rank - profile.ranks.data()].nodes.empty();
    }
    return reachesGraph;
}

/// A faulty device or link, or an operator on the AI CPU, is worth knowing of while something else sets the pace.
Severity leastSeverity(const Finding& finding) {
    return finding.subject == Subject::Ranks || finding.subject == Subject::Links || finding.id == "aicpu-operator"
               ? std::min(finding.severity, Severity::Low)
               : Severity::Note;
}

void takeGain(Finding& finding, Ns gain, Ns step, const Rules& rules) {
    finding.bound = std::exchange(finding.lost, gain);
    finding.lostShare = shareOf(gain, step);
    const std::optional<CustomCheck>& custom = rules.checks.find(finding.id)->custom;
    if (!(custom && custom->severity) && (finding.severity != Severity::Note || finding.id != "aicpu-operator"))
        finding.severity = std::max(leastSeverity(finding), rules.severityOf(finding.lostShare));
    // Fixing some of its kernels cannot gain more than fixing all.
    for (CulpritType& type : finding.types) {
        type.lost = std::min(type.lost, finding.lost);
        for (Culprit& culprit : type.culprits)
            culprit.lost = std::min(culprit.lost, finding.lost);
    }
    if (gain * 10 < *finding.bound * 9)
        finding.summary.push_back(
            rules
                .text(finding.subject == Subject::Work && finding.edit.front().target == Change::Target::Kernels
                          ? "checks.off-path.kernels"
                          : "checks.off-path")
                .with("own", formatDuration(*finding.bound))
                .with("gain", formatDuration(gain)));
}

} // namespace

void replaySavings(const Profile& profile, const Steps& steps, const Rules& rules, Progress& progress,
                   std::vector<Finding>& findings) {
    const auto isOpen = [](const Finding& finding) { return finding.lost && !finding.edit.empty(); };
    // A time range has no whole steps to replay.
    if (profile.whole || std::ranges::none_of(findings, isOpen))
        return;
    const ReplayCheck check = checkReplay(profile, steps);
    const Ns doubtful = doubtfulTimeOf(profile);
    parallelFor(findings.size(), [&](std::size_t index, std::size_t) {
        Finding& finding = findings[index];
        progress.throwIfCancelled();
        if (check.measured == 0 || !finding.lost || finding.lostIsPerStep != graphOf(profile).hasSteps())
            return;
        const bool isReplayed =
            check.holds() && check.explainsIdleTime() && isOpen(finding) && canReplayEdit(profile, finding.edit);
        const Ns gain = isReplayed ? std::max<Ns>(0, gainOf(profile, finding.edit, steps)) : 0;
        // What the graph does not hold, or what a doubtful delay hides, is not therefore off the path.
        const bool isOfSomeKernels = isReplayed && finding.subject != Subject::Balance &&
                                     finding.ranks.size() < profile.ranks.size() &&
                                     finding.edit.front().target == Change::Target::Kernels;
        const bool mayBeHidden =
            gain * 2 < *finding.lost &&
            ((doubtful * 2 > *finding.lost && doubtful * 20 > check.measured) ||
             (isOfSomeKernels && isHiddenByAbsentRanks(profile, finding.edit, *finding.lost, steps)));
        if (isReplayed && !mayBeHidden && (gain > 0 || *finding.lost == 0 || changesGraph(profile, finding.edit)))
            takeGain(finding, gain, check.measured, rules);
        else if (finding.lostIsPerStep)
            finding.lost = std::min(*finding.lost, check.measured);
    });
}

} // namespace npulens
