#pragma once

#include "core/base/text.h"

#include <QStringList>

#include <functional>
#include <variant>

namespace npulens {

/// Missing is std::monostate, never zero.
using Cell = std::variant<std::monostate, std::int64_t, double, QString, QStringList, Text>;
using Row = std::vector<Cell>;

/// The rows of a table. A short table stores its rows. A long table computes each row when it is read, so it is never
/// in memory as a whole.
class TableRows {
public:
    class Iterator {
    public:
        Iterator(const TableRows& rows, std::size_t index) : m_rows(&rows), m_index(index) {}
        Row operator*() const { return (*m_rows)[m_index]; }
        Iterator& operator++() {
            ++m_index;
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        const TableRows* m_rows;
        std::size_t m_index;
    };

    TableRows() = default;
    TableRows(std::vector<Row> rows) : m_stored(std::move(rows)) {}
    /// `make` may be called on any thread, and more than once for a row.
    TableRows(std::size_t count, std::function<Row(std::size_t)> make) : m_count(count), m_make(std::move(make)) {}

    std::size_t size() const { return m_make ? m_count : m_stored.size(); }
    bool empty() const { return size() == 0; }
    Row operator[](std::size_t index) const { return m_make ? m_make(index) : m_stored[index]; }
    Cell at(std::size_t row, std::size_t column) const { return m_make ? m_make(row)[column] : m_stored[row][column]; }
    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, size()}; }

    /// The rows, for changing them. If they are lazy, this first computes them all.
    std::vector<Row>& stored() {
        for (std::size_t index = 0; m_make && index < m_count; ++index)
            m_stored.push_back(m_make(index));
        m_make = nullptr;
        return m_stored;
    }
    void push_back(Row row) { stored().push_back(std::move(row)); } // NOLINT(readability-identifier-naming): as in std

private:
    std::vector<Row> m_stored;
    std::size_t m_count = 0;
    std::function<Row(std::size_t)> m_make;
};

} // namespace npulens
