#include "core/advisor/masking.h"

#include "core/base/format.h"
#include "core/derive/replay/prediction.h"

namespace npulens {
namespace {

/// The fix of a symptom would remove its causes too, and leave them nothing to gain.
bool mayBeMasked(const Finding& finding, Ns step, const Rules& rules) {
    static const QStringList symptomsOnly{"collective-stall", "idle-device", "slow-parallel-group", "step-jitter"};
    const Ns bound = finding.bound.value_or(0);
    return rules.severityOf(shareOf(bound, step)) != Severity::Note && finding.lost.value_or(0) * 2 < bound &&
           !symptomsOnly.contains(finding.id);
}

} // namespace

void weighMaskedFindings(const Profile& profile, const Steps& steps, const Rules& rules,
                         std::vector<Finding>& findings) {
    if (std::ranges::count_if(findings, [](const Finding& finding) { return finding.bound.has_value(); }) < 2)
        return;
    const Ns step = checkReplay(profile, steps).measured;
    std::vector<Finding*> masked;
    for (Finding& finding : findings)
        if (mayBeMasked(finding, step, rules))
            masked.push_back(&finding);
    if (masked.size() < 2)
        return;
    const auto gainWithout = [&](const Finding* leftOut) {
        Edit edit;
        for (const Finding* finding : masked)
            if (finding != leftOut)
                append(edit, finding->edit);
        return gainOf(profile, edit, steps);
    };
    const Ns together = gainWithout(nullptr);
    for (Finding* finding : masked) {
        const Severity severity = rules.severityOf(shareOf(together - gainWithout(finding), step));
        const std::optional<CustomCheck>& custom = rules.checks.find(finding->id)->custom;
        if (severity <= finding->severity || (custom && custom->severity))
            continue;
        QStringList others;
        for (const Finding* other : masked)
            if (other != finding)
                others << other->id;
        finding->severity = severity;
        finding->summary.push_back(
            rules.text("checks.masked").with("others", others.join(", ")).with("gain", formatDuration(together)));
    }
}

} // namespace npulens
