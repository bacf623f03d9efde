#pragma once

#include <QHash>
#include <QStringList>

#include <optional>
#include <tuple>
#include <vector>

namespace npulens {

/// Finds the first of many lists of patterns that a name fits, as Wildcards would. Asking each list in turn would fold
/// the name's case for every one, which takes seconds over 100,000 names.
class FirstWildcard {
public:
    /// It gets the next number, from 0.
    void add(const QStringList& patterns);
    std::optional<std::size_t> of(const QString& name) const;

private:
    std::size_t ofFolded(const QString& name) const;

    std::size_t m_lists = 0;
    QHash<QString, std::size_t> m_plain;
    std::vector<std::tuple<QString, quint64, std::size_t>> m_wild;
};

} // namespace npulens
