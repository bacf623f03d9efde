#pragma once

#include "core/model/string_pool.h"

#include <QList>
#include <variant>

namespace npulens {

/// Nothing, a whole number, a real number or a text.
using RecordedValue = std::variant<std::monostate, std::int64_t, double, StringId>;

/// A column of a capture that the model has no field for. Values are exact, and most take four bytes.
class RecordedColumn {
public:
    enum class Kind : std::uint8_t { Integer, Real, Text };

    /// The widest kind that any of its values needs.
    Kind kind() const { return m_kind; }
    qsizetype size() const { return m_codes.size(); }
    /// Nothing for a row that was never set.
    RecordedValue at(qsizetype row) const;
    bool has(qsizetype row) const { return row < m_codes.size() && m_codes[row] != 0; }
    void set(qsizetype row, const RecordedValue& value);
    /// The encoded values of `rows` rows. The kernel table permutes these when it sorts its rows.
    QList<std::uint32_t>& codes(qsizetype rows);

private:
    std::uint32_t encode(const RecordedValue& value);

    QList<std::uint32_t> m_codes;
    QList<std::uint64_t> m_wide; ///< The bits of the numbers that no code can hold.
    Kind m_kind = Kind::Integer;
};

} // namespace npulens
