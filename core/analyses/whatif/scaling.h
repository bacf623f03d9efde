#pragma once

#include "core/derive/replay/edit.h"
#include "core/query/condition.h"

namespace npulens {

/// A value of --scale, such as "type=MatMul:0.5", "rank=3:2", "comm:0" or "host:0.1".
struct Scaling {
    enum class What : std::uint8_t { Kernels, Transfers, Host };

    What what = What::Kernels;
    std::set<std::int64_t> ranks; ///< Empty for all.
    std::vector<Condition> conditions;
    double factor = 1;
    QString text;

    /// Throws UsageError.
    static Scaling parse(const QString& text);
    /// Throws UsageError if it names nothing in the profile, which would pass for a change that gains nothing.
    Edit editOf(const Dataset& data) const;
};

} // namespace npulens
