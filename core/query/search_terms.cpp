#include "core/query/search_terms.h"

#include "core/query/condition.h"
#include "core/query/counter.h"

#include <QRegularExpression>

namespace npulens {
namespace {

QRegularExpressionMatch matchAt(const QRegularExpression& form, const QString& text, qsizetype at) {
    return form.match(text, at, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption);
}

const QRegularExpression& wordOrQuotation() {
    static const QRegularExpression form(R"("(?:[^"]++|"")*+"(?=,?(?:\s|$)),?|\S*)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    return form;
}

/// Where the condition that begins at `start` ends; `start` if none begins there.
qsizetype endOfCondition(const QString& text, qsizetype start, bool isInList) {
    static const QRegularExpression head(R"(([A-Za-z_]\w*)(\s*)(!=|<=|>=|==|[=~<>])(\s*))");
    static const QRegularExpression number(R"([-+]?\.?\d)");
    static const QRegularExpression unit(R"((?<=\d)\s+(?:[nuµμm]?s|%),?(?=\s|$))");
    static const QRegularExpression ofTemplate("[<>(:]|,$");
    static const QRegularExpression ofSignature("[<>(]");
    const auto match = matchAt(head, text, start);
    const QString key = match.captured(1).toLower();
    const bool isOfAmount = match.hasMatch() && isMeasure(key);
    if (!match.hasMatch() || (isInList && !isOfAmount))
        return start;
    const bool isKnown = isOfAmount || conditionKeys().contains(key);
    const bool orders = match.captured(3).front() == '<' || match.captured(3).front() == '>';
    const bool isSpaced = match.capturedLength(2) > 0;
    const bool hasNumber = matchAt(number, text, match.capturedEnd()).hasMatch();
    if (!hasNumber && (orders ? !isOfAmount && (isSpaced || !isKnown) : isSpaced && !isKnown))
        return start;
    // "phase= mul" asks for no phase, and then for a word.
    if (match.capturedLength(4) > 0 && !isSpaced && !hasNumber)
        return match.capturedEnd(3);
    const auto value = matchAt(wordOrQuotation(), text, match.capturedEnd());
    if (!isOfAmount && (orders ? match.captured(3) == "<" && value.captured().contains(ofTemplate)
                               : !isKnown && value.captured().contains(ofSignature)))
        return start;
    const auto spacedUnit = matchAt(unit, text, value.capturedEnd());
    return hasNumber && spacedUnit.hasMatch() ? spacedUnit.capturedEnd() : value.capturedEnd();
}

/// Drops what only joins the last of `terms` to the condition `next`.
void dropJoint(const QString& text, std::vector<SearchTerm>& terms, SearchTerm& next) {
    if (terms.size() > 1 && !terms.back().looksLikeCondition && terms.rbegin()[1].looksLikeCondition) {
        const QString joint = text.mid(terms.back().start, terms.back().end - terms.back().start).toLower();
        next.followsOr = joint == "or" || joint == "||" || joint == "|";
        if (joint == "and" || joint == "&&" || joint == ",")
            terms.pop_back();
    } else if (!terms.empty() && terms.back().looksLikeCondition && text[terms.back().end - 1] == ',') {
        --terms.back().end;
    }
}

} // namespace

std::vector<SearchTerm> searchTerms(const QString& text) {
    const QString plain = withPlainSigns(text);
    std::vector<SearchTerm> terms;
    bool isInList = false;
    for (qsizetype at = 0; at < plain.size();) {
        if (plain[at].isSpace()) {
            ++at;
            continue;
        }
        SearchTerm term{at, endOfCondition(plain, at, isInList)};
        term.looksLikeCondition = term.end > at;
        if (!term.looksLikeCondition)
            term.end = std::max(at + 1, matchAt(wordOrQuotation(), plain, at).capturedEnd());
        const QString typed = text.mid(at, term.end - at);
        term.words = term.looksLikeCondition ? typed.simplified().split(' ') : QStringList{withoutQuotes(typed)};
        if (term.looksLikeCondition)
            dropJoint(plain, terms, term);
        // What follows a comma in gemm<half, stage=2> is part of that name.
        isInList = typed.size() > 1 && typed.endsWith(',') && (!term.looksLikeCondition || typed.contains('<'));
        at = term.end;
        terms.push_back(std::move(term));
    }
    return terms;
}

QString withPlainSigns(QString text) {
    constexpr char16_t wideOffset = 0xFEE0;
    for (const char16_t sign : {u'<', u'>', u'=', u'!', u'~'})
        text.replace(QChar(sign + wideOffset), QChar(sign));
    return text;
}

QString withoutQuotes(const QString& text) {
    const bool isQuoted = text.size() >= 2 && text.startsWith('"') && text.endsWith('"');
    return isQuoted ? text.mid(1, text.size() - 2).replace("\"\"", "\"") : text;
}

Diagnostic noAlternatives() {
    return {.code = "wrong-usage", .cause = Text::tr("Conditions cannot be joined by \"or\". All of them must hold.")};
}

} // namespace npulens
