#pragma once

#include "core/advisor/checks/rank_view.h"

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

    /// Returns matches that do not overlap, taking the longest at each position from the front. StringId::None ends a
    /// run.
    std::vector<Match> find(const std::vector<StringId>& names);

private:
    /// Each alternative ends in an element that is required and fits nothing.
    struct Element {
        Wildcards names;
        std::size_t pattern = 0;      ///< Into the keys.
        std::size_t nextRequired = 0; ///< The first from this one on.
        bool canBegin = false;
        bool isEnd = false;
    };

    /// The indices of the elements that `name` fits, the last first.
    const std::vector<std::size_t>& fitsOf(StringId name);
    /// The longest match from each place that has one, last first.
    std::vector<Match> longestMatches(const std::vector<StringId>& names);

    const Dataset& m_data;
    std::vector<Element> m_elements;
    Wildcards m_anyName; ///< Most names fit no element, which this tells at once.
    std::vector<QString> m_keys;
    QHash<StringId, std::uint32_t> m_placeInFits;
    std::vector<std::vector<std::size_t>> m_fits{1}; ///< The first is empty, and stands for all names that fit nothing.
};

/// The operators that the user's code called, thread by thread, with a null between threads. Their names go to `names`.
Events calledOperators(const RankView& rank, std::vector<StringId>& names);

} // namespace npulens
