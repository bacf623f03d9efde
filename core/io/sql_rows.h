#pragma once

#include "core/model/kernel_table.h"

#include <QVariant>

#include <memory>
#include <memory_resource>
#include <optional>
#include <variant>

namespace npulens {

using SqlCell = std::variant<std::monostate, std::int64_t, double, std::string_view>;

/// The cells of a row of a query.
class SqlRow {
public:
    explicit SqlRow(const SqlCell* cells) : m_cells(cells) {}

    /// Also parses text, because some tables store their times as text.
    Q_ALWAYS_INLINE std::optional<std::int64_t> integer(int column) const {
        if (const auto* number = std::get_if<std::int64_t>(&m_cells[column]))
            return *number;
        std::int64_t converted = 0;
        return m_cells[column].index() != 0 && convert(m_cells[column], converted) ? std::optional(converted)
                                                                                   : std::nullopt;
    }
    Q_ALWAYS_INLINE std::int64_t id(int column) const { return idOrNone(integer(column)); }
    std::optional<double> real(int column) const;
    QString text(int column) const;
    /// Empty unless the cell is a text or a blob.
    std::string_view bytes(int column) const {
        const auto* text = std::get_if<std::string_view>(&m_cells[column]);
        return text != nullptr ? *text : std::string_view();
    }

private:
    static bool convert(const SqlCell& cell, std::int64_t& number);

    const SqlCell* m_cells;
};

/// A copy of some rows, which stays valid without their connection.
class SqlRows {
public:
    explicit SqlRows(std::size_t width) : m_width(width) {}

    void reserve(std::size_t rows) { m_cells.reserve(rows * m_width); }
    /// The next cell. It is made in its place, since copying a variant that was just written stalls the processor.
    template <typename Value>
    Q_ALWAYS_INLINE void append(Value value) {
        m_cells.emplace_back(std::in_place_type<Value>, value);
    }
    /// The text is copied.
    void appendText(std::string_view text) { append(keep(text)); }
    std::size_t size() const { return m_cells.size() / m_width; }
    SqlRow operator[](std::size_t row) const { return SqlRow(&m_cells[row * m_width]); }

private:
    std::string_view keep(std::string_view text);

    std::size_t m_width;
    std::vector<SqlCell> m_cells;
    std::shared_ptr<std::pmr::monotonic_buffer_resource> m_texts =
        std::make_shared<std::pmr::monotonic_buffer_resource>();
};

} // namespace npulens
