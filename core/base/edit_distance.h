#pragma once

#include <QString>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace npulens {

/// The Levenshtein distance, ignoring letter case.
inline qsizetype editDistance(const QString& typed, const QString& name) {
    std::vector<qsizetype> row(name.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar c : typed.toLower()) {
        qsizetype diagonal = row[0]++;
        for (qsizetype at = 0; at < name.size(); ++at)
            diagonal = std::exchange(row[at + 1], std::min({row[at] + 1, row[at + 1] + 1,
                                                            diagonal + static_cast<int>(c != name[at].toLower())}));
    }
    return row.back();
}

} // namespace npulens
