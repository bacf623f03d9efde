#pragma once

#include "core/base/text.h"
#include "core/model/kernel_table.h"

#include <QStringList>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>
#include <variant>
#include <vector>

namespace npulens {

/// NULL, a number or UTF-8 text. The text must last as long as the query, since SQLite does not copy it.
using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string_view>;

/// A Text column holds no number, and the others hold no text that reads as one. Indices rely on that.
enum class SqlType : std::uint8_t { Integer, Real, Numeric, Text };
inline const QStringList sqlTypeNames{"INTEGER", "REAL", "NUMERIC", "TEXT"};

struct SqlColumn {
    QString name;
    SqlType type = SqlType::Integer;
    Text meaning;
    /// Called only for the columns that a query reads, so what it derives costs the others nothing.
    std::function<SqlValue(std::size_t row)> at;
};

struct SqlTable {
    std::size_t rows = 0;
    std::vector<SqlColumn> columns;
};

/// NULL for noId, and for a time that was not recorded.
inline SqlValue unlessNegative(std::int64_t number) {
    return number < 0 ? SqlValue() : SqlValue(number);
}

inline SqlValue unlessNan(double number) {
    return std::isnan(number) ? SqlValue() : SqlValue(number);
}

inline SqlValue valueIf(bool isKnown, SqlValue value) {
    return isKnown ? value : SqlValue();
}

inline SqlValue optionalValue(std::optional<std::int64_t> number) {
    return number ? SqlValue(*number) : SqlValue();
}

/// A table with a row for each item, such as a reference into the model.
template <typename Item>
class TableOf {
public:
    explicit TableOf(std::vector<Item> items)
        : m_items(std::make_shared<const std::vector<Item>>(std::move(items))), m_table{m_items->size()} {}

    const std::shared_ptr<const std::vector<Item>>& items() const { return m_items; }

    template <typename Read>
    void add(const QString& name, SqlType type, const Text& meaning, Read read) {
        m_table.columns.push_back(
            {name, type, meaning, [items = m_items, read](std::size_t row) { return SqlValue(read((*items)[row])); }});
    }
    bool has(const QString& name) const { return std::ranges::count(m_table.columns, name, &SqlColumn::name) > 0; }
    SqlTable finish() { return std::move(m_table); }

private:
    std::shared_ptr<const std::vector<Item>> m_items;
    SqlTable m_table;
};

} // namespace npulens
