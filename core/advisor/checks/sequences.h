#pragma once

#include "core/advisor/checks/rank_view.h"

#include <QRegularExpression>

#include <unordered_map>

namespace npulens {

/// Finds runs of names. A pattern is names between spaces: "a/b" is either, "a?" may be absent, and " | " separates
/// whole alternatives. "aten::" may be left out.
class Sequences {
public:
    struct Match {
        QString pattern; ///< Its key.
        std::size_t first = 0;
        std::size_t count = 0;
    };

    Sequences(const Dataset& data, const QMap<QString, QString>& patterns);

    /// From the front, the longest at each place, without overlap. None ends a run.
    std::vector<Match> find(const std::vector<StringId>& names);

private:
    struct Element {
        QRegularExpression names;
        bool isOptional = false;
    };
    struct Pattern {
        QString key;
        std::size_t first = 0; ///< Into the elements.
        std::size_t end = 0;
    };

    /// By element; empty if it fits none.
    const std::vector<bool>& fitsOf(StringId name);
    /// Where the longest match ends; 0 if there is none.
    std::size_t endOfMatch(const std::vector<StringId>& names, std::size_t at, std::size_t element, std::size_t end);

    const Dataset& m_data;
    std::vector<Element> m_elements;
    std::vector<Pattern> m_patterns;
    std::unordered_map<StringId, std::vector<bool>> m_fits;
};

/// The operators that the user's code called, thread by thread, with a null between threads. Their names go to `names`.
Events calledOperators(const RankView& rank, std::vector<StringId>& names);

} // namespace npulens
