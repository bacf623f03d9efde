#pragma once

#include <QHash>
#include <QStringList>

#include <optional>
#include <tuple>
#include <vector>

namespace npulens {

/// Finds the first of many lists of patterns that a name matches, by the rules of Wildcards. A Wildcards for each list
/// would fold the name's case once per list, which takes seconds over 100,000 names.
class FirstWildcard {
public:
    /// Adds a list. Lists are numbered from 0 in the order in which they are added.
    void add(const QStringList& patterns);
    std::optional<std::size_t> of(const QString& name) const;

private:
    std::size_t ofFolded(const QString& name) const;

    std::size_t m_lists = 0;
    QHash<QString, std::size_t> m_plain;
    std::vector<std::tuple<QString, quint64, std::size_t>> m_wild;
};

} // namespace npulens
