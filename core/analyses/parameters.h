#pragma once

#include "core/query/group_key.h"

#include <QMap>

namespace npulens {

/// An option of an analysis: a flag of its command, and a control on its page.
struct Parameter {
    enum class Kind : std::uint8_t {
        Flag,
        Choice, ///< One of `choices`.
        Count,  ///< A whole number from 1.
        Keys,   ///< Grouping keys between commas.
        Words,  ///< Any text that `check` accepts.
        List,   ///< The same, any number of times.
    };

    QString name; ///< Without the dashes.
    Kind kind = Kind::Flag;
    Text help;
    QStringList choices;
    QString valueName;                       ///< Of Words or a List, in the help.
    void (*check)(const QString&) = nullptr; ///< Throws UsageError.
};

/// The values that were given, as they are typed. What is absent has the default that the analysis asks with.
class Arguments {
public:
    /// Throws UsageError if the parameter cannot have that value. A flag's value is of no account.
    void set(const Parameter& parameter, const QString& value);

    bool flag(const QString& name) const { return m_values.contains(name); }
    /// The index of the word chosen, or 0.
    int choice(const Parameter& parameter) const;
    std::optional<std::size_t> count(const QString& name) const;
    std::vector<GroupKey> keys(const QString& name, const std::vector<GroupKey>& otherwise) const;
    /// Of Words or a List.
    QStringList texts(const QString& name) const { return m_values.value(name); }
    /// As on a command line.
    QStringList words() const;

private:
    QMap<QString, QStringList> m_values;
};

/// --by, for grouping keys.
Parameter keysParameter();
/// --top
Parameter topParameter();

} // namespace npulens
