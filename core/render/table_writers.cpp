#include "core/render/table_writers.h"

#include "core/base/format.h"
#include "core/result/table_tree.h"

#include <QRegularExpression>
#include <QUrl>

#include <algorithm>

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

QString quotedForCsv(QString text) {
    static const QRegularExpression formula(R"(^(?:[\t\r]|\s*[=+\-@＝＋－＠]))");
    // Some locales split at semicolons, so a cell that holds one is quoted too.
    static const QRegularExpression special("[\",;\t\r\n]");
    if (formula.match(text).hasMatch())
        text.prepend('\'');
    return special.match(text).hasMatch() ? '"' + text.replace('"', "\"\"") + '"' : text;
}

QString csvCell(const Cell& cell, Kind kind, Language language) {
    if (const auto* number = std::get_if<std::int64_t>(&cell))
        return QString::number(*number);
    if (const auto* share = std::get_if<double>(&cell))
        return kind == Kind::Number
                   ? QString::number(*share, 'g', 12)
                   : QString::number(*share, 'f', kind == Kind::Flops || kind == Kind::FlopRate ? 0 : 6);
    if (const auto* text = std::get_if<QString>(&cell))
        return quotedForCsv(kind == Kind::Shapes ? formatShapes(*text) : *text);
    constexpr qsizetype longestExcelCell = 32'000;
    return cell.index() == 0 ? QString() : quotedForCsv(elided(displayText(cell, kind, language), longestExcelCell));
}

/// Gives the header and then each row as people read them, with the row itself if it is one.
template <typename Take>
void forEachMarkdownLine(const Table& table, Language language, const PathMask& mask, const Take& take) {
    const std::vector<std::size_t> columns = table.columnsFor(Audience::Readers);
    QStringList line;
    for (const std::size_t index : columns)
        line << escapedMarkdown(mask(table.columns[index].title.in(language)));
    take(std::exchange(line, {}), nullptr);
    const std::size_t indented = treeColumn(table);
    for (std::size_t at = 0; at < table.rows.size(); ++at) {
        const Row row = table.rows[at];
        // Markdown would drop an indentation of ordinary spaces.
        for (const std::size_t index : columns)
            line << QString(index == indented ? 2 * depthOfRow(table, at) : 0, QChar::Nbsp) +
                        escapedMarkdown(mask(displayText(row[index], table.columns[index].kind, language)));
        take(std::exchange(line, {}), &row);
    }
}

} // namespace

QString printable(const QString& text) {
    if (std::ranges::all_of(text, [](QChar each) { return each >= u' ' && each <= u'~'; }))
        return text;
    static const QRegularExpression space("[\t\r\n]+");
    static const QRegularExpression control(R"([\x00-\x1f\x7f-\x9f\x{202a}-\x{202e}\x{2066}-\x{2069}])");
    return QString(text).replace(space, " ").replace(control, "\uFFFD");
}

QString escapedMarkdown(const QString& text) {
    // An underscore inside a word is no emphasis.
    static const QRegularExpression markup(R"(([\\`*\[\]<>|&~$#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])))");
    return printable(text).replace(markup, "\\\\1");
}

void writeCsv(const Table& table, Language language, const Sink& sink) {
    const std::vector<std::size_t> columns = table.columnsFor(Audience::Programs);
    sink("\xEF\xBB\xBF");
    QStringList cells;
    const auto endLine = [&] { sink(std::exchange(cells, {}).join(',').toUtf8() + "\r\n"); };
    for (const std::size_t index : columns) {
        const Column& column = table.columns[index];
        cells << quotedForCsv(language == Language::English ? column.key
                                                            : column.title.in(language) + " (" + column.key + ')');
    }
    endLine();
    for (const std::vector<Cell>& row : table.rows) {
        for (const std::size_t index : columns)
            cells << csvCell(row[index], table.columns[index].kind, language);
        endLine();
    }
}

void writeMarkdown(const Table& table, Language language, const PathMask& mask, const Sink& sink) {
    const std::vector<std::size_t> columns = table.columnsFor(Audience::Readers);
    const auto write = [&sink](const QStringList& line) { sink(("| " + line.join(" | ") + " |\n").toUtf8()); };
    forEachMarkdownLine(table, language, mask, [&](QStringList line, const Row* row) {
        QStringList alignment;
        for (qsizetype at = 0; at < std::ssize(columns); ++at) {
            const Column& column = table.columns[columns[at]];
            if (row == nullptr)
                alignment << (column.isNumeric() ? "---:" : "---");
            else if (const QString url =
                         column.kind == Kind::Link ? std::get<QStringList>((*row)[columns[at]]).value(1) : QString();
                     !url.isEmpty())
                line[at] = '[' + line[at] + "](" + QUrl::toPercentEncoding(url, ":/?#=&%@+,") + ')';
        }
        write(line);
        if (row == nullptr)
            write(alignment);
    });
}

} // namespace npulens
