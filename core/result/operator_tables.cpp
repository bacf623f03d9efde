#include "core/result/operator_tables.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/work/work.h"
#include "core/query/kernel_details.h"
#include "core/result/duration_spread.h"
#include "core/result/path_lead.h"

#include <algorithm>

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

std::vector<Column> keyColumns(GroupKey key) {
    const auto plain = [key](Kind kind) { return std::vector<Column>{{keyName(key), keyTitle(key), kind}}; };
    switch (key) {
    case GroupKey::Type:
    case GroupKey::Name:
        return plain(Kind::Name);
    case GroupKey::Core:
        return {{"core", keyTitle(key), Kind::Text, Audience::Programs},
                {"core", keyTitle(key), Kind::Text, Audience::Readers}};
    case GroupKey::Stack:
        return {{"stack", keyTitle(key), Kind::Stack, Audience::Programs},
                {"headline", keyTitle(key), Kind::Text, Audience::Readers}};
    case GroupKey::Line:
        return plain(Kind::Frame);
    case GroupKey::Phase:
    case GroupKey::Class:
        return {{keyName(key), keyTitle(key), Kind::Text, Audience::Programs},
                {keyName(key) + "_label", keyTitle(key), Kind::Text, Audience::Readers}};
    case GroupKey::Dtype:
        return {{"input_dtypes", Text::tr("Input dtypes")}, {"output_dtypes", Text::tr("Output dtypes")}};
    case GroupKey::Shape:
        return {{"input_shapes", Text::tr("Input shapes"), Kind::Shapes},
                {"output_shapes", Text::tr("Output shapes"), Kind::Shapes}};
    case GroupKey::Format:
        return {{"input_formats", Text::tr("Input formats")}, {"output_formats", Text::tr("Output formats")}};
    default:
        return plain(isNumberKey(key) ? Kind::Id : Kind::Text);
    }
}

std::vector<Cell> keyCells(const Dataset& data, GroupKey key, KernelRef ref) {
    const KeyValue value = keyValue(data, key, ref);
    const auto text = [&data](KeyValue id) { return Cell(data.text(static_cast<StringId>(id & 0xFFFF'FFFF))); };
    switch (key) {
    case GroupKey::Stack:
        return {data.frames(static_cast<StackId>(value)), keyLabel(data, key, ref)};
    case GroupKey::Core:
        return {text(value), value == 0 ? Cell() : Cell(keyLabel(data, key, ref))};
    case GroupKey::Phase:
    case GroupKey::Class:
        return {text(value), keyLabel(data, key, ref)};
    case GroupKey::Dtype:
    case GroupKey::Shape:
    case GroupKey::Format:
        return {text(value >> 32), text(value)};
    default:
        return {isNumberKey(key) ? idCell(static_cast<std::int64_t>(value)) : text(value)};
    }
}

} // namespace

std::vector<Column> columnsOf(const std::vector<GroupKey>& keys) {
    std::vector<Column> columns;
    for (const GroupKey key : keys)
        append(columns, keyColumns(key));
    return columns;
}

std::vector<Cell> cellsOf(const Dataset& data, const std::vector<GroupKey>& keys, KernelRef ref) {
    std::vector<Cell> cells;
    for (const GroupKey key : keys)
        append(cells, keyCells(data, key, ref));
    return cells;
}

std::vector<Column> markColumns() {
    return {{"marks", Text::tr("Marks"), Kind::Text, Audience::Readers},
            {"backward_count", Text::tr("Backward kernels"), Kind::Count, Audience::Programs},
            {"function_level_count", Text::tr("Function-level stacks"), Kind::Count, Audience::Programs},
            {"replayed_count", Text::tr("Replayed kernels"), Kind::Count, Audience::Programs}};
}

std::vector<Cell> markCells(const Statistics& statistics) {
    return {stackMarks(statistics), statistics.backward, statistics.functionLevel, statistics.replayed};
}

const std::vector<Column>& statisticsColumns() {
    static const std::vector<Column> columns{
        {"count", Text::tr("Count"), Kind::Count},   {"total_ns", Text::tr("Total"), Kind::Duration},
        {"share", Text::tr("Share"), Kind::Share},   {"mean_ns", Text::tr("Mean"), Kind::Duration},
        {"min_ns", Text::tr("Min"), Kind::Duration}, {"median_ns", Text::tr("Median"), Kind::Duration},
        {"p99_ns", Text::tr("P99"), Kind::Duration}, {"max_ns", Text::tr("Max"), Kind::Duration}};
    return columns;
}

std::vector<Cell> statisticsCells(const Statistics& s, Ns whole) {
    const auto percentile = [&s](Ns time) { return s.hasPercentiles ? Cell(time) : Cell(); };
    return {s.count, s.total, shareOf(s.total, whole), s.mean, s.min, percentile(s.median), percentile(s.p99), s.max};
}

Row scatterCellsOf(const Dataset& data, const Group& group) {
    if (!group.statistics.hasPercentiles)
        return Row(scatterColumns().size());
    std::vector<Ns> durations(group.kernels.size());
    std::ranges::transform(group.kernels, durations.begin(),
                           [&data](KernelRef ref) { return data.at(&KernelTable::duration, ref); });
    return scatterCells(DurationSpread::of(std::move(durations)));
}

const std::vector<Column>& workColumns() {
    static const std::vector<Column> columns{
        {"flops", Text::literal("FLOPs"), Kind::Flops, Audience::All,
         Text::tr("The FLOPs on the cube or tensor cores, from the shapes or else from the counters.")},
        {"bytes", Text::tr("Bytes moved"), Kind::Bytes, Audience::All,
         Text::tr("The bytes that the compute kernels read and write, from their shapes.")},
        {"peak_share", Text::tr("Of peak"), Kind::Ratio, Audience::All,
         Text::tr("The time that the FLOPs would take at the chip's peak, divided by the compute kernels' time. If the "
                  "capture does not show the peak, give --chip or --peak-tflops.")}};
    return columns;
}

std::vector<Cell> workCells(const Dataset& data, KernelRefs kernels) {
    const WorkSum work = sumWork(data, kernels);
    return {wholeCell(work.flops()), wholeCell(work.bytes()), realCell(work.peakShare())};
}

Cell realCell(std::optional<double> value) {
    return value ? Cell(*value) : Cell();
}

Cell wholeCell(std::optional<double> value) {
    return value && *value < 0x1p62 ? Cell(std::int64_t{std::llround(*value)}) : realCell(value);
}

Table groupTable(const Dataset& data, const std::shared_ptr<const std::vector<Group>>& groups,
                 const std::vector<GroupKey>& keys, Ns whole) {
    Table table{Text::tr("Operators"), columnsOf(keys)};
    append(table.columns, statisticsColumns());
    append(table.columns, markColumns());
    if (std::ranges::none_of(keys, [](GroupKey key) { return key == GroupKey::Stack || key == GroupKey::Line; }))
        std::ranges::find(table.columns, "marks", &Column::key)->audience = Audience::Nobody;
    table.rows = {groups->size(), [&data, groups, keys, whole](std::size_t index) {
                      const Group& group = (*groups)[index];
                      Row row = cellsOf(data, keys, group.first());
                      append(row, statisticsCells(group.statistics, whole));
                      append(row, markCells(group.statistics));
                      return row;
                  }};
    return table;
}

Table operatorTable(const Dataset& data, const std::shared_ptr<const std::vector<Group>>& groups,
                    const std::vector<GroupKey>& keys, Ns whole) {
    Table table = groupTable(data, groups, keys, whole);
    append(table.columns, workColumns());
    const bool hasShapes = std::ranges::any_of(*groups, [&data](const Group& group) {
        return std::ranges::any_of(group.kernels, [&data](KernelRef ref) {
            return data.at(&KernelTable::inputShapes, ref) != StringId::None;
        });
    });
    for (Column& column : std::span(table.columns).last(workColumns().size()))
        column.audience = hasShapes ? Audience::All : Audience::Programs;
    append(table.columns, scatterColumns());
    table.columns.push_back(pathColumn());
    if (groups->empty() || !timeOnPath(data, KernelRefs(groups->front().kernels).first(1)))
        table.columns.back().audience = Audience::Programs;
    table.rows = {groups->size(), [&data, groups, times = table.rows](std::size_t index) {
                      Row row = times[index];
                      append(row, workCells(data, (*groups)[index].kernels));
                      append(row, scatterCellsOf(data, (*groups)[index]));
                      row.push_back(optionalCell(timeOnPath(data, (*groups)[index].kernels)));
                      return row;
                  }};
    return table;
}

} // namespace npulens
