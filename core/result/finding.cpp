#include "core/result/finding.h"

#include "core/base/format.h"

#include <algorithm>

namespace npulens {

QString severityName(Severity severity) {
    static const QStringList names{"note", "low", "medium", "high"};
    return names[static_cast<int>(severity)];
}

Text severityTitle(Severity severity) {
    static const std::array<Text, 4> titles{Text::tr("Note"), Text::tr("Low"), Text::tr("Medium"), Text::tr("High")};
    return titles[static_cast<std::size_t>(severity)];
}

Text categoryTitle(Category category) {
    static const std::array<Text, 5> titles{Text::tr("Computation"), Text::tr("Host and scheduling"),
                                            Text::tr("Communication"), Text::tr("Memory"), Text::tr("Environment")};
    return titles[static_cast<std::size_t>(category)];
}

Advice filtered(Advice advice, const FindingFilter& filter) {
    std::erase_if(advice.findings, [&filter](const Finding& finding) {
        const auto isEnd = [&filter](const auto& link) {
            return link.first == filter.rank || link.second == filter.rank;
        };
        return finding.severity < filter.least || finding.category != filter.category.value_or(finding.category) ||
               (filter.rank && !finding.ranks.contains(*filter.rank) && std::ranges::none_of(finding.links, isEnd));
    });
    std::erase_if(advice.accepted, [&filter](const AcceptedPlace& accepted) {
        const std::set<std::int64_t>& ranks = accepted.place.ranks;
        return accepted.category != filter.category.value_or(accepted.category) ||
               (filter.rank && !ranks.empty() && !ranks.contains(*filter.rank));
    });
    return advice;
}

void rankFindings(std::vector<Finding>& findings) {
    std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) {
        return std::pair(finding.severity != Severity::Note, finding.lost);
    });
}

Text describeAccepted(const AcceptedPlace& accepted) {
    const FindingPlace& place = accepted.place;
    const Text figures = Text::list(
        {place.time ? Text::literal(formatDuration(*place.time)) : Text(), nameRanks(place.ranks),
         accepted.consequences.isEmpty() ? Text()
                                         : Text::tr("with its consequences %1").arg(accepted.consequences.join(", "))});
    const Text where = figures.isEmpty() ? place.label() : Text::tr("%1 (%2)").arg(place.label()).arg(figures);
    return Text::tr("%1: %2. Reason: %3").arg(accepted.id).arg(where).arg(accepted.reason);
}

std::vector<std::pair<Text, QStringList>> notRunByReason(const Advice& advice, Language language) {
    std::vector<std::pair<Text, QStringList>> reasons;
    for (const NotRun& check : advice.notRun) {
        const auto known = std::ranges::find(reasons, check.reason.in(language),
                                             [language](const auto& entry) { return entry.first.in(language); });
        (known != reasons.end() ? *known : reasons.emplace_back(check.reason, QStringList())).second << check.id;
    }
    return reasons;
}

QStringList cleanIds(const Advice& advice) {
    QStringList ids;
    for (const Passed& check : advice.passed)
        ids << check.id;
    return ids;
}

Advice clusterVerdict(const Advice& advice) {
    Advice verdict;
    const auto isOfCluster = [](const auto& outcome) { return isOfVerdict(outcome.subject); };
    std::ranges::copy_if(advice.findings, std::back_inserter(verdict.findings), isOfCluster);
    std::ranges::copy_if(advice.passed, std::back_inserter(verdict.passed), isOfCluster);
    std::ranges::copy_if(advice.notRun, std::back_inserter(verdict.notRun), isOfCluster);
    std::ranges::copy_if(advice.accepted, std::back_inserter(verdict.accepted), isOfCluster);
    return verdict;
}

Text verdictWithoutFindings(const Advice& verdict) {
    if (!verdict.findings.empty())
        return {};
    if (!verdict.accepted.empty())
        return Text::tr("Only accepted outliers");
    return verdict.passed.empty() ? Text::tr("No verdict") : Text::tr("No outlier");
}

std::vector<std::pair<std::int64_t, std::int64_t>> slowLinksOf(const Advice& advice) {
    std::vector<std::pair<std::int64_t, std::int64_t>> links;
    for (const Finding& finding : advice.findings)
        links.insert(links.end(), finding.links.begin(), finding.links.end());
    return links;
}

std::vector<const Culprit*> costliestCulprits(const Finding& finding) {
    std::vector<const Culprit*> culprits;
    for (const CulpritType& type : finding.types)
        for (const Culprit& culprit : type.culprits)
            culprits.push_back(&culprit);
    std::ranges::stable_sort(culprits, std::greater(), [](const Culprit* c) { return c->statistics.total; });
    return culprits;
}

Text describeLimits(const Remedy& remedy) {
    return Text::sentences({remedy.caveat.isEmpty() ? Text() : Text::tr("Caveat: %1").arg(remedy.caveat),
                            describeValidity(remedy.holdsFor)});
}

Cell lostBasis(const Finding& finding) {
    return finding.lost ? Cell(QString(finding.bound ? "replay" : "bound")) : Cell();
}

Text describeSaving(const Finding& finding) {
    if (!finding.lost)
        return {};
    if (*finding.lost == 0)
        return Text::tr("A fix saves no time here");
    const Text saving = (finding.bound           ? finding.lostIsPerStep ? Text::tr("A fix saves %1 per step")
                                                                         : Text::tr("A fix saves %1 in the whole capture")
                                   : finding.lostIsPerStep ? Text::tr("A fix saves at most %1 per step")
                         : finding.filter.time   ? Text::tr("A fix saves at most %1 in the chosen range")
                                                 : Text::tr("A fix saves at most %1 in the whole capture"))
                            .arg(formatDuration(*finding.lost));
    return finding.bound && finding.lostShare >= 0.001
               ? Text::tr("%1 (%2)").arg(saving).arg(formatShare(finding.lostShare))
               : saving;
}

} // namespace npulens
