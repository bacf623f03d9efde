#include "core/query/kernel_query.h"

#include "core/query/counter.h"
#include "core/query/counter_gap.h"
#include "core/query/search_terms.h"
#include "core/query/word_search.h"

namespace npulens {
namespace {

/// The condition, or what is wrong with it.
std::variant<Condition, Diagnostic> readTerm(const QString& search, const SearchTerm& term) {
    if (term.followsOr)
        return noAlternatives();
    try {
        return Condition::parse(search.mid(term.start, term.end - term.start));
    } catch (const UsageError& mistake) {
        return mistake.diagnostic();
    }
}

bool hasKnownKey(const Condition& condition) {
    return condition.counter.isEmpty() || isMeasure(condition.counter) || conditionKeys().contains(condition.counter);
}

CounterGap gapOf(const Dataset& data, const Filter& filter, const Condition& condition) {
    return condition.counter.isEmpty() ? CounterGap() : gapInCounter(data.profile(), filter, condition.counter);
}

void addCondition(KernelQuery& query, const Condition& condition, const CounterGap& gap) {
    query.conditions.push_back(condition);
    if (!query.problem)
        query.problem = gap.problem;
    if (!gap.note.isEmpty())
        query.gaps.push_back(gap.note);
}

void addTerm(KernelQuery& query, const Dataset& data, const Filter& filter, const SearchTerm& term) {
    const auto read = readTerm(filter.text, term);
    const auto* condition = std::get_if<Condition>(&read);
    const CounterGap gap =
        condition != nullptr ? gapOf(data, filter, *condition) : CounterGap{std::get<Diagnostic>(read)};
    const bool isSure = condition != nullptr && hasKnownKey(*condition) && !gap.problem;
    const auto occurs = [&data](const QString& word) { return WordSearch(data, word).findsAnywhere(); };
    if (!isSure && std::ranges::all_of(term.words, occurs)) {
        query.words += term.words;
    } else if (condition == nullptr) {
        query.problem = query.problem ? query.problem : gap.problem;
    } else if (gap.problem && gap.problem->code == "wrong-usage") {
        // It may as well be part of a name that another capture has, such as kernel<4.
        query.words += term.words;
        query.hint = gap.problem->message();
    } else {
        addCondition(query, *condition, gap);
    }
}

} // namespace

KernelQuery queryOf(const Dataset& data, const Filter& filter) {
    KernelQuery query;
    for (const Condition& condition : filter.conditions)
        addCondition(query, condition, gapOf(data, filter, condition));
    for (const SearchTerm& term : searchTerms(filter.text)) {
        if (term.looksLikeCondition)
            addTerm(query, data, filter, term);
        else
            query.words += term.words;
    }
    return query;
}

Diagnostics requireUsable(const Dataset& data, const Filter& filter) {
    const KernelQuery query = queryOf(data, filter);
    if (query.problem)
        throwProblem(*query.problem);
    Diagnostics gaps;
    gaps.reserve(query.gaps.size());
    for (const Text& gap : query.gaps)
        gaps.push_back({.code = "no-counter", .file = data.profile().path, .cause = gap});
    return gaps;
}

std::vector<Condition> possibleConditions(const Filter& filter) {
    std::vector<Condition> conditions = filter.conditions;
    for (const SearchTerm& term : searchTerms(filter.text))
        if (term.looksLikeCondition)
            if (const auto read = readTerm(filter.text, term); std::holds_alternative<Condition>(read))
                conditions.push_back(std::get<Condition>(read));
    return conditions;
}

bool needsAllColumns(const std::vector<Condition>& conditions) {
    return std::ranges::any_of(conditions, [](const Condition& each) { return needsAllColumns(each.counter); });
}

QStringList wordsBesidesConditions(const QString& search) {
    QStringList words;
    for (const SearchTerm& term : searchTerms(search)) {
        const auto read = term.looksLikeCondition ? readTerm(search, term) : Diagnostic();
        if (const auto* condition = std::get_if<Condition>(&read); condition == nullptr || !hasKnownKey(*condition))
            words += term.words;
    }
    return words;
}

} // namespace npulens
