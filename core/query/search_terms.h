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

/// Splits the text at spaces, except within double quotes, around a condition's operator, and before its unit. An "and"
/// or a comma between two conditions is dropped. Pieces of C++ templates, such as kernel<4, are words.
std::vector<SearchTerm> searchTerms(const QString& text);
/// Replaces the full-width signs that a Chinese keyboard types with ASCII signs. The text keeps its length.
QString withPlainSigns(QString text);
/// Removes the enclosing double quotes. Inside them, two quotes stand for one.
QString withoutQuotes(const QString& text);
Diagnostic noAlternatives();

} // namespace npulens
