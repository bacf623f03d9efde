#include "core/io/sql_rows.h"

#include "core/base/decimal.h"

#include <cmath>

namespace npulens {

bool SqlRow::convert(const SqlCell& cell, std::int64_t& number) {
    if (const auto* real = std::get_if<double>(&cell)) {
        number = std::abs(*real) < 9e18 ? std::llround(*real) : 0;
        return std::abs(*real) < 9e18;
    }
    const auto parsed = parseScaled(trimmed(std::get<std::string_view>(cell)), 0);
    number = parsed.value_or(0);
    return parsed.has_value();
}

std::optional<double> SqlRow::real(int column) const {
    const SqlCell& cell = m_cells[column];
    if (const auto* number = std::get_if<std::int64_t>(&cell))
        return static_cast<double>(*number);
    bool valid = std::holds_alternative<double>(cell);
    const double number = valid ? std::get<double>(cell) : text(column).toDouble(&valid);
    return valid && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

QString SqlRow::text(int column) const {
    const SqlCell& cell = m_cells[column];
    if (const auto* number = std::get_if<std::int64_t>(&cell))
        return QString::number(*number);
    if (const auto* number = std::get_if<double>(&cell))
        return QVariant(*number).toString();
    return QString::fromUtf8(bytesOf(bytes(column)));
}

std::string_view SqlRows::keep(std::string_view text) {
    auto* copy = static_cast<char*>(m_texts->allocate(text.size() + 1, 1));
    return {copy, text.copy(copy, text.size())};
}

} // namespace npulens
