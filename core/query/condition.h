#pragma once

#include "core/query/group_key.h"

namespace npulens {

/// What a kernel's key must be, such as type=MatMul or step>=3. It names no row and no string id, so it holds for any
/// profile and can be typed, saved and copied.
struct Condition {
    enum class Operator : std::uint8_t { Equal, NotEqual, Contains, AtMost, AtLeast, Below, Above };

    GroupKey key = GroupKey::Type;
    Operator op = Operator::Equal;
    QString value;

    bool operator==(const Condition&) const = default;

    /// The condition that the group of `ref` meets.
    static Condition like(const Dataset& data, GroupKey key, KernelRef ref);
    /// The reverse of text(). Throws UsageError.
    static Condition parse(const QString& text);
    QString text() const;
};

void keepMatching(const Dataset& data, const Condition& condition, std::vector<KernelRef>& kernels);

} // namespace npulens
