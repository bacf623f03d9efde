#include "core/io/csv_records.h"

#include "core/base/decimal.h"
#include "core/io/files.h"

#include <QtEndian>

#include <algorithm>
#include <bit>

namespace npulens {
namespace {

constexpr qint64 blockBytes = 64 << 10;
constexpr std::size_t longestRecord = 16 << 20;
constexpr std::size_t mostCells = 16'384; // As in Excel.

bool isLineEnd(char c) {
    return c == '\n' || c == '\r';
}

/// Looks at eight bytes at once, which is most cells whole: a loop over bytes mispredicts once per cell.
const char* endOfCell(const char* at, const char* end, char delimiter) {
    constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
    while (end - at >= 8) {
        const std::uint64_t bytes = qFromLittleEndian<quint64>(at);
        const std::uint64_t others = bytes ^ ones * static_cast<unsigned char>(delimiter);
        // The lowest bit that is set marks the first delimiter, or the first byte up to CR.
        const std::uint64_t stops =
            (((others - ones) & ~others) | ((bytes - ones * ('\r' + 1)) & ~bytes)) & ones * 0x80;
        if (stops == 0) {
            at += 8;
            continue;
        }
        at += std::countr_zero(stops) / 8;
        if (*at == delimiter || isLineEnd(*at))
            return at;
        ++at;
    }
    return std::find_if(at, end, [delimiter](char c) { return c == delimiter || isLineEnd(c); });
}

} // namespace

CsvRecords::CsvRecords(const QString& path, char delimiter, Progress* progress)
    : m_file(path), m_delimiter(delimiter), m_progress(progress) {
    openForReading(m_file);
}

bool CsvRecords::fill() {
    m_buffer.erase(0, m_position);
    m_position = 0;
    // Growing with the record keeps a long one from being split again for every block.
    const QByteArray block = m_file.read(std::max<qint64>(blockBytes, std::ssize(m_buffer)));
    if (m_file.error() != QFile::NoError)
        throw unreadable(m_file.fileName(), systemCause(m_file));
    if (m_progress != nullptr)
        m_progress->advance(block.size());
    const QByteArray text = m_decode(block);
    m_buffer.append(text.constData(), text.size());
    m_atEnd = block.isEmpty();
    return !m_atEnd;
}

bool CsvRecords::next() {
    m_line += m_linesInRecord;
    while (true) {
        if (m_position == m_buffer.size() && (m_atEnd || !fill()))
            return false;
        const Split result = split();
        if (result == Split::NeedsMore && m_buffer.size() - m_position < longestRecord) {
            fill();
            continue;
        }
        m_broken = result != Split::Done;
        if (m_broken)
            skipLine();
        return true;
    }
}

CsvRecords::Split CsvRecords::split() {
    m_cells.clear();
    m_unescaped.clear();
    // Cells point into it, so it must not move while the record is split.
    m_unescaped.reserve(m_buffer.size());
    m_linesInRecord = 1;
    const char delimiter = m_delimiter;
    const char* at = m_buffer.data() + m_position;
    const char* end = m_buffer.data() + m_buffer.size();
    while (true) {
        while (at < end && *at == ' ')
            ++at;
        if (at < end && *at == '"') {
            if (const Split result = takeQuotedCell(at, end); result != Split::Done)
                return result;
        } else {
            const char* first = at;
            at = endOfCell(at, end, delimiter);
            std::string_view& cell = m_cells.emplace_back(first, at - first);
            if (at > first && (isSpace(*first) || isSpace(at[-1])))
                cell = trimmed(cell);
        }
        if (at == end || *at != delimiter)
            break;
        if (m_cells.size() == mostCells)
            refuseLine();
        ++at;
    }
    // One byte more must be in sight to tell CR from CRLF.
    if (end - at < 2 && !m_atEnd)
        return Split::NeedsMore;
    m_lacksLineEnd = at == end;
    if (at < end)
        at += std::string_view(at, end).starts_with("\r\n") ? 2 : 1;
    m_position = at - m_buffer.data();
    return Split::Done;
}

CsvRecords::Split CsvRecords::takeQuotedCell(const char*& at, const char* end) {
    const std::size_t first = m_unescaped.size();
    // Each round starts at an opening quote, or at the second of a pair.
    for (bool isFirst = true; isFirst || (at < end && *at == '"'); isFirst = false) {
        const std::size_t closing = std::string_view(at, end).find('"', 1);
        if (closing == std::string_view::npos)
            return m_atEnd ? Split::Broken : Split::NeedsMore;
        m_linesInRecord += std::count(at, at + closing, '\n');
        m_unescaped.append(at + (isFirst ? 1 : 0), at + closing);
        at += closing + 1;
    }
    while (at < end && *at != m_delimiter && (*at == ' ' || *at == '\t'))
        ++at;
    if (at < end && *at != m_delimiter && !isLineEnd(*at))
        return Split::Broken;
    m_cells.push_back(trimmed(std::string_view(m_unescaped).substr(first)));
    return Split::Done;
}

void CsvRecords::refuseLine() const {
    throw Error("limit-exceeded", m_file.fileName(),
                Text::tr("A line is longer than %1 MB or has more than %2 cells.")
                    .arg(std::int64_t{longestRecord >> 20})
                    .arg(std::int64_t{mostCells}),
                Text::tr("Check that this is the file you meant."), m_line);
}

void CsvRecords::skipLine() {
    m_cells.clear();
    m_linesInRecord = 1;
    if (m_buffer.size() - m_position >= longestRecord &&
        std::none_of(m_buffer.data() + m_position, m_buffer.data() + m_position + longestRecord - 1, isLineEnd))
        refuseLine();
    do {
        m_position = std::min(m_buffer.find_first_of("\r\n", m_position), m_buffer.size());
    } while (m_buffer.size() - m_position < 2 && !m_atEnd && fill());
    if (m_position < m_buffer.size())
        m_position += m_buffer.compare(m_position, 2, "\r\n") == 0 ? 2 : 1;
}

} // namespace npulens
