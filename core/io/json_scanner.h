#pragma once

#include <QFile>

#include <optional>
#include <string>

namespace npulens {

/// Walks JSON byte by byte, knowing only strings and brackets. It is slow but certain of where a value ends, so it
/// takes over wherever a chunk fails to parse.
class JsonScanner {
public:
    static constexpr std::size_t longestValue = 64 << 20;

    /// Throws Error.
    explicit JsonScanner(const QString& path);

    qint64 position() const { return m_blockStart + m_index; }
    void seek(qint64 position);
    /// The next byte that is no white space, not consumed. Empty at the end of the file.
    std::optional<char> peekToken();
    void skipByte() { ++m_index; }
    /// Reads the string, object or array that starts here. False if the file ends first or the value is too long.
    bool readValue(std::string& value, std::size_t longest = longestValue);
    /// Moves to the next place that looks like the start of an object in a list. False if there is none.
    bool skipToNextObject();

private:
    bool hasByte();

    QFile m_file;
    QByteArray m_block;
    qint64 m_blockStart = 0;
    qsizetype m_index = 0;
};

/// Replaces raw control characters and invalid UTF-8 inside the strings of `json`.
std::string withRepairedText(const std::string& json);

} // namespace npulens
