#include "core/query/condition.h"

#include "core/base/decimal.h"
#include "core/base/format.h"
#include "core/base/suggestion.h"
#include "core/query/counter.h"
#include "core/query/search_terms.h"

#include <QRegularExpression>

#include <cmath>

namespace npulens {
namespace {

using Operator = Condition::Operator;

/// In the order of Condition::Operator.
const QStringList operatorSigns{"=", "!=", "~", "<=", ">=", "<", ">"};

[[noreturn]] void refuseCondition(const QString& text, const Text& advice) {
    throw UsageError("wrong-usage", {}, Text::tr("\"%1\" is not a condition.").arg(elided(text.trimmed(), 120)),
                     advice);
}

Text expecting(const Text& expected, const Text& near = {}) {
    return Text::sentences({Text::tr("Expected: %1.").arg(expected), near});
}

QString inQuotes(QString value) {
    return '"' + value.replace('"', "\"\"") + '"';
}

QString keyAndSign(const Condition& condition) {
    return (condition.counter.isEmpty() ? keyName(condition.key) : condition.counter) +
           operatorSigns[static_cast<int>(condition.op)];
}

void settleKeyValue(Condition& condition, const QString& text) {
    bool isNumber = false;
    const qint64 number = condition.value.toLongLong(&isNumber);
    const bool orders = condition.op >= Operator::AtMost;
    if (orders && !isNumberKey(condition.key))
        refuseCondition(text, expecting(Text::literal("=, !=, ~")));
    if (isNumberKey(condition.key) && !isNumber && (orders || !condition.value.isEmpty()))
        refuseCondition(text, expecting(Text::tr("a whole number")));
    if (QStringList words = wordsOfKey(condition.key); !words.isEmpty() && condition.op != Operator::Contains) {
        condition.value = condition.value.toLower();
        if (!words.contains(condition.value)) {
            words.removeAll(QString());
            refuseCondition(text, expecting(Text::literal(words.join(", ")), suggestion(condition.value, words)));
        }
    }
    if (isNumberKey(condition.key) && isNumber)
        condition.value = QString::number(number);
    if (condition.key == GroupKey::Core && condition.op != Operator::Contains)
        condition.value = QString::fromStdString(canonicalCore(condition.value.toStdString()));
}

void checkCounterValue(const Condition& condition, const QString& text) {
    const QString& name = condition.counter;
    static const QRegularExpression time(R"(^[\d.]+\s*[nuµμm]?s$)", QRegularExpression::CaseInsensitiveOption);
    if (!isMeasure(name) && condition.value.contains(time)) {
        const Text near = suggestion(name, {"duration", "start_offset", "wait_time"});
        refuseCondition(
            text, Text::sentences({Text::tr("There is no key \"%1\".").arg(name),
                                   near.isEmpty() ? Text::tr("Did you mean %1?").arg(QString("duration")) : near}));
    }
    // A name that might be any capture's own column waits for the capture.
    if (const Text near = suggestion(name, conditionKeys(), 2);
        !isMeasure(name) && !conditionKeys().contains(name) && !near.isEmpty())
        refuseCondition(text, Text::sentences({Text::tr("There is no key \"%1\".").arg(name), near}));
    const bool orders = condition.op >= Operator::AtMost;
    if (!orders && (!isMeasure(name) || (condition.value.isEmpty() && condition.op != Operator::Contains)))
        return;
    if (condition.op == Operator::Contains)
        refuseCondition(text, expecting(Text::literal("=, !=, <, <=, >, >=")));
    const std::optional<double> amount = numberIn(condition.amount());
    if (fullCounterName(name).endsWith("_ns") && !amount)
        refuseCondition(text, expecting(Text::tr("a time with its unit, which is ns, us, ms or s, as in 1.5ms")));
    if (name.endsWith("_ratio") && !(amount >= 0 && amount < 2))
        refuseCondition(text, expecting(Text::tr("a ratio such as 0.9 or 90%")));
    if (!amount)
        refuseCondition(text, expecting(Text::tr("a number without a unit")));
}

} // namespace

Condition Condition::like(const Dataset& data, GroupKey key, KernelRef ref) {
    const KeyValue value = keyValue(data, key, ref);
    const auto text = [&data](KeyValue id) { return data.text(static_cast<StringId>(id & 0xFFFF'FFFF)); };
    Condition condition{key};
    if (isNumberKey(key))
        condition.value = static_cast<std::int64_t>(value) == noId ? QString() : QString::number(value);
    else if (key == GroupKey::Stack)
        condition.value = data.frames(static_cast<StackId>(value)).join(" < ");
    else
        condition.value = isTensorKey(key) && value != 0 ? text(value >> 32) + "->" + text(value) : text(value);
    return condition;
}

Condition Condition::parse(const QString& text) {
    static const QRegularExpression form(R"(^\s*(\w+)\s*(!=|<=|>=|==|[=~<>]))");
    const auto match = form.match(withPlainSigns(text));
    if (!match.hasMatch())
        refuseCondition(text, expecting(Text::tr("a key, one of %1 and a value").arg(operatorSigns.join(' '))));
    Condition condition{.op = static_cast<Operator>(std::max<qsizetype>(0, operatorSigns.indexOf(match.captured(2)))),
                        .value = withoutQuotes(text.mid(match.capturedEnd()).trimmed())};
    if (const auto key = parseGroupKey(match.captured(1))) {
        condition.key = *key;
        settleKeyValue(condition, text);
    } else {
        condition.counter = match.captured(1).toLower();
        checkCounterValue(condition, text);
    }
    return condition;
}

std::vector<Condition> Condition::parseAll(const QString& text) {
    const std::vector<SearchTerm> terms = searchTerms(text);
    if (terms.empty())
        return {parse(text)};
    std::vector<Condition> conditions;
    for (auto first = terms.begin(); first != terms.end();) {
        // Words belong to the value before them, as in line=model.py(48): forward.
        const auto next = std::find_if(first + 1, terms.end(), std::mem_fn(&SearchTerm::looksLikeCondition));
        if (next != terms.end() && next->followsOr)
            throw UsageError(noAlternatives());
        conditions.push_back(parse(text.mid(first->start, std::prev(next)->end - first->start)));
        first = next;
    }
    return conditions;
}

QString Condition::text() const {
    const QString plain = keyAndSign(*this) + value;
    const std::vector<SearchTerm> terms = searchTerms(plain);
    const bool isAmbiguous = value != value.trimmed() || value.startsWith('"') || value.startsWith('=') ||
                             std::any_of(terms.begin() + 1, terms.end(), std::mem_fn(&SearchTerm::looksLikeCondition));
    return isAmbiguous ? keyAndSign(*this) + inQuotes(value) : QString(plain);
}

RecordedValue Condition::amount() const {
    static const QRegularExpression form(R"(^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(.*)$)");
    static const QHash<QString, int> scales{{"ns", 0}, {"us", 3}, {"μs", 3}, {"ms", 6}, {"s", 9}};
    const auto match = form.match(value.normalized(QString::NormalizationForm_KC).toLower());
    const QString unit = match.captured(2);
    bool isNumber = false;
    const double number = match.captured(1).toDouble(&isNumber);
    if (!isNumber)
        return {};
    const std::string digits = match.captured(1).remove(QRegularExpression(R"(^\+)")).toStdString();
    if (fullCounterName(counter).endsWith("_ns")) {
        // Whoever writes duration>100 may mean any unit.
        const bool isPlain = unit.isEmpty() && (counter.endsWith("_ns") || number == 0);
        const auto time = isPlain || scales.contains(unit) ? parseScaled(digits, scales.value(unit)) : std::nullopt;
        return time ? RecordedValue(*time) : RecordedValue();
    }
    if (unit == "%" && (counter.endsWith("_ratio") || counter.endsWith("_rate")))
        return std::round(number * 1e10) / 1e12;
    if (!unit.isEmpty() && !(unit == "%" && counter.endsWith("_percent")))
        return {};
    const auto whole = parseInteger(digits);
    return whole ? RecordedValue(*whole) : RecordedValue(number);
}

QString conditionLine(const std::vector<Condition>& conditions) {
    static const QRegularExpression breaking(R"(\s|,$)");
    QStringList parts;
    for (const Condition& each : conditions)
        parts << (each.value.contains(breaking) ? keyAndSign(each) + inQuotes(each.value) : each.text());
    return parts.join(' ');
}

QStringList groupKeyNames() {
    QStringList names;
    for (const GroupKey key : allGroupKeys)
        names << keyName(key);
    return names;
}

QStringList conditionKeys() {
    static const QStringList names = groupKeyNames() + usualCounterNames();
    return names;
}

} // namespace npulens
