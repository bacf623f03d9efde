#include "core/advisor/finding.h"

#include "core/text/format.h"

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

std::vector<const Culprit*> costliestCulprits(const Finding& finding) {
    std::vector<const Culprit*> culprits;
    for (const CulpritType& type : finding.types)
        for (const Culprit& culprit : type.culprits)
            culprits.push_back(&culprit);
    std::ranges::stable_sort(culprits, std::greater(), [](const Culprit* c) { return c->statistics.total; });
    return culprits;
}

Text describeSaving(const Finding& finding) {
    if (!finding.lost)
        return {};
    return (finding.lostIsPerStep ? Text::tr("A fix saves at most %1 per step")
                                  : Text::tr("A fix saves at most %1 in the whole capture"))
        .arg(formatDuration(*finding.lost));
}

} // namespace npulens
