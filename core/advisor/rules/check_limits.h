#pragma once

#include "core/advisor/rules/rules.h"

namespace npulens {

/// A value that decides when a check fires.
struct CheckLimit {
    QStringList path; ///< The keys that lead to it in a rule file.
    QString value;    ///< A list's items stand between commas. Empty for a limit that is out of reach.
    bool isList = false;
};

/// The numbers and lists of a check, as they stand under `rules`.
std::vector<CheckLimit> limitsOfCheck(const Rules& rules, const QString& id);
/// The shares from which a finding has each severity.
std::vector<CheckLimit> severityLimits(const Rules& rules);
/// Its finding's title, with dots for what only a finding can fill in.
Text titleOfCheck(const Rules& rules, const QString& id);
/// The built-in rules, which are read on the first call.
const Rules& builtInRules();

} // namespace npulens
