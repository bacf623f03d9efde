#include "core/base/first_wildcard.h"

#include "core/base/wildcards.h"

#include <algorithm>

namespace npulens {

void FirstWildcard::add(const QStringList& patterns) {
    for (const QString& pattern : patterns) {
        const QString folded = pattern.toCaseFolded();
        if (hasWildcard(folded))
            m_wild.emplace_back(folded, characterBits(folded), m_lists);
        else if (!m_plain.contains(folded))
            m_plain.insert(folded, m_lists);
    }
    ++m_lists;
}

std::size_t FirstWildcard::ofFolded(const QString& name) const {
    const std::size_t plain = m_plain.value(name, m_lists);
    const quint64 lacking = ~characterBits(name);
    for (const auto& [pattern, bits, list] : m_wild) {
        if (list >= plain)
            break;
        if ((bits & lacking) == 0 && fitsWildcard(pattern, name))
            return list;
    }
    return plain;
}

std::optional<std::size_t> FirstWildcard::of(const QString& name) const {
    const QLatin1String prefix("aten::");
    const QString folded = name.toCaseFolded();
    const std::size_t first =
        std::min(ofFolded(folded), folded.startsWith(prefix) ? ofFolded(folded.sliced(prefix.size())) : m_lists);
    return first < m_lists ? std::optional(first) : std::nullopt;
}

} // namespace npulens
