#pragma once

#include "core/query/filter.h"

namespace npulens {

/// A filter's conditions and its search, as one profile makes sense of them.
struct KernelQuery {
    std::vector<Condition> conditions;
    QStringList words;
    /// Why no kernel can be chosen: a mistake, or a counter that is not there. See CounterGap.
    std::optional<Diagnostic> problem;
    std::vector<Text> gaps; ///< The ranks that a counter leaves out.
    Text hint;              ///< About a word that may have been meant as a condition, and finds nothing.
};

/// What has the form of a condition but names no key, or is not valid, is a word if some kernel holds it.
KernelQuery queryOf(const Dataset& data, const Filter& filter);
/// Throws the query's problem, so that an empty table cannot pass for an answer. Returns its gaps.
Diagnostics requireUsable(const Dataset& data, const Filter& filter);

/// The filter's own, and all that its search may turn out to hold. They say what must be read.
std::vector<Condition> possibleConditions(const Filter& filter);
bool needsAllColumns(const std::vector<Condition>& conditions);
/// For what is not a kernel, and so meets no condition.
QStringList wordsBesidesConditions(const QString& search);

} // namespace npulens
