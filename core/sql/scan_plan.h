#pragma once

#include "core/sql/row_index.h"

struct sqlite3_index_info; // NOLINT(readability-identifier-naming): the library's name
struct sqlite3_value;      // NOLINT(readability-identifier-naming)

namespace npulens {

/// How one loop of a query goes through a table. SQLite builds no index on a virtual table, so without this every join
/// would be quadratic. It still tests each row that it gets, so a plan may give too many.
class ScanPlan {
public:
    /// Takes what it can use of the constraints and the order that SQLite offers, and answers with the cost.
    ScanPlan(const SqlTable& table, sqlite3_index_info& offer);

    bool promisesOrder() const { return !m_order.empty(); }

    struct Lookup {
        RowIndex::Shape shape;
        RowIndex::Search search;
        bool findsNothing = false;
        bool isReversed = false;
    };
    /// For the values of its constraints. The texts in it last as long as those.
    Lookup lookUp(const SqlTable& table, sqlite3_value* const* values) const;

private:
    enum class Use : std::uint8_t { Equal, EqualOrNull, Least, Most, LeastReach };
    struct Constraint {
        int column = 0;
        Use use = Use::Equal;
    };

    std::vector<Constraint> m_constraints;
    std::vector<RowIndex::Key> m_order;
    bool m_isReversed = false;
};

} // namespace npulens
