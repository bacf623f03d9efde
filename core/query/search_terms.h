#pragma once

#include "core/base/diagnostic.h"

#include <QStringList>

namespace npulens {

/// A piece of what the user typed: a word, or what has the form of a condition.
struct SearchTerm {
    qsizetype start = 0;
    qsizetype end = 0;
    QStringList words; ///< What to search for if it is no condition.
    bool looksLikeCondition = false;
    bool followsOr = false; ///< "or" stands between it and the condition before.
};

/// Cuts at spaces, except within double quotes and around the sign or before the unit of a condition. "and" or a comma
/// between two conditions is dropped. Pieces of C++ templates, such as kernel<4, are words.
std::vector<SearchTerm> searchTerms(const QString& text);
/// A Chinese keyboard types wide signs. The length stays.
QString withPlainSigns(QString text);
/// Within them, a quote is written twice.
QString withoutQuotes(const QString& text);
Diagnostic noAlternatives();

} // namespace npulens
