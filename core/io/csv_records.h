#pragma once

#include "core/io/read_context.h"
#include "core/io/text_decoder.h"

#include <QFile>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace npulens {

/// Splits a file into records and cells, a block at a time. Takes any line end.
class CsvRecords {
public:
    /// Throws Error.
    CsvRecords(const QString& path, char delimiter, Progress* progress = nullptr);

    /// Throws Error for a line past the limits.
    bool next();
    /// The cells are unquoted and trimmed, and stay valid until the next record is read.
    const std::vector<std::string_view>& cells() const { return m_cells; }
    std::int64_t line() const { return m_line; }
    /// The record has a quote that never closes; it has no cells.
    bool isBroken() const { return m_broken; }
    /// The file ends inside the record's line, as a file that was cut does.
    bool lacksLineEnd() const { return m_lacksLineEnd; }

private:
    enum class Split { Done, NeedsMore, Broken };

    bool fill();
    Split split();
    Split takeQuotedCell(const char*& at, const char* end);
    void skipLine();
    [[noreturn]] void refuseLine() const;

    QFile m_file;
    char m_delimiter;

    Progress* m_progress;
    TextDecoder m_decode;
    std::string m_buffer;
    std::size_t m_position = 0;
    bool m_atEnd = false;
    std::string m_unescaped;
    std::vector<std::string_view> m_cells;
    std::int64_t m_line = 0;
    std::int64_t m_linesInRecord = 1;
    bool m_broken = false;
    bool m_lacksLineEnd = false;
};

} // namespace npulens
