#pragma once

#include <QSet>
#include <QStringList>

namespace npulens {

/// Sets a bit for each character of the text except `*` and `?`. This allows a quick rejection: a name cannot match a
/// pattern that has a bit which the name lacks.
quint64 characterBits(QStringView text);

/// Tests a whole name against any number of patterns, ignoring letter case. `*` stands for any text and `?` for one
/// character, and "aten::" may be left out. A regular expression would fail silently on a long list, or on many stars.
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

/// Tests a name against one pattern. Here letter case matters.
bool fitsWildcard(QStringView pattern, QStringView name);

inline bool hasWildcard(const QString& pattern) {
    return pattern.contains('*') || pattern.contains('?');
}

} // namespace npulens
