#include "core/advisor/acceptance.h"

#include "core/base/append.h"

namespace npulens {
namespace {

/// Those of one check, each once.
std::vector<AcceptedPlace> acceptedOf(const Finding& whole, const std::vector<AcceptedPlace>& ofAllChecks, bool isAll) {
    std::map<QString, std::vector<FindingPlace>> ofReason;
    for (const AcceptedPlace& accepted : ofAllChecks)
        if (accepted.id == whole.id)
            ofReason[accepted.reason].push_back(accepted.place);
    std::vector<AcceptedPlace> merged;
    for (const auto& [reason, places] : ofReason)
        for (FindingPlace& place : mergedPlaces(places))
            merged.push_back({whole.id, whole.title, whole.subject, whole.category, std::move(place), reason, isAll,
                              isAll ? whole.consequences : QStringList()});
    std::ranges::stable_sort(merged, std::greater(), [](const AcceptedPlace& each) { return each.place.time; });
    return merged;
}

/// In the replay an accepted place still sets the pace, and would leave the others nothing to gain. They keep the
/// severity of their share in the whole finding.
Severity severityOfRest(const Finding& whole, const Finding& rest, const Rules& rules) {
    const bool isUnderThreshold = rest.id == "aicpu-operator" && rest.severity == Severity::Note;
    if (!whole.bound || !rest.bound || isUnderThreshold)
        return std::min(whole.severity, rest.severity);
    const double part = shareOf(*rest.bound, *whole.bound);
    const bool wasRaised = whole.severity > rules.severityOf(whole.lostShare);
    const Severity ofPart = wasRaised && part >= 0.5 ? whole.severity : rules.severityOf(whole.lostShare * part);
    return std::min(whole.severity, std::max(rest.severity, ofPart));
}

Finding restOf(const Finding& whole, Finding rest, const Rules& rules) {
    // Arriving together at one collective also ends the waiting in the accepted ones before it.
    if (rest.bound && rest.lost > rest.bound && !rest.edit.empty() &&
        rest.edit.front().target == Change::Target::Lateness) {
        rest.lostShare *= shareOf(*rest.bound, rest.lost.value_or(0));
        rest.lost = std::exchange(rest.bound, std::nullopt);
        rest.severity = rules.severityOf(rest.lostShare);
    }
    rest.severity = severityOfRest(whole, rest, rules);
    if (whole.lost && rest.lost > whole.lost && rest.lostIsPerStep == whole.lostIsPerStep) {
        rest.lost = whole.lost;
        rest.lostShare = whole.lostShare;
    }
    rest.subject = whole.subject;
    rest.consequences = whole.consequences;
    rest.summary.push_back(Text::tr("This leaves out the places that were accepted."));
    if (!rest.consequences.isEmpty())
        rest.summary.push_back(Text::tr("Together with those, it also explains %1.").arg(rest.consequences.join(", ")));
    return rest;
}

} // namespace

Advice adviseWithAcceptances(const AdviceSettings& settings,
                             const std::function<Advice(const AdviceSettings&)>& adviseUnder) {
    AdviceSettings plain = settings;
    for (CheckInfo& check : plain.rules.checks)
        check.accepted.clear();
    Advice advice = adviseUnder(plain);

    AdviceSettings again = settings;
    for (const Finding& finding : advice.findings)
        if (!settings.rules.checks.find(finding.id)->accepted.empty())
            again.onlyChecks << finding.id;
    if (again.onlyChecks.isEmpty())
        return advice;
    const Advice rests = adviseUnder(again);
    for (Finding& whole : std::exchange(advice.findings, {})) {
        const auto rest = std::ranges::find(rests.findings, whole.id, &Finding::id);
        const std::vector<AcceptedPlace> accepted = acceptedOf(whole, rests.accepted, rest == rests.findings.end());
        append(advice.accepted, accepted);
        if (accepted.empty())
            advice.findings.push_back(std::move(whole));
        else if (rest != rests.findings.end())
            advice.findings.push_back(restOf(whole, *rest, settings.rules));
        else if (const auto gap = std::ranges::find(rests.notRun, whole.id, &NotRun::id); gap != rests.notRun.end())
            advice.notRun.push_back(*gap);
    }
    rankFindings(advice.findings);
    return advice;
}

} // namespace npulens
