#include "core/io/json_scanner.h"

#include "core/base/decimal.h"
#include "core/io/files.h"

#include <algorithm>
#include <utility>

namespace npulens {
namespace {

/// Follows whether each byte in turn lies in a string.
class StringTracker {
public:
    /// True after the opening quote and until, not including, the closing one.
    bool feed(char c) {
        if (std::exchange(m_escaped, false))
            return true;
        if (c == '"')
            m_inString = !m_inString;
        m_escaped = m_inString && c == '\\';
        return m_inString;
    }

private:
    bool m_inString = false;
    bool m_escaped = false;
};

} // namespace

JsonScanner::JsonScanner(const QString& path) : m_file(path) {
    openForReading(m_file);
}

void JsonScanner::seek(qint64 position) {
    if (position < m_blockStart || position > m_blockStart + m_block.size()) {
        m_block.clear();
        m_blockStart = position;
    }
    m_index = position - m_blockStart;
}

bool JsonScanner::hasByte() {
    if (m_index < m_block.size())
        return true;
    m_blockStart = position();
    m_index = 0;
    m_block = m_file.seek(m_blockStart) ? m_file.read(64 << 10) : QByteArray();
    return !m_block.isEmpty();
}

std::optional<char> JsonScanner::peekToken() {
    for (; hasByte(); ++m_index)
        if (!isSpace(m_block.at(m_index)))
            return m_block.at(m_index);
    return std::nullopt;
}

bool JsonScanner::readValue(std::string& value, std::size_t longest) {
    value.clear();
    StringTracker strings;
    for (int depth = 0; value.size() < longest && hasByte();) {
        const char* first = m_block.constData() + m_index;
        const char* end = first + std::min<std::size_t>(m_block.size() - m_index, longest - value.size());
        const char* last = std::find_if(first, end, [&](char c) {
            if (strings.feed(c))
                return false;
            depth += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
            return depth <= 0;
        });
        const bool ends = last != end;
        value.append(first, last + static_cast<int>(ends));
        m_index += last - first + static_cast<int>(ends);
        if (ends)
            return true;
    }
    return false;
}

bool JsonScanner::skipToNextObject() {
    char beforeLast = 0;
    char last = 0;
    for (auto c = peekToken(); c; skipByte(), c = peekToken()) {
        if (*c == '{' && last == ',' && beforeLast == '}')
            return true;
        beforeLast = std::exchange(last, *c);
    }
    return false;
}

std::string withRepairedText(const std::string& json) {
    std::string repaired;
    StringTracker strings;
    for (const char c : json) {
        if (strings.feed(c) && static_cast<unsigned char>(c) < ' ')
            repaired += "\uFFFD";
        else
            repaired += c;
    }
    return QString::fromStdString(repaired).toStdString();
}

} // namespace npulens
