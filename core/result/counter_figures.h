#pragma once

#include "core/query/counter_column.h"
#include "core/query/filter.h"
#include "core/query/grouping.h"
#include "core/result/table.h"

namespace npulens {

/// Counters as columns of a grouped table.
class CounterFigures {
public:
    CounterFigures() = default;
    /// `data` must outlive this object. A counter is left out if the ranks of `filter` have no numbers for it.
    CounterFigures(const Dataset& data, const Filter& filter, const std::vector<CounterColumn>& wanted);

    /// The counters that were not left out.
    const std::vector<CounterColumn>& chosen() const { return m_chosen; }
    const std::vector<Column>& columns() const { return m_columns; }
    /// Why the other counters were left out.
    const Diagnostics& problems() const { return m_problems; }
    /// Ranks that are missing from a column.
    const std::vector<Text>& gaps() const { return m_gaps; }

    std::optional<double> value(std::size_t column, KernelRefs kernels) const;
    Row cells(KernelRefs kernels) const;
    /// `table` has a row for each group.
    Table addedTo(Table table, const std::shared_ptr<const std::vector<Group>>& groups) const;

private:
    const Dataset* m_data = nullptr;
    std::vector<CounterColumn> m_chosen;
    std::vector<CounterReader> m_counters;
    std::vector<Column> m_columns;
    Diagnostics m_problems;
    std::vector<Text> m_gaps;
};

} // namespace npulens
