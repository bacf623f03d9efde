#include "core/result/finding_tables.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/query/kernel_details.h"
#include "core/result/operator_tables.h"
#include <algorithm>

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

Text describeRemedy(const Remedy& remedy) {
    const auto unlessEmpty = [](const Text& pattern, const Text& code) {
        return code.isEmpty() ? Text() : pattern.arg(code);
    };
    return Text::lines({remedy.text, remedy.code, unlessEmpty(Text::tr("Before: %1"), remedy.before),
                        unlessEmpty(Text::tr("After: %1"), remedy.after), describeLimits(remedy),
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
    append(cells, cellsOf(data, {GroupKey::Line}, evidence.example));
    append(cells, {statistics.count, statistics.total, statistics.max, optionalCell(evidence.lost)});
    append(cells, markCells(statistics));

    const bool hasStack = data.at(&KernelTable::stack, evidence.example) != StackId::None;
    append(cells, {hasStack ? explainMarks(statistics) : whyNoStack(data, evidence.example),
                   Text::sentences(explanation.causes), describeRemedies(explanation.remedies)});
    return cells;
}

} // namespace

Text describeRemedies(const std::vector<Remedy>& remedies) {
    std::vector<Text> lines(remedies.size());
    std::ranges::transform(remedies, lines.begin(), describeRemedy);
    return Text::lines(lines);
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
    append(table.columns, {{"links", Text::tr("Links")},
                           {"category", Text::tr("Category")},
                           {"evidence", Text::tr("Evidence")},
                           {"lost_basis", Text::tr("Basis"), Kind::Text, Audience::All,
                            Text::tr("Whether the saving is replayed or an upper bound.")}});
    const auto cell = [&table](const char* key) -> Cell& {
        return table.rows.stored().back()[std::ranges::find(table.columns, key, &Column::key) - table.columns.begin()];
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
        for (const std::vector<Cell>& culprit : culpritTable(data, finding).rows) {
            addRow(head, culprit);
            cell("lost_basis") = finding.lost ? Cell(QString("bound")) : Cell();
        }
        if (!finding.evidence.empty()) {
            addRow(head, {});
            QStringList links;
            for (const auto& [source, target] : finding.links)
                links << QString::number(source) + " → " + QString::number(target);
            cell("stack") = data.frames(finding.stack);
            cell("line") = data.text(data.ownFrame(finding.stack));
            cell("evidence") = describeEvidence(finding.evidence);
            cell("lost_ns") = optionalCell(finding.lost);
            cell("lost_basis") = lostBasis(finding);
            cell("cause") = Text::sentences(finding.summary);
            cell("remedy") = describeRemedies(finding.remedies);
            cell("links") = links.join(", ");
        }
        head[2] = severityName(Severity::Note);
        head[4] = head[5] = Cell();
        for (const Evidence& other : finding.setAside)
            addRow(head, culpritCells(data, other, {{finding.whySetAside}}));
        for (std::vector<Cell>& row : std::span(table.rows.stored()).subspan(firstRow))
            row[row.size() - 3] = categoryNames[static_cast<int>(finding.category)];
    }
    for (const AcceptedPlace& accepted : advice.accepted) {
        addRow(
            {accepted.id, QString("accepted"), Cell(), accepted.title, '[' + formatRanges(accepted.place.ranks) + ']'},
            {});
        cell("line") = accepted.place.line;
        cell("count") = accepted.place.count;
        cell("total_ns") = optionalCell(accepted.place.time);
        cell("cause") = accepted.reason;
        cell("category") = categoryNames[static_cast<int>(accepted.category)];
        cell("evidence") = accepted.place.item;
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
