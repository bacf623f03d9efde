#include "core/result/operator_tables.h"

#include "core/base/format.h"
#include "core/query/kernel_details.h"

#include <algorithm>

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

template <typename T>
void append(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

std::vector<Column> keyColumns(GroupKey key) {
    const auto plain = [key](Kind kind) { return std::vector<Column>{{keyName(key), keyTitle(key), kind}}; };
    switch (key) {
    case GroupKey::Type:
    case GroupKey::Name:
        return plain(Kind::Name);
    case GroupKey::Stack:
        return {{"stack", keyTitle(key), Kind::Stack, Audience::Programs},
                {"headline", keyTitle(key), Kind::Text, Audience::Readers}};
    case GroupKey::Line:
        return plain(Kind::Frame);
    case GroupKey::Dtype:
        return {{"input_dtypes", Text::tr("Input dtypes")}, {"output_dtypes", Text::tr("Output dtypes")}};
    case GroupKey::Shape:
        return {{"input_shapes", Text::tr("Input shapes"), Kind::Shapes},
                {"output_shapes", Text::tr("Output shapes"), Kind::Shapes}};
    case GroupKey::Format:
        return {{"input_formats", Text::tr("Input formats")}, {"output_formats", Text::tr("Output formats")}};
    case GroupKey::Graph:
    case GroupKey::Rank:
    case GroupKey::Step:
        return plain(Kind::Id);
    default:
        return plain(Kind::Text);
    }
}

std::vector<Cell> keyCells(const Dataset& data, GroupKey key, KernelRef ref) {
    const KeyValue value = keyValue(data, key, ref);
    const auto text = [&data](KeyValue id) { return Cell(data.text(static_cast<StringId>(id & 0xFFFF'FFFF))); };
    switch (key) {
    case GroupKey::Stack:
        return {data.frames(static_cast<StackId>(value)), keyLabel(data, key, ref)};
    case GroupKey::Dtype:
    case GroupKey::Shape:
    case GroupKey::Format:
        return {text(value >> 32), text(value)};
    case GroupKey::Graph:
    case GroupKey::Rank:
    case GroupKey::Step:
        return {idCell(static_cast<std::int64_t>(value))};
    default:
        return {text(value)};
    }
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

Text describeRemedy(const Remedy& remedy) {
    const auto unlessEmpty = [](const Text& pattern, const QString& code) {
        return code.isEmpty() ? Text() : pattern.arg(code);
    };
    return Text::lines({remedy.text, Text::literal(remedy.code), unlessEmpty(Text::tr("Before: %1"), remedy.before),
                        unlessEmpty(Text::tr("After: %1"), remedy.after),
                        remedy.caveat.isEmpty() ? Text() : Text::tr("Caveat: %1").arg(remedy.caveat),
                        Text::literal(remedy.url)});
}

/// A line per row, with each value under its column's title.
Text describeEvidence(const std::vector<Table>& tables) {
    std::vector<Text> lines;
    for (const Table& table : tables) {
        for (const std::vector<Cell>& row : table.rows) {
            std::vector<Text> values;
            for (const std::size_t index : table.columnsFor(Audience::Readers)) {
                const auto* text = std::get_if<Text>(&row[index]);
                values.push_back(Text::tr("%1: %2")
                                     .arg(table.columns[index].title)
                                     .arg(text != nullptr
                                              ? *text
                                              : Text::literal(displayText(row[index], table.columns[index].kind,
                                                                          Language::English))));
            }
            lines.push_back(Text::list(values));
        }
    }
    return Text::lines(lines);
}

const std::vector<GroupKey> culpritKeys{GroupKey::Type, GroupKey::Stack, GroupKey::Dtype};

std::vector<Column> culpritColumns() {
    std::vector<Column> columns = columnsOf(culpritKeys);
    append(columns, {{"line", keyTitle(GroupKey::Line), Kind::Frame, Audience::Programs},
                     {"count", Text::tr("Count"), Kind::Count},
                     {"total_ns", Text::tr("Total"), Kind::Duration},
                     {"max_ns", Text::tr("Max"), Kind::Duration},
                     {"lost_ns", Text::tr("Saving at most"), Kind::Duration}});
    append(columns, markColumns());
    append(columns, {{"stack_note", Text::tr("About the stack"), Kind::Text, Audience::Programs},
                     {"cause", Text::tr("Why"), Kind::Text, Audience::Programs},
                     {"remedy", Text::tr("What to try"), Kind::Text, Audience::Programs}});
    return columns;
}

std::vector<Cell> culpritCells(const Dataset& data, const Evidence& evidence, const Explanation& explanation) {
    const Statistics& statistics = evidence.statistics;
    std::vector<Cell> cells = cellsOf(data, culpritKeys, evidence.example);
    append(cells, keyCells(data, GroupKey::Line, evidence.example));
    append(cells, {statistics.count, statistics.total, statistics.max, optionalCell(evidence.lost)});
    append(cells, markCells(statistics));

    const bool hasStack = data.at(&KernelTable::stack, evidence.example) != StackId::None;
    append(cells, {hasStack ? explainMarks(statistics) : whyNoStack(data, evidence.example),
                   Text::sentences(explanation.causes), describeRemedies(explanation.remedies)});
    return cells;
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

Text describeRemedies(const std::vector<Remedy>& remedies) {
    std::vector<Text> lines(remedies.size());
    std::ranges::transform(remedies, lines.begin(), describeRemedy);
    return Text::lines(lines);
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
    return {s.count, s.total, shareOf(s.total, whole), s.mean, s.min, s.median, s.p99, s.max};
}

Table groupTable(const Dataset& data, std::span<const Group> groups, const std::vector<GroupKey>& keys, Ns whole) {
    Table table{Text::tr("Operators"), columnsOf(keys)};
    append(table.columns, statisticsColumns());
    append(table.columns, markColumns());
    if (std::ranges::none_of(keys, [](GroupKey key) { return key == GroupKey::Stack || key == GroupKey::Line; }))
        std::ranges::find(table.columns, "marks", &Column::key)->audience = Audience::Nobody;
    for (const Group& group : groups) {
        std::vector<Cell>& row = table.rows.emplace_back(cellsOf(data, keys, group.first()));
        append(row, statisticsCells(group.statistics, whole));
        append(row, markCells(group.statistics));
    }
    return table;
}

Table kernelTable(const Dataset& data, KernelRefs kernels) {
    const std::vector<GroupKey> keys{GroupKey::Rank,  GroupKey::Step,   GroupKey::Name,     GroupKey::Type,
                                     GroupKey::Core,  GroupKey::Line,   GroupKey::Operator, GroupKey::Dtype,
                                     GroupKey::Shape, GroupKey::Format, GroupKey::Graph};
    Table table{Text::tr("Kernels"), columnsOf(keys)};
    // A spreadsheet keeps 15 digits, too few for an epoch time.
    append(table.columns, {{"stream", Text::tr("Stream"), Kind::Id},
                           {"start_offset_ns", Text::tr("Start after the rank's first kernel"), Kind::Duration},
                           {"duration_ns", Text::tr("Duration"), Kind::Duration}});
    append(table.columns, markColumns());
    for (const KernelRef& ref : kernels) {
        const Rank& rank = data.rank(ref);
        std::vector<Cell>& row = table.rows.emplace_back(cellsOf(data, keys, ref));
        append(row, {idCell(rank.kernels.stream[ref.row]),
                     rank.startTimesUsable ? Cell(rank.kernels.start[ref.row] - rank.kernels.start[0]) : Cell(),
                     rank.kernels.duration[ref.row]});
        append(row, markCells(statisticsOf(data, {&ref, 1})));
    }
    return table;
}

Table culpritTable(const Dataset& data, const Finding& finding) {
    Table table{finding.title, culpritColumns()};
    for (const CulpritType& type : finding.types)
        for (const Culprit& culprit : type.culprits)
            table.rows.push_back(culpritCells(data, culprit, culprit.explanation));
    return table;
}

Table findingTable(const Dataset& data, const Advice& advice) {
    Table table{Text::tr("Findings"),
                {{"id", Text::tr("Check")},
                 {"outcome", Text::tr("Outcome")},
                 {"severity", Text::tr("Severity")},
                 {"title", Text::tr("Finding")},
                 {"ranks", Text::tr("Ranks")},
                 {"lost_per", Text::tr("Saving per")}}};
    append(table.columns, culpritColumns());
    append(table.columns,
           {{"links", Text::tr("Links")}, {"category", Text::tr("Category")}, {"evidence", Text::tr("Evidence")}});
    const auto cell = [&table](const char* key) -> Cell& {
        return table.rows.back()[std::ranges::find(table.columns, key, &Column::key) - table.columns.begin()];
    };
    const auto addRow = [&table](std::vector<Cell> cells, const std::vector<Cell>& details) {
        append(cells, details);
        cells.resize(table.columns.size());
        table.rows.push_back(std::move(cells));
    };
    for (const Finding& finding : advice.findings) {
        const std::size_t firstRow = table.rows.size();
        // Brackets keep a spreadsheet from reading "1-3" as a date.
        std::vector<Cell> head{finding.id,
                               QString("fired"),
                               severityName(finding.severity),
                               finding.title,
                               '[' + formatRanges(finding.ranks) + ']',
                               QString(finding.lostIsPerStep ? "step" : "capture")};
        for (const std::vector<Cell>& culprit : culpritTable(data, finding).rows)
            addRow(head, culprit);
        if (!finding.evidence.empty()) {
            addRow(head, {});
            QStringList links;
            for (const auto& [source, target] : finding.links)
                links << QString::number(source) + " → " + QString::number(target);
            cell("stack") = data.frames(finding.stack);
            cell("line") = data.text(data.ownFrame(finding.stack));
            cell("evidence") = describeEvidence(finding.evidence);
            cell("lost_ns") = optionalCell(finding.lost);
            cell("cause") = Text::sentences(finding.summary);
            cell("remedy") = describeRemedies(finding.remedies);
            cell("links") = links.join(", ");
        }
        head[2] = severityName(Severity::Note);
        head[4] = head[5] = Cell();
        for (const Evidence& other : finding.setAside)
            addRow(head, culpritCells(data, other, {{finding.whySetAside}}));
        for (std::vector<Cell>& row : std::span(table.rows).subspan(firstRow))
            row[row.size() - 2] = categoryNames[static_cast<int>(finding.category)];
    }
    for (const Passed& passed : advice.passed)
        addRow({passed.id, QString("clean"), Cell(), passed.summary}, {});
    for (const NotRun& notRun : advice.notRun)
        addRow({notRun.id, QString("not_run"), Cell(), notRun.reason}, {});
    if (!advice.captureSnippet.isEmpty())
        cell("remedy") = advice.captureSnippet;
    return table;
}

} // namespace npulens
