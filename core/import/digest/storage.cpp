#include "core/import/digest/storage.h"

#include "core/import/digest/stored_forms.h"

#include <numeric>

namespace npulens {

std::int64_t ColumnWriter::numberOf(StringId text) {
    const auto id = static_cast<std::size_t>(text);
    if (id >= m_textNumbers.size())
        m_textNumbers.resize(m_strings.size());
    if (text != StringId::None && m_textNumbers[id] == 0) {
        m_usedTexts.emplace_back(m_strings.view(text));
        m_textNumbers[id] = static_cast<std::uint32_t>(m_usedTexts.size());
    }
    return m_textNumbers[id];
}

std::int64_t ColumnWriter::numberOf(StackId stack) {
    const auto id = static_cast<std::size_t>(stack);
    if (id >= m_stackNumbers.size())
        m_stackNumbers.resize(m_stacks.size());
    if (stack != StackId::None && m_stackNumbers[id] == 0) {
        const std::int64_t caller = numberOf(m_stacks.caller(stack));
        m_usedStacks.emplace_back(caller, numberOf(m_stacks.frame(stack)));
        m_stackNumbers[id] = static_cast<std::uint32_t>(m_usedStacks.size());
    }
    return m_stackNumbers[id];
}

void ColumnWriter::numbers(const std::string& name, std::span<std::int64_t> values, Meaning meaning) {
    if (meaning != Meaning::Number)
        for (std::int64_t& value : values)
            value = meaning == Meaning::Text ? numberOf(static_cast<StringId>(value))
                                             : numberOf(static_cast<StackId>(value));
    QByteArray packed = packNumbers(values);
    bytes(name, packed);
}

std::int64_t ColumnWriter::lengths(const std::string& name, std::span<std::int64_t> values) {
    numbers(name, values, Meaning::Number);
    return std::accumulate(values.begin(), values.end(), std::int64_t{0});
}

void ColumnWriter::bytes(const std::string& name, QByteArray& content) {
    if (const auto plain = m_columns.find(name); plain == m_columns.end() || plain->second != content)
        m_columns[m_variant + name] = content;
}

void ColumnWriter::save(const QString& path) {
    m_variant.clear();
    storeOne(*this, "texts", m_usedTexts);
    storeOne(*this, "stacks", m_usedStacks);
    writeColumnFile(path, m_columns);
}

void ColumnReader::internInto(StringPool& strings, StackTree& stacks) {
    std::vector<std::string> texts;
    storeOne(*this, "texts", texts);
    m_texts.reserve(texts.size() + 1);
    for (const std::string& text : texts)
        m_texts.push_back(static_cast<std::uint32_t>(strings.intern(text)));
    std::vector<std::pair<std::int64_t, StringId>> nodes;
    storeOne(*this, "stacks", nodes);
    m_stacks.reserve(nodes.size() + 1);
    for (const auto& [caller, frame] : nodes) {
        require(caller >= 0 && caller < std::ssize(m_stacks), "stacks");
        m_stacks.push_back(static_cast<std::uint32_t>(stacks.push(StackId{m_stacks[caller]}, frame)));
    }
}

bool ColumnReader::skips(const std::string& name) const {
    return std::ranges::find(m_skipped, name) != m_skipped.end();
}

void ColumnReader::numbers(const std::string& name, std::span<std::int64_t> values, Meaning meaning) {
    QByteArray packed;
    bytes(name, packed);
    require(unpackNumbers(packed, values), name);
    if (meaning == Meaning::Number)
        return;
    const std::vector<std::uint32_t>& ids = meaning == Meaning::Text ? m_texts : m_stacks;
    for (std::int64_t& value : values) {
        require(value >= 0 && value < std::ssize(ids), name);
        value = ids[value];
    }
}

std::int64_t ColumnReader::lengths(const std::string& name, std::span<std::int64_t> values) {
    numbers(name, values, Meaning::Number);
    std::int64_t sum = 0;
    for (const std::int64_t length : values) {
        require(length >= 0 && length <= m_file.longestColumn() - sum, name);
        sum += length;
    }
    return sum;
}

void ColumnReader::bytes(const std::string& name, QByteArray& content) {
    content = m_file.bytesOf(!m_variant.empty() && m_file.has(m_variant + name) ? m_variant + name : name);
}

void ColumnReader::require(bool isSound, const std::string& name) const {
    if (!isSound)
        throw damagedDigest(m_file.path(), QString::fromStdString(name));
}

} // namespace npulens
