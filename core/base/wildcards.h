#pragma once

#include <QSet>
#include <QStringList>

namespace npulens {

/// A bit for each character but `*` and `?`. A name cannot fit a pattern that has a bit which the name lacks.
quint64 characterBits(QStringView text);

/// Tests a whole name against any number of patterns, in any case. `*` stands for any text and `?` for one character,
/// and "aten::" may be left out. A regular expression would fail silently on a long list, or on many stars.
class Wildcards {
public:
    Wildcards() = default;
    explicit Wildcards(const QStringList& patterns);

    bool operator()(const QString& name) const;

private:
    bool fitsFolded(const QString& name) const;

    QSet<QString> m_plain;
    QList<std::pair<QString, quint64>> m_wild; ///< With their characterBits().
};

/// One pattern, with letter case counting.
bool fitsWildcard(QStringView pattern, QStringView name);

inline bool hasWildcard(const QString& pattern) {
    return pattern.contains('*') || pattern.contains('?');
}

} // namespace npulens
