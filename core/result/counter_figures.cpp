#include "core/result/counter_figures.h"

#include "core/base/append.h"
#include "core/query/counter_gap.h"
#include "core/result/operator_tables.h"

namespace npulens {
namespace {

Column columnOfCounter(const CounterColumn& column) {
    using enum CounterColumn::Aggregate;
    static const std::array<Text, 5> meanings{
        Text::tr("The sum of %1 over the kernels that have it."),
        Text::tr("The duration-weighted mean of %1 over the kernels that have it."),
        Text::tr("The unweighted mean of %1 over the kernels that have it."),
        Text::tr("The smallest %1 of any kernel."), Text::tr("The largest %1 of any kernel.")};
    const QString& name = column.counter;
    const bool isWhole = column.aggregate != Weighted && column.aggregate != Mean &&
                         (name.endsWith("_cycles") || name.endsWith("_fops") || name.endsWith("blocks"));
    const auto index = static_cast<int>(column.aggregate);
    return {aggregateNames[index] + '_' + name, Text::tr("%1 (%2)").arg(name).arg(aggregateTitle(column.aggregate)),
            name.endsWith("_ns")      ? Column::Kind::Duration
            : name.endsWith("_ratio") ? Column::Kind::Ratio
            : isWhole                 ? Column::Kind::Count
                                      : Column::Kind::Number,
            Column::Audience::All, meanings[index].arg(name)};
}

} // namespace

CounterFigures::CounterFigures(const Dataset& data, const Filter& filter, const std::vector<CounterColumn>& wanted)
    : m_data(&data) {
    for (const CounterColumn& column : wanted) {
        CounterGap gap = gapInCounter(data.profile(), filter, column.counter);
        CounterReader counter(data.profile(), column.counter);
        if (parseGroupKey(column.counter) || (!gap.problem && counter.isText()))
            gap.problem = {.code = "wrong-usage",
                           .cause =
                               Text::tr("%1 is not a counter that can be summed or averaged.").arg(column.counter)};
        if (gap.problem) {
            m_problems.push_back(*gap.problem);
            continue;
        }
        if (!gap.note.isEmpty())
            m_gaps.push_back(gap.note);
        m_chosen.push_back(column);
        m_counters.push_back(std::move(counter));
        m_columns.push_back(columnOfCounter(column));
    }
}

std::optional<double> CounterFigures::value(std::size_t column, KernelRefs kernels) const {
    return aggregated(*m_data, m_counters[column], m_chosen[column].aggregate, kernels);
}

Row CounterFigures::cells(KernelRefs kernels) const {
    Row row(m_columns.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
        const Column::Kind kind = m_columns[column].kind;
        row[column] = (kind == Column::Kind::Duration || kind == Column::Kind::Count ? wholeCell : realCell)(
            value(column, kernels));
    }
    return row;
}

Table CounterFigures::addedTo(Table table, const std::shared_ptr<const std::vector<Group>>& groups) const {
    if (m_columns.empty())
        return table;
    append(table.columns, m_columns);
    table.rows = {groups->size(), [figures = *this, groups, rows = table.rows](std::size_t index) {
                      Row row = rows[index];
                      append(row, figures.cells((*groups)[index].kernels));
                      return row;
                  }};
    return table;
}

} // namespace npulens
