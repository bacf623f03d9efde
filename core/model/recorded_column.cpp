#include "core/model/recorded_column.h"

#include <bit>
#include <cmath>

namespace npulens {
namespace {

/// A code is a tag in its two low bits and a payload above them.
enum CodeTag : std::uint8_t {
    TextTag,        ///< A StringId, so the code 0 is nothing.
    IntegerTag,     ///< The number itself.
    ThousandthsTag, ///< Profilers write their fractions with three decimals.
    WideTag,        ///< Twice an index into the wide numbers, plus one for a real number.
};
constexpr std::int64_t payloadLimit = 1 << 30;

std::uint32_t taggedCode(CodeTag tag, std::int64_t payload) {
    return static_cast<std::uint32_t>(payload) << 2 | tag;
}

} // namespace

RecordedValue RecordedColumn::at(qsizetype row) const {
    if (!has(row))
        return {};
    const std::uint32_t payload = m_codes[row] >> 2;
    switch (m_codes[row] & 3) {
    case TextTag:
        return StringId{payload};
    case IntegerTag:
        return std::int64_t{payload};
    case ThousandthsTag:
        return payload / 1000.0;
    default:
        if (payload % 2 == 0)
            return static_cast<std::int64_t>(m_wide[payload / 2]);
        return std::bit_cast<double>(m_wide[payload / 2]);
    }
}

std::uint32_t RecordedColumn::encode(const RecordedValue& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        if (*integer >= 0 && *integer < payloadLimit)
            return taggedCode(IntegerTag, *integer);
        m_wide.append(*integer);
        return taggedCode(WideTag, (m_wide.size() - 1) * 2);
    }
    if (const auto* real = std::get_if<double>(&value)) {
        m_kind = std::max(m_kind, Kind::Real);
        const double thousandths = std::round(*real * 1000);
        if (thousandths >= 0 && thousandths < payloadLimit && thousandths / 1000 == *real)
            return taggedCode(ThousandthsTag, static_cast<std::int64_t>(thousandths));
        m_wide.append(std::bit_cast<std::uint64_t>(*real));
        return taggedCode(WideTag, m_wide.size() * 2 - 1);
    }
    const auto* text = std::get_if<StringId>(&value);
    if (text == nullptr || *text == StringId::None)
        return 0;
    m_kind = Kind::Text;
    return taggedCode(TextTag, static_cast<std::int64_t>(*text));
}

void RecordedColumn::set(qsizetype row, const RecordedValue& value) {
    while (m_codes.size() <= row)
        m_codes.append(0);
    m_codes[row] = encode(value);
}

QList<std::uint32_t>& RecordedColumn::codes(qsizetype rows) {
    if (m_codes.size() < rows)
        m_codes.resize(rows, 0);
    return m_codes;
}

} // namespace npulens
