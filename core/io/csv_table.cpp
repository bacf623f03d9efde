#include "core/io/csv_table.h"

#include "core/base/decimal.h"
#include "core/base/format.h"

#include <QRegularExpression>

#include <algorithm>

namespace npulens {
namespace {

constexpr int linesBeforeHeader = 20;
constexpr int rowsSampledForDecimalMark = 200;

CsvLayout requireLayout(const QString& path, const HeaderTest& isHeader, const QString& expectedColumns) {
    if (auto layout = findCsvLayout(path, isHeader))
        return *layout;
    throw Error("unreadable-file", path,
                QFile(path).size() == 0 ? Text::tr("The file is empty.")
                                        : Text::tr("The file has no header with the columns %1.").arg(expectedColumns),
                Text::tr("Copy it from the server again, or export the capture again."));
}

/// Whether `mark` in `cell` cannot be a thousands separator.
bool provesDecimalMark(std::string_view cell, char mark) {
    const std::size_t at = cell.find_last_of(".,");
    if (at == std::string_view::npos || cell[at] != mark || cell.find(mark) != at || !isDigit(cell.front()))
        return false;
    return cell.size() - at - 1 != 3 || at > 3 || cell.front() == '0';
}

/// "1.234,5" or "1,234.5" as "1234.5". Empty unless the separators stand between groups of three digits.
std::string withoutGrouping(std::string_view cell, char decimalMark) {
    static const QRegularExpression pointed(R"(^[-+]?\d{1,3}([,' \x{a0}\x{202f}]\d{3})+(\.\d*)?$)");
    static const QRegularExpression commaed(R"(^[-+]?\d{1,3}([.' \x{a0}\x{202f}]\d{3})+(,\d*)?$)");
    if (!(decimalMark == '.' ? pointed : commaed).match(QString::fromUtf8(bytesOf(cell))).hasMatch())
        return {};
    std::string plain;
    for (const char c : cell)
        if (isDigit(c) || c == '-' || c == decimalMark)
            plain.push_back(c == decimalMark ? '.' : c);
    return plain;
}

} // namespace

CsvHeader::CsvHeader(const std::vector<std::string_view>& cells) {
    static const QRegularExpression unit(R"([(\[]\s*([numμ]?s)\s*[)\]]$|[_ ]([numμ]s)$)");

    for (const std::string_view cell : cells) {
        m_titles.append(QString::fromUtf8(bytesOf(cell)));
        QString name = m_titles.last().normalized(QString::NormalizationForm_KC).toLower();
        const auto match = unit.match(name);
        m_units.append(match.captured(1) + match.captured(2));
        name.chop(match.capturedLength());
        m_names.append(name.removeIf([](QChar c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }));
    }
    while (!m_titles.isEmpty() && m_titles.last().isEmpty())
        m_titles.removeLast();
}

CsvColumn CsvHeader::find(std::initializer_list<const char*> names) const {
    static const QHash<QString, int> scales{{"ns", 0}, {"us", 3}, {"μs", 3}, {"ms", 6}, {"s", 9}};
    for (const char* name : names) {
        if (const qsizetype index = m_names.indexOf(QLatin1String(name)); index >= 0) {
            const auto scale = scales.find(m_units[index]);
            return {static_cast<int>(index), scale == scales.end() ? std::nullopt : std::optional(*scale)};
        }
    }
    return {};
}

std::optional<CsvLayout> findCsvLayout(const QString& path, const HeaderTest& isHeader) {
    for (const char delimiter : {',', ';', '\t', '|'}) {
        CsvRecords records(path, delimiter);
        while (records.next() && records.line() <= linesBeforeHeader)
            if (records.cells().size() > 1)
                if (CsvHeader header(records.cells()); isHeader(header))
                    return CsvLayout{std::move(header), delimiter, records.line()};
    }
    return std::nullopt;
}

CsvTable::CsvTable(const QString& path, const HeaderTest& isHeader, const QString& expectedColumns, ReadContext context)
    : m_path(path), m_context(context), m_layout(requireLayout(path, isHeader, expectedColumns)),
      m_decimalMarks(findDecimalMarks()), m_records(path, m_layout.delimiter, &context.progress) {
    for (int index = 0; index < header().titles().size(); ++index)
        m_unread.insert(index);
}

std::vector<CsvTable::DecimalMark> CsvTable::findDecimalMarks() const {
    // Shapes hold commas too, so they are no evidence.
    const int inputShapes = header().find({"inputshapes"}).index;
    const int outputShapes = header().find({"outputshapes"}).index;
    std::vector<int> pointsOverCommas(header().titles().size());
    std::vector<bool> holdsComma(pointsOverCommas.size());
    CsvRecords records(m_path, m_layout.delimiter);
    while (records.next() && records.line() <= m_layout.headerLine + rowsSampledForDecimalMark) {
        const auto& cells = records.cells();
        const auto width =
            records.line() > m_layout.headerLine ? std::min(std::ssize(cells), std::ssize(pointsOverCommas)) : 0;
        for (int index = 0; index < width; ++index) {
            holdsComma[index] = holdsComma[index] || cells[index].find(',') != std::string_view::npos;
            if (index != inputShapes && index != outputShapes)
                pointsOverCommas[index] += static_cast<int>(provesDecimalMark(cells[index], '.')) -
                                           static_cast<int>(provesDecimalMark(cells[index], ','));
        }
    }
    // A spreadsheet leaves the point in columns that it took for text, so only a unanimous file speaks for a column.
    // Time stamps are always text to it, since they end in a tab. Where commas divide the cells, numbers have points.
    const int stamps =
        m_layout.delimiter == ',' ? -1 : header().find({"starttime", "taskstarttime", "taskstart", "timestamp"}).index;
    const bool hasPoints = std::ranges::any_of(
        pointsOverCommas, [&](const int& lead) { return lead > 0 && &lead - pointsOverCommas.data() != stamps; });
    const bool hasCommas = std::ranges::any_of(pointsOverCommas, [](int lead) { return lead < 0; });
    std::vector<DecimalMark> marks;
    for (int lead : pointsOverCommas) {
        // No file has the comma both as its decimal mark and between thousands.
        if (lead == 0 && hasCommas && holdsComma[marks.size()] && m_layout.delimiter != ',')
            lead = -1;
        lead = lead != 0 ? lead : static_cast<int>(hasPoints) - static_cast<int>(hasCommas);
        marks.push_back(lead == 0 ? DecimalMark::Unproven : lead > 0 ? DecimalMark::Point : DecimalMark::Comma);
    }
    return marks;
}

CsvColumn CsvTable::optionalColumn(std::initializer_list<const char*> names) {
    const CsvColumn found = header().find(names);
    m_unread.erase(found.index);
    return found;
}

void CsvTable::passOver(std::initializer_list<const char*> prefixes) {
    for (const char* prefix : prefixes)
        std::erase_if(m_unread, [&](int index) { return header().hasPrefix(index, prefix); });
}

void CsvTable::reportUnread(const std::set<int>& columns) {
    QStringList titles;
    for (const int index : columns)
        titles << (header().titles()[index].isEmpty() ? '#' + QString::number(index + 1) : header().titles()[index]);
    if (!titles.isEmpty())
        m_context.diagnostics.push_back(
            {"unread-columns",
             Diagnostic::Level::Note,
             m_path,
             Text::tr("These columns hold values that are not read: %1.").arg(elided(titles.join(", "), 400)),
             {},
             m_layout.headerLine,
             -1,
             titles.size()});
}

CsvColumn CsvTable::column(std::initializer_list<const char*> names) {
    const CsvColumn found = optionalColumn(names);
    m_neededWidth = std::max<std::size_t>(m_neededWidth, found.index + 1);
    return found;
}

bool CsvTable::hasRightWidth() const {
    const auto& cells = m_records.cells();
    const qsizetype width = header().titles().size();
    if (std::ssize(cells) < width)
        return cells.size() >= m_neededWidth && !m_records.lacksLineEnd();
    return std::all_of(cells.begin() + width, cells.end(), [](std::string_view c) { return c.empty() || c == "N/A"; });
}

bool CsvTable::repeatsHeader() const {
    const auto& cells = m_records.cells();
    return std::ssize(cells) >= header().titles().size() &&
           std::equal(header().titles().cbegin(), header().titles().cend(), cells.begin(),
                      [](const QString& title, std::string_view cell) { return title.toStdString() == cell; });
}

void CsvTable::forEachRow(const std::function<bool()>& readRow) {
    std::int64_t good = 0;
    std::int64_t bad = 0;
    std::int64_t firstBadLine = 0;
    std::set<int> filledButUnread;
    while (m_records.next()) {
        const bool blank = std::ranges::all_of(m_records.cells(), &std::string_view::empty) && !m_records.isBroken();
        if (blank || m_records.line() <= m_layout.headerLine)
            continue;
        if (!m_records.isBroken() && hasRightWidth() && readRow()) {
            ++good;
            for (const int index : m_unread)
                if (!text({index}).empty())
                    filledButUnread.insert(index);
        } else if (!repeatsHeader() && bad++ == 0) {
            firstBadLine = m_records.line();
        }
    }
    reportUnread(filledButUnread);
    if (bad == 0)
        return;
    Diagnostic skipped{
        "bad-rows",
        Diagnostic::Level::Loss,
        m_path,
        Text::tr(
            "Rows skipped because they are truncated or have an invalid or ambiguous number: %1, the first on line %2.")
            .arg(bad)
            .arg(firstBadLine),
        Text::tr("Use the file as the profiler wrote it."),
        firstBadLine};
    skipped.count = bad;
    if (good == 0)
        throw Error(skipped);
    m_context.diagnostics.push_back(skipped);
}

std::string CsvTable::plainNumber(CsvColumn column) const {
    std::string_view cell = text(column);
    if (cell.empty())
        return {};
    // A Chinese input method types digits and marks in their wide forms.
    std::string narrowed;
    if (std::ranges::any_of(cell, [](unsigned char c) { return c > 127; })) {
        narrowed = QString::fromUtf8(bytesOf(cell)).normalized(QString::NormalizationForm_KC).trimmed().toStdString();
        cell = narrowed;
    }
    if (m_decimalMarks[column.index] == DecimalMark::Comma) {
        std::string plain = withoutGrouping(cell, ',');
        if (plain.empty()) {
            plain = cell;
            std::ranges::replace(plain, ',', '.');
        }
        return plain;
    }
    if (parseScaled(cell, 0))
        return std::string(cell);
    // With no proof of the decimal mark, "1,234" could be either number.
    return m_decimalMarks[column.index] == DecimalMark::Point ? withoutGrouping(cell, '.') : std::string();
}

std::optional<double> CsvTable::real(CsvColumn column) const {
    bool valid = false;
    const double value = QByteArray::fromStdString(plainNumber(column)).toDouble(&valid);
    return valid ? std::optional(value) : std::nullopt;
}

} // namespace npulens
