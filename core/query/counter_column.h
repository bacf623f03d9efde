#pragma once

#include "core/query/counter.h"

namespace npulens {

/// A counter as a column of a grouped table, such as "mte2_ratio" or "wait_time:max".
struct CounterColumn {
    /// Weighted is the mean in which each kernel counts by its duration.
    enum class Aggregate : std::uint8_t { Sum, Weighted, Mean, Min, Max };

    QString counter;
    Aggregate aggregate = Aggregate::Mean;

    bool operator==(const CounterColumn&) const = default;

    /// Chooses the default aggregate: a sum for amounts, and a weighted mean for rates.
    static CounterColumn usual(const QString& counter);
    /// Each text may hold several columns, separated by commas. Repeats are dropped. Throws UsageError.
    static std::vector<CounterColumn> parse(const QStringList& texts);
    QString text() const;
};

/// In the order of CounterColumn::Aggregate.
inline const QStringList aggregateNames{"sum", "weighted", "mean", "min", "max"};
Text aggregateTitle(CounterColumn::Aggregate aggregate);

/// Over the kernels that have a value. Empty if none has.
std::optional<double> aggregated(const Dataset& data, const CounterReader& counter, CounterColumn::Aggregate aggregate,
                                 KernelRefs kernels);

} // namespace npulens
