#include "core/io/sql_rows.h"

#include "core/base/decimal.h"

#include <simdjson.h>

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

void SqlRows::append(const QVariant& value) {
    if (value.metaType() == QMetaType::fromType<qint64>())
        m_cells.emplace_back(std::int64_t{*static_cast<const qint64*>(value.constData())});
    else if (value.metaType() == QMetaType::fromType<double>())
        m_cells.emplace_back(*static_cast<const double*>(value.constData()));
    else if (value.isNull())
        m_cells.emplace_back();
    else
        m_cells.emplace_back(keep(value.toByteArray().toStdString()));
}

std::optional<SqlRows> SqlRows::fromJson(const SqlRow& arrays, std::size_t width) {
    constexpr std::size_t mostCounted = 0xFF'FFFF; // By simdjson.
    SqlRows rows(width);
    simdjson::dom::parser parser;
    for (std::size_t column = 0; column < width; ++column) {
        const std::string_view json = arrays.bytes(static_cast<int>(column));
        simdjson::dom::array values;
        if (parser.parse(json.data(), json.size()).get(values) != simdjson::SUCCESS ||
            (column > 0 && values.size() != rows.size()) || values.size() >= mostCounted)
            return std::nullopt;
        rows.m_cells.resize(values.size() * width);
        std::size_t place = column;
        for (const simdjson::dom::element value : values) {
            if (value.is_int64())
                rows.m_cells[place] = value.get_int64().value_unsafe();
            else if (value.is_string())
                rows.m_cells[place] = rows.keep(value.get_string().value_unsafe());
            else if (!value.is_null())
                return std::nullopt;
            place += width;
        }
    }
    return rows;
}

} // namespace npulens
