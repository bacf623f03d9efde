#pragma once

#include "core/query/group_key.h"

namespace npulens {

/// What a kernel's key or counter must be, such as type=MatMul, step>=3 or duration>1ms. It names no row and no string
/// id, so it holds for any profile and can be typed, saved and copied.
struct Condition {
    enum class Operator : std::uint8_t { Equal, NotEqual, Contains, AtMost, AtLeast, Below, Above };

    GroupKey key = GroupKey::Type;
    Operator op = Operator::Equal;
    QString value;
    QString counter{}; ///< If set, the condition is on this counter and `key` is ignored.

    bool operator==(const Condition&) const = default;

    /// The condition that the group of `ref` meets.
    static Condition like(const Dataset& data, GroupKey key, KernelRef ref);
    /// The reverse of text(). Throws UsageError. It accepts any counter's name, since only a capture can tell which
    /// exist.
    static Condition parse(const QString& text);
    /// Parses one or more conditions, separated by spaces. Throws UsageError.
    static std::vector<Condition> parseAll(const QString& text);
    QString text() const;
    bool isOn(GroupKey wanted) const { return counter.isEmpty() && key == wanted; }
    /// The number that a counter is compared with, in the counter's own unit. Nothing if the value is no number.
    RecordedValue amount() const;
};

/// Writes the conditions as one line, which both parseAll() and a search can read.
QString conditionLine(const std::vector<Condition>& conditions);
QStringList groupKeyNames();
/// The names of the grouping keys and of the usual counters.
QStringList conditionKeys();

/// Removes the kernels that do not meet the condition, and keeps the order of the rest.
void keepMatching(const Dataset& data, const Condition& condition, std::vector<KernelRef>& kernels);
/// Whether any of the kernels has a value for that key.
bool recordsKey(const Dataset& data, GroupKey key, KernelRefs kernels);

} // namespace npulens
