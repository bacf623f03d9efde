#include "core/base/wildcards.h"

#include <algorithm>

namespace npulens {

/// Only the latest star ever needs to take more, so the time is at most the product of the lengths.
bool fitsWildcard(QStringView pattern, QStringView name) {
    qsizetype next = 0;
    qsizetype afterStar = -1;
    qsizetype starEnd = 0;
    for (qsizetype at = 0; at < name.size();) {
        if (next < pattern.size() && pattern[next] == u'*') {
            afterStar = ++next;
            starEnd = at;
        } else if (next < pattern.size() && (pattern[next] == u'?' || pattern[next] == name[at])) {
            ++next;
            ++at;
        } else if (afterStar >= 0) {
            next = afterStar;
            const bool isLiteral = next < pattern.size() && pattern[next] != u'*' && pattern[next] != u'?';
            at = starEnd = isLiteral ? name.indexOf(pattern[next], starEnd + 1) : starEnd + 1;
            if (at < 0)
                return false;
        } else {
            return false;
        }
    }
    return std::ranges::all_of(pattern.sliced(next), [](QChar c) { return c == u'*'; });
}

quint64 characterBits(QStringView text) {
    quint64 bits = 0;
    for (const QChar each : text)
        if (each != u'*' && each != u'?')
            bits |= quint64{1} << (each.unicode() % 64U);
    return bits;
}

Wildcards::Wildcards(const QStringList& patterns) {
    QStringList wild;
    for (const QString& pattern : patterns) {
        if (hasWildcard(pattern))
            wild << pattern.toCaseFolded();
        else
            m_plain << pattern.toCaseFolded();
    }
    wild.removeDuplicates();
    m_wild.reserve(wild.size());
    for (const QString& pattern : std::as_const(wild))
        m_wild.emplace_back(pattern, characterBits(pattern));
}

bool Wildcards::fitsFolded(const QString& name) const {
    const quint64 lacking = m_wild.isEmpty() ? 0 : ~characterBits(name);
    return m_plain.contains(name) || std::ranges::any_of(m_wild, [&](const auto& wild) {
               return (wild.second & lacking) == 0 && fitsWildcard(wild.first, name);
           });
}

bool Wildcards::operator()(const QString& name) const {
    const QLatin1String prefix("aten::");
    // Most rules name one thing, and a comparison is quicker than a folded copy.
    if (m_wild.isEmpty() && m_plain.size() == 1) {
        const auto isIt = [this](QStringView text) { return text.compare(*m_plain.begin(), Qt::CaseInsensitive) == 0; };
        return isIt(name) ||
               (name.startsWith(prefix, Qt::CaseInsensitive) && isIt(QStringView(name).sliced(prefix.size())));
    }
    const QString folded = name.toCaseFolded();
    return fitsFolded(folded) || (folded.startsWith(prefix) && fitsFolded(folded.sliced(prefix.size())));
}

} // namespace npulens
