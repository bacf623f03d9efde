#pragma once

#include "core/base/decimal.h"
#include "core/io/csv_records.h"
#include "core/model/kernel_table.h"

#include <QStringList>

#include <functional>
#include <initializer_list>
#include <set>

namespace npulens {

/// A column of a CSV file, or none.
struct CsvColumn {
    int index = -1;
    /// The power of ten that takes its unit to nanoseconds, if the header names a unit of time.
    std::optional<int> timeScale;

    explicit operator bool() const { return index >= 0; }
};

/// Finds columns by name, whatever their case, spacing and unit: "Start Time(us)" answers to "starttime".
class CsvHeader {
public:
    CsvHeader() = default;
    explicit CsvHeader(const std::vector<std::string_view>& cells);

    CsvColumn find(std::initializer_list<const char*> names) const;
    bool hasPrefix(int index, const char* prefix) const { return m_names[index].startsWith(QLatin1String(prefix)); }
    const QStringList& titles() const { return m_titles; }

private:
    QStringList m_titles;
    QStringList m_names;
    QStringList m_units;
};

using HeaderTest = std::function<bool(const CsvHeader&)>;

struct CsvLayout {
    CsvHeader header;
    char delimiter = ',';
    std::int64_t headerLine = 0;
};

/// Looks for a header among the first lines, under each delimiter that spreadsheets write. Throws Error.
std::optional<CsvLayout> findCsvLayout(const QString& path, const HeaderTest& isHeader);

/// The rows under a header, with typed cells. Bad rows are skipped, counted and reported with the first one's line.
class CsvTable {
public:
    /// Throws Error, naming `expectedColumns`, if the file has no such header.
    CsvTable(const QString& path, const HeaderTest& isHeader, const QString& expectedColumns, ReadContext context);

    const CsvHeader& header() const { return m_layout.header; }
    /// Like CsvHeader::find(). From now on, a row that is too short to have this column counts as bad.
    CsvColumn column(std::initializer_list<const char*> names);
    /// Like column(), but rows may be too short to have this column.
    CsvColumn optionalColumn(std::initializer_list<const char*> names);
    /// Declares the columns with these prefixes redundant. Any other column that nobody asks for gets a diagnostic.
    void passOver(std::initializer_list<const char*> prefixes);
    /// Turns that diagnostic off, for a reader that goes through the header itself.
    void passOverTheRest() { m_unread.clear(); }
    /// Calls `readRow` on each row; it returns false for a bad one. Throws Error if there are only bad rows.
    void forEachRow(const std::function<bool()>& readRow);

    /// Empty for "N/A".
    std::string_view text(CsvColumn column) const {
        if (!column || column.index >= std::ssize(m_records.cells()))
            return {};
        const std::string_view cell = m_records.cells()[column.index];
        return cell == "N/A" ? std::string_view() : cell;
    }
    /// The number times 10^scale.
    std::optional<std::int64_t> number(CsvColumn column, int scale = 0) const {
        const std::string_view cell = text(column);
        if (cell.empty())
            return std::nullopt;
        const std::int64_t plain =
            m_decimalMarks[column.index] != DecimalMark::Comma ? parsePlainDigits(cell, scale) : -1;
        return plain >= 0 ? plain : parseScaled(plainNumber(column), scale);
    }
    std::optional<double> real(CsvColumn column) const;
    std::int64_t id(CsvColumn column) const { return idOrNone(number(column)); }
    /// Whether the cell holds text that is not a number.
    bool isGarbled(CsvColumn column) const { return !text(column).empty() && !number(column); }
    /// Microseconds, unless the header names another unit.
    std::optional<Ns> time(CsvColumn column) const { return number(column, column.timeScale.value_or(3)); }

private:
    enum class DecimalMark { Unproven, Point, Comma };

    std::vector<DecimalMark> findDecimalMarks() const;
    /// The number without thousands separators and with a decimal point. Empty if a separator is ambiguous.
    std::string plainNumber(CsvColumn column) const;
    void reportUnread(const std::set<int>& columns);
    bool hasRightWidth() const;
    bool repeatsHeader() const;

    QString m_path;
    ReadContext m_context;
    CsvLayout m_layout;
    std::vector<DecimalMark> m_decimalMarks; ///< By column.
    CsvRecords m_records;
    std::size_t m_neededWidth = 0;
    std::set<int> m_unread;
};

} // namespace npulens
