#pragma once

#include "core/query/filter.h"

namespace npulens {

/// A filter's conditions and search text, interpreted for one profile.
struct KernelQuery {
    std::vector<Condition> conditions;
    QStringList words;
    /// Why no kernel can be chosen: a mistake, or a counter that is not there. See CounterGap.
    std::optional<Diagnostic> problem;
    std::vector<Text> gaps; ///< The ranks that a counter leaves out.
    Text hint;              ///< About a word that may have been meant as a condition, and finds nothing.
};

/// A term that looks like a condition, but names no key or is invalid, is taken as a plain word if some kernel contains
/// it.
KernelQuery queryOf(const Dataset& data, const Filter& filter);
/// Throws the query's problem, so that an empty table cannot pass for an answer. Returns its gaps.
Diagnostics requireUsable(const Dataset& data, const Filter& filter);

/// The filter's conditions, and every term of its search that may prove to be one. They decide which columns to read.
std::vector<Condition> possibleConditions(const Filter& filter);
bool needsAllColumns(const std::vector<Condition>& conditions);
/// The words of a search without its conditions, for rows such as host calls, to which conditions do not apply.
QStringList wordsBesidesConditions(const QString& search);

} // namespace npulens
