#pragma once

#include "core/result/table.h"

#include <map>
#include <set>

namespace npulens {

/// Nested data for programs, which becomes JSON once the language is known. A table is a list of records.
class Value {
public:
    using List = std::vector<Value>;
    using Record = std::map<QString, Value>;
    using Content = std::variant<Cell, bool, std::shared_ptr<const Table>, std::shared_ptr<const List>,
                                 std::shared_ptr<const Record>>;

    Value() = default;
    Value(Cell cell) : m_content(std::move(cell)) {}
    Value(std::int64_t number) : m_content(Cell(number)) {}
    Value(const QString& text) : m_content(Cell(text)) {}
    Value(const char* text) : Value(QString(text)) {}
    Value(const Text& text) : m_content(Cell(text)) {}
    Value(const QStringList& texts) : m_content(Cell(texts)) {}
    template <std::same_as<bool> Flag>
    Value(Flag flag) : m_content(std::in_place_type<bool>, flag) {}
    Value(Table table) : m_content(std::make_shared<const Table>(std::move(table))) {}
    Value(List list) : m_content(std::make_shared<const List>(std::move(list))) {}
    Value(Record record) : m_content(std::make_shared<const Record>(std::move(record))) {}
    Value(const std::set<std::int64_t>& numbers) : Value(List(numbers.begin(), numbers.end())) {}

    const Content& content() const { return m_content; }

    /// One row of a table, for a caller that adds to it.
    static Record recordOf(const Table& table, std::size_t row) {
        Record record;
        const std::vector<Cell> cells = table.rows[row];
        for (const std::size_t index : table.columnsFor(Column::Audience::Programs))
            record[table.columns[index].key] = cells[index];
        return record;
    }

private:
    Content m_content;
};

} // namespace npulens
