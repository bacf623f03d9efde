#include "core/base/suggestion.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace npulens {

Text suggestion(const QString& typed, const QStringList& names, qsizetype mostEdits) {
    constexpr qsizetype longestTypo = 200;
    if (typed.size() > longestTypo)
        return {};
    // Levenshtein's distance, a row at a time.
    const auto distance = [lower = typed.toLower()](const QString& name) {
        std::vector<qsizetype> row(name.size() + 1);
        std::iota(row.begin(), row.end(), 0);
        for (const QChar c : lower) {
            qsizetype diagonal = row[0]++;
            for (qsizetype at = 0; at < name.size(); ++at)
                diagonal = std::exchange(row[at + 1], std::min({row[at] + 1, row[at + 1] + 1,
                                                                diagonal + static_cast<int>(c != name[at].toLower())}));
        }
        return row.back();
    };
    const auto nearest = std::ranges::min_element(names, {}, distance);
    return nearest != names.end() && distance(*nearest) <= std::min(nearest->size() / 2, mostEdits)
               ? Text::tr("Did you mean %1?").arg(*nearest)
               : Text();
}

} // namespace npulens
