#include "core/query/condition.h"

#include <QRegularExpression>

namespace npulens {
namespace {

using Operator = Condition::Operator;

/// In the order of Condition::Operator.
const QStringList operatorSigns{"=", "!=", "~", "<=", ">=", "<", ">"};
const QString betweenTensors = "->";

bool isTensorKey(GroupKey key) {
    return key == GroupKey::Dtype || key == GroupKey::Shape || key == GroupKey::Format;
}

/// Empty for what is not recorded.
QString conditionText(const Dataset& data, GroupKey key, KeyValue value) {
    const auto text = [&data](KeyValue id) { return data.text(static_cast<StringId>(id & 0xFFFF'FFFF)); };
    if (isNumberKey(key))
        return static_cast<std::int64_t>(value) == noId ? QString() : QString::number(value);
    if (key == GroupKey::Stack)
        return data.frames(static_cast<StackId>(value)).join(" < ");
    return isTensorKey(key) && value != 0 ? text(value >> 32) + betweenTensors + text(value) : text(value);
}

bool meets(const Dataset& data, const Condition& condition, KeyValue value) {
    const QString text = conditionText(data, condition.key, value);
    if (condition.op == Operator::Contains)
        return text.contains(condition.value, Qt::CaseInsensitive);
    if (condition.op == Operator::Equal || condition.op == Operator::NotEqual) {
        // The inputs alone may stand for the tensors, and a frame as it is shown for a line.
        const bool isEqual =
            text == condition.value ||
            (isTensorKey(condition.key) && !condition.value.isEmpty() &&
             text.section(betweenTensors, 0, 0) == condition.value) ||
            (condition.key == GroupKey::Line && !text.isEmpty() && Frame::parse(text).brief() == condition.value);
        return isEqual == (condition.op == Operator::Equal);
    }
    const std::int64_t lead = static_cast<std::int64_t>(value) - condition.value.toLongLong();
    const bool wantsLess = condition.op == Operator::AtMost || condition.op == Operator::Below;
    return !text.isEmpty() && (lead == 0 ? condition.op <= Operator::AtLeast : (lead < 0) == wantsLess);
}

} // namespace

Condition Condition::like(const Dataset& data, GroupKey key, KernelRef ref) {
    return {key, Operator::Equal, conditionText(data, key, keyValue(data, key, ref))};
}

Condition Condition::parse(const QString& text) {
    static const QRegularExpression form(R"(^\s*(\w+)\s*(!=|<=|>=|==|[=~<>])(.*)$)",
                                         QRegularExpression::DotMatchesEverythingOption);
    const auto match = form.match(text);
    const auto refusal = [&text](const Text& expected) {
        return UsageError("wrong-usage", {}, Text::tr("\"%1\" is no condition.").arg(text),
                          Text::tr("Expected: %1.").arg(expected));
    };
    if (!match.hasMatch())
        throw refusal(Text::tr("a key, one of %1 and a value").arg(operatorSigns.join(' ')));
    Condition condition{parseGroupKeys(match.captured(1), "--where").front(),
                        static_cast<Operator>(std::max<qsizetype>(0, operatorSigns.indexOf(match.captured(2)))),
                        match.captured(3).trimmed()};
    bool isNumber = false;
    const qint64 number = condition.value.toLongLong(&isNumber);
    const bool orders = condition.op >= Operator::AtMost;
    if (orders && !isNumberKey(condition.key))
        throw refusal(Text::literal("=, !=, ~"));
    if (isNumberKey(condition.key) && !isNumber && (orders || !condition.value.isEmpty()))
        throw refusal(Text::tr("a whole number"));
    if (QStringList words = wordsOfKey(condition.key); !words.isEmpty() && condition.op != Operator::Contains) {
        condition.value = condition.value.toLower();
        if (!words.contains(condition.value)) {
            words.removeAll(QString());
            throw refusal(Text::literal(words.join(", ")));
        }
    }
    if (isNumberKey(condition.key) && isNumber)
        condition.value = QString::number(number);
    return condition;
}

QString Condition::text() const {
    return keyName(key) + operatorSigns[static_cast<int>(op)] + value;
}

void keepMatching(const Dataset& data, const Condition& condition, std::vector<KernelRef>& kernels) {
    // There may be as many names as kernels, so one that is wanted is looked up and the others are never read.
    if (condition.op == Operator::Equal && (condition.key == GroupKey::Type || condition.key == GroupKey::Name)) {
        if (const StringId id = data.profile().strings->find(condition.value.toStdString()); id != StringId::None) {
            std::erase_if(kernels, [&](KernelRef ref) {
                return keyValue(data, condition.key, ref) != static_cast<KeyValue>(id);
            });
            return;
        }
    }
    QHash<KeyValue, bool> known;
    std::erase_if(kernels, [&](KernelRef ref) {
        const KeyValue value = keyValue(data, condition.key, ref);
        const auto answer = known.constFind(value);
        return !(answer != known.cend() ? *answer : *known.insert(value, meets(data, condition, value)));
    });
}

} // namespace npulens
