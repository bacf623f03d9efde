#include "core/advisor/whole_capture.h"

#include "core/base/append.h"
#include "core/query/time_cut.h"

namespace npulens {
namespace {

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

} // namespace

void weighWholeCapture(const Profile& profile, const std::function<Advice(std::shared_ptr<const Profile>)>& adviseOn,
                       Advice& advice) {
    if (std::ranges::none_of(profile.ranks, [](const Rank& rank) { return rank.kernels.step.contains(noId); }))
        return;
    TimeFilter everything;
    for (const Rank& rank : profile.ranks) {
        // With a margin, the cut keeps every row under its number.
        const Ns origin = rank.kernels.start.front() - 1;
        everything.shifts[rank.id] = -origin;
        for (qsizetype row = 0; row < rank.kernels.size(); ++row)
            everything.range.end = std::max(everything.range.end, rank.kernels.end(row) + 1 - origin);
    }
    Advice ofWhole = adviseOn(std::make_shared<const Profile>(cutTo(profile, everything)));
    std::erase_if(ofWhole.accepted, [&advice](const AcceptedPlace& other) {
        return std::ranges::any_of(advice.accepted, [&other](const AcceptedPlace& own) {
            return own.id == other.id && own.reason == other.reason && own.place.line == other.place.line &&
                   own.place.item.in(Language::English) == other.place.item.in(Language::English);
        });
    });
    append(advice.accepted, ofWhole.accepted);
    for (Finding& finding : ofWhole.findings) {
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

} // namespace npulens
