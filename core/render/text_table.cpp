#include "core/render/text_table.h"

#include "core/base/format.h"
#include "core/render/table_writers.h"
#include "core/render/text_wrap.h"
#include "core/result/table_tree.h"

#include <numeric>

namespace npulens {
namespace {

constexpr int columnGap = 2;
/// No number is wider than this, and no narrower column is worth wrapping.
constexpr int widestUnwrapped = 24;

struct TextColumn {
    qsizetype cell = 0; ///< Its place in a line of cells.
    Column::Kind kind = Column::Kind::Text;
    bool isNumeric = false;
    int widestCell = 0;
    int titleWidth = 0;
    int narrowestTitle = 0; ///< When it is wrapped.
    int width = 0;

    int naturalWidth() const { return std::max(widestCell, titleWidth); }
    /// Whether it says what a row is about, as opposed to measuring it.
    bool isKey() const { return !isNumeric || kind == Column::Kind::Id; }
};

/// Columns that are printed side by side.
using TablePart = std::vector<TextColumn>;

int widthOfPart(const TablePart& part) {
    return std::accumulate(part.begin(), part.end(), -columnGap,
                           [](int sum, const TextColumn& column) { return sum + columnGap + column.width; });
}

/// The least width at which the title takes two lines, or three if it is long, and keeps its words whole.
int narrowestWidthOf(const QString& title) {
    const int whole = terminalWidth(title);
    const qsizetype mostLines = whole > widestUnwrapped ? 3 : 2;
    // Four Chinese characters are usually one term.
    int width = std::min(whole, 8);
    for (const QString& word : title.split(u' '))
        if (terminalWidth(word) == word.size())
            width = std::max(width, static_cast<int>(word.size()));
    while (width < widestUnwrapped && wrappedCell(title, width).size() > mostLines)
        ++width;
    return std::min(width, widestUnwrapped);
}

void narrowTo(TablePart& part, int widestText) {
    for (TextColumn& column : part)
        column.width = std::max(column.narrowestTitle, std::min(column.widestCell, widestText));
}

/// Spare room goes to the narrowest of the columns whose cells wrap, and then to the titles if it is enough for all.
void widenTo(TablePart& part, int width) {
    int spare = width - widthOfPart(part);
    for (; spare > 0; --spare) {
        const auto neediest = std::ranges::min_element(part, {}, [](const TextColumn& column) {
            return std::pair(column.width >= column.widestCell, column.width);
        });
        if (neediest->width >= neediest->widestCell)
            break;
        ++neediest->width;
    }
    TablePart natural = part;
    for (TextColumn& column : natural)
        column.width = column.naturalWidth();
    if (widthOfPart(natural) <= width)
        part = natural;
}

/// Each part begins with the table's leading keys if they are short, and otherwise with `rowNumber`.
std::vector<TablePart> splitIntoParts(TablePart columns, const TextColumn& rowNumber, int width) {
    narrowTo(columns, std::max(widestUnwrapped, width * 2 / 5));
    auto rest = std::ranges::find_if_not(columns, &TextColumn::isKey);
    TablePart keys(columns.begin(), rest);
    if (keys.empty() || widthOfPart(keys) > width / 3) {
        keys = {rowNumber};
        rest = columns.begin();
    }
    std::vector<TablePart> parts{keys};
    for (; rest != columns.end(); ++rest) {
        if (parts.back().size() > keys.size() && widthOfPart(parts.back()) + columnGap + rest->width > width)
            parts.push_back(keys);
        parts.back().push_back(*rest);
    }
    return parts;
}

std::vector<TablePart> fittedParts(TablePart columns, const TextColumn& rowNumber, int width) {
    if (width <= 0 || columns.empty()) {
        // One very long name should push only its own row aside.
        constexpr int widestPadding = 80;
        for (TextColumn& column : columns)
            column.width = std::min(column.naturalWidth(), widestPadding);
        return {columns};
    }
    narrowTo(columns, widestUnwrapped);
    // Three lines of a name in a narrow column would not show where it differs from the next.
    for (TextColumn& column : columns)
        if (column.kind == Column::Kind::Name)
            column.width = std::max(column.width, std::min(column.widestCell, width * 2 / 5));
    std::vector<TablePart> parts =
        widthOfPart(columns) <= width ? std::vector<TablePart>{columns} : splitIntoParts(columns, rowNumber, width);
    for (TablePart& part : parts)
        widenTo(part, width);
    return parts;
}

class PlainTable {
public:
    PlainTable(const Table& table, Language language, int width, const Sink& sink)
        : m_table(table), m_language(language), m_width(width), m_sink(sink),
          m_shown(table.columnsFor(Column::Audience::Readers)), m_indented(treeColumn(table)) {}

    bool write() {
        QStringList titles;
        for (const std::size_t index : m_shown)
            titles << printable(m_table.columns[index].title.in(m_language));
        const std::size_t count = m_table.rows.size();
        const int digits = static_cast<int>(QString::number(count).size());
        const TextColumn rowNumber{titles.size(), Column::Kind::Id, true, digits, 1, 1, digits};
        const std::vector<TablePart> parts = fittedParts(measure(titles), rowNumber, m_width);
        titles << "#";

        // The parts of a long table take turns, so that those of one row stay near each other.
        constexpr std::size_t rowsAtOnce = 50;
        for (std::size_t first = 0; first == 0 || first < count; first += rowsAtOnce) {
            std::vector<QStringList> rows;
            for (std::size_t row = first; row < std::min(count, first + rowsAtOnce); ++row)
                rows.push_back(cellsOfRow(row) << QString::number(row + 1));
            for (const TablePart& part : parts) {
                if (parts.size() > 1 && (first > 0 || &part != &parts.front()))
                    m_sink("\n");
                if (parts.size() > 1 || first == 0)
                    writeRow(part, titles, true);
                for (const QStringList& row : rows)
                    writeRow(part, row, false);
            }
        }
        return m_hasCut;
    }

private:
    QStringList cellsOfRow(std::size_t at) const {
        const Row row = m_table.rows[at];
        QStringList cells;
        for (const std::size_t index : m_shown)
            cells << QString(index == m_indented ? 2 * depthOfRow(m_table, at) : 0, u' ') +
                         printable(displayText(row[index], m_table.columns[index].kind, m_language));
        return cells;
    }

    /// The rows are made once for this and once to be written, so that they need not be kept.
    TablePart measure(const QStringList& titles) const {
        TablePart columns;
        for (qsizetype at = 0; at < titles.size(); ++at) {
            const Column& column = m_table.columns[m_shown[at]];
            columns.push_back(
                {at, column.kind, column.isNumeric(), 0, terminalWidth(titles[at]), narrowestWidthOf(titles[at])});
        }
        for (std::size_t row = 0; row < m_table.rows.size(); ++row) {
            const QStringList cells = cellsOfRow(row);
            for (TextColumn& column : columns)
                column.widestCell = std::max(column.widestCell, terminalWidth(cells[column.cell]));
            m_sink({});
        }
        return columns;
    }

    QStringList linesOfCell(const QString& text, const TextColumn& column) {
        if (m_width <= 0)
            return {text};
        // Sentences get more lines than names and shapes.
        const qsizetype mostLines = column.kind == Column::Kind::Text ? 12 : column.kind == Column::Kind::Stack ? 6 : 3;
        QStringList lines = wrappedCell(text, column.width);
        if (lines.size() > mostLines) {
            lines.resize(mostLines);
            lines.last() = endOfText(text, column.width);
            m_hasCut = true;
        }
        return lines;
    }

    void writeRow(const TablePart& part, const QStringList& cells, bool isHeader) {
        std::vector<QStringList> wrapped;
        qsizetype height = 1;
        for (const TextColumn& column : part) {
            wrapped.push_back(linesOfCell(cells[column.cell], column));
            height = std::max(height, wrapped.back().size());
        }
        for (qsizetype line = 0; line < height; ++line) {
            QString text;
            for (std::size_t at = 0; at < part.size(); ++at) {
                // Titles end on the header's last line, right above their numbers.
                const QString piece = wrapped[at].value(isHeader ? line - height + wrapped[at].size() : line);
                const QString padding(std::max(0, part[at].width - terminalWidth(piece)), u' ');
                text += (part[at].isNumeric ? padding + piece : piece + padding) + QString(columnGap, u' ');
            }
            while (text.endsWith(u' '))
                text.chop(1);
            m_sink(text.toUtf8() + '\n');
        }
    }

    const Table& m_table;
    Language m_language;
    int m_width;
    const Sink& m_sink;
    std::vector<std::size_t> m_shown;
    std::size_t m_indented;
    bool m_hasCut = false;
};

} // namespace

bool writePlainText(const Table& table, Language language, int width, const Sink& sink) {
    return PlainTable(table, language, width, sink).write();
}

} // namespace npulens
