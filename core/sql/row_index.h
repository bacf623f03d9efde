#pragma once

#include "core/base/progress.h"
#include "core/sql/sql_table.h"

#include <span>

namespace npulens {

/// As SQLite orders them: NULL, then numbers, then texts by their bytes. Negative if `one` comes first.
int compareSqlValues(const SqlValue& one, const SqlValue& other);

/// The numbers of a table's rows, in an order in which some can be found without reading the rest.
class RowIndex {
public:
    struct Key {
        int column = 0;
        bool isDescending = false;

        auto operator<=>(const Key&) const = default;
    };
    struct Shape {
        std::vector<int> equal; ///< The columns whose values a search names.
        std::vector<Key> order; ///< Among rows that are equal in those. A search can bound the first, if it ascends.
        /// A column with a lower bound besides, or -1. With starts in order and ends here, it finds what overlaps.
        int reach = -1;

        bool operator==(const Shape&) const = default;
    };
    /// All bounds are inclusive.
    struct Search {
        std::vector<SqlValue> equal;
        std::optional<SqlValue> least;
        std::optional<SqlValue> most;
        std::optional<SqlValue> leastReach;
    };

    /// The table must outlive it. Throws Cancelled.
    RowIndex(const SqlTable& table, Shape shape, const Progress& progress);

    const Shape& shape() const { return m_shape; }
    std::size_t bytes() const { return (m_rows.size() + m_furthest.size()) * sizeof(std::uint32_t); }
    /// Every row that matches, and some that miss a bound.
    std::span<const std::uint32_t> find(const Search& search) const;

private:
    SqlValue at(std::uint32_t row, int column) const { return m_table.columns[column].at(row); }
    bool isInOrder(const std::vector<Key>& keys) const;
    /// Keeps the order of rows that are equal in it.
    void sortBy(Key key, const Progress& progress);
    void findFurthest();

    const SqlTable& m_table;
    Shape m_shape;
    std::vector<std::uint32_t> m_rows;
    /// For each of those, the row of the greatest reach so far among its equals.
    std::vector<std::uint32_t> m_furthest;
};

} // namespace npulens
