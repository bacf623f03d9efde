#include "core/render/table_writers.h"

#include "core/base/format.h"

#include <QJsonObject>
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
        return kind == Kind::Number ? QString::number(*share, 'g', 12) : QString::number(*share, 'f', 6);
    if (const auto* text = std::get_if<QString>(&cell))
        return quotedForCsv(kind == Kind::Shapes ? formatShapes(*text) : *text);
    constexpr qsizetype longestExcelCell = 32'000;
    return cell.index() == 0 ? QString() : quotedForCsv(elided(displayText(cell, kind, language), longestExcelCell));
}

QJsonValue jsonValue(const Cell& cell, Language language) {
    if (const auto* number = std::get_if<std::int64_t>(&cell))
        return qint64{*number};
    if (const auto* share = std::get_if<double>(&cell))
        return *share;
    if (const auto* text = std::get_if<QString>(&cell))
        return *text;
    if (const auto* frames = std::get_if<QStringList>(&cell))
        return QJsonArray::fromStringList(*frames);
    if (const auto* text = std::get_if<Text>(&cell))
        return text->in(language);
    return {};
}

/// The header and the rows, as people read them.
std::vector<QStringList> displayed(const Table& table, Language language, const PathMask& mask,
                                   QString (*escape)(const QString&)) {
    std::vector<QStringList> lines(table.rows.size() + 1);
    for (const std::size_t index : table.columnsFor(Audience::Readers)) {
        const Column& column = table.columns[index];
        lines[0] << escape(mask(column.title.in(language)));
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            lines[row + 1] << escape(mask(displayText(table.rows[row][index], column.kind, language)));
    }
    return lines;
}

} // namespace

QString printable(const QString& text) {
    static const QRegularExpression space("[\t\r\n]+");
    static const QRegularExpression control(R"([\x00-\x1f\x7f-\x9f\x{202a}-\x{202e}\x{2066}-\x{2069}])");
    return QString(text).replace(space, " ").replace(control, "\uFFFD");
}

QString escapedMarkdown(const QString& text) {
    // An underscore inside a word is no emphasis.
    static const QRegularExpression markup(R"(([\\`*\[\]<>|&~$#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])))");
    return printable(text).replace(markup, "\\\\1");
}

QByteArray toCsv(const Table& table, Language language) {
    const std::vector<std::size_t> columns = table.columnsFor(Audience::Programs);
    QByteArray csv = "\xEF\xBB\xBF";
    QStringList cells;
    const auto endLine = [&] { csv += std::exchange(cells, {}).join(',').toUtf8() + "\r\n"; };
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
    return csv;
}

QJsonArray toJson(const Table& table, Language language) {
    const std::vector<std::size_t> columns = table.columnsFor(Audience::Programs);
    QJsonArray rows;
    for (const std::vector<Cell>& row : table.rows) {
        QJsonObject object;
        for (const std::size_t index : columns)
            object.insert(table.columns[index].key, jsonValue(row[index], language));
        rows.append(object);
    }
    return rows;
}

QString toMarkdown(const Table& table, Language language, const PathMask& mask) {
    std::vector<QStringList> lines = displayed(table, language, mask, escapedMarkdown);
    qsizetype at = 0;
    for (const std::size_t index : table.columnsFor(Audience::Readers)) {
        for (std::size_t row = 0; table.columns[index].kind == Kind::Link && row < table.rows.size(); ++row)
            if (const QString url = std::get<QStringList>(table.rows[row][index]).value(1); !url.isEmpty())
                lines[row + 1][at] = '[' + lines[row + 1][at] + "](" + QUrl::toPercentEncoding(url, ":/?#=&%@+,") + ')';
        ++at;
    }
    QStringList alignment;
    for (const std::size_t index : table.columnsFor(Audience::Readers))
        alignment << (table.columns[index].isNumeric() ? "---:" : "---");
    lines.insert(lines.begin() + 1, alignment);
    QString markdown;
    for (const QStringList& line : lines)
        markdown += "| " + line.join(" | ") + " |\n";
    return markdown;
}

QString toPlainText(const Table& table, Language language) {
    std::vector<QStringList> lines = displayed(table, language, PathMask::none(), printable);
    const std::vector<std::size_t> columns = table.columnsFor(Audience::Readers);
    for (qsizetype at = 0; at < std::ssize(columns); ++at) {
        // One very long name should push only its own row aside.
        constexpr int widestPadding = 80;
        int width = 0;
        for (const QStringList& line : lines)
            width = std::max(width, std::min(terminalWidth(line[at]), widestPadding));
        for (QStringList& line : lines) {
            const QString padding(std::max(0, width - terminalWidth(line[at])), ' ');
            line[at] = table.columns[columns[at]].isNumeric() ? padding + line[at] : line[at] + padding;
        }
    }
    static const QRegularExpression trailing(" +$");
    QString text;
    for (const QStringList& line : lines)
        text += line.join("  ").remove(trailing) + '\n';
    return text;
}

} // namespace npulens
