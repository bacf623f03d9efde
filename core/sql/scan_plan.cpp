#include "core/sql/scan_plan.h"

#include <map>
#include <sqlite3.h>

namespace npulens {
namespace {

/// The constraints that SQLite offers, each under its column.
struct OfferedConstraints {
    std::map<int, int> equal;
    std::map<int, int> lower;
    std::map<int, int> upper;
};

OfferedConstraints usableConstraints(const SqlTable& table, sqlite3_index_info& offer) {
    OfferedConstraints usable;
    for (int index = 0; index < offer.nConstraint; ++index) {
        const int column = offer.aConstraint[index].iColumn;
        const int op = offer.aConstraint[index].op;
        const bool isEqual = op == SQLITE_INDEX_CONSTRAINT_EQ || op == SQLITE_INDEX_CONSTRAINT_IS;
        const bool isLower = op == SQLITE_INDEX_CONSTRAINT_GT || op == SQLITE_INDEX_CONSTRAINT_GE;
        const bool isUpper = op == SQLITE_INDEX_CONSTRAINT_LT || op == SQLITE_INDEX_CONSTRAINT_LE;
        if (offer.aConstraint[index].usable == 0 || column < 0 || !(isEqual || isLower || isUpper) ||
            qstricmp(sqlite3_vtab_collation(&offer, index), "BINARY") != 0)
            continue;
        // SQLite would test the rows again as texts, and so miss '01' or '1' among the numbers of a subquery.
        if (table.columns[column].type == SqlType::Text && sqlite3_vtab_in(&offer, index, -1) != 0)
            continue;
        // A constant bound must not take the place of one that ties the table to another.
        sqlite3_value* constant = nullptr;
        if (isEqual)
            usable.equal.emplace(column, index);
        else if (table.columns[column].type != SqlType::Text &&
                 sqlite3_vtab_rhs_value(&offer, index, &constant) != SQLITE_OK)
            (isLower ? usable.lower : usable.upper).emplace(column, index);
    }
    return usable;
}

/// A guess, so that SQLite prefers a join's selective columns.
double shareOfEqualRows(const SqlTable& table, int column) {
    static const QStringList coarse{"rank", "step", "device", "stream", "stage", "core", "class", "phase", "kind"};
    const QString& name = table.columns[column].name;
    return name.endsWith("_id") || name.endsWith("_ns") ? 1e-4 : coarse.contains(name) ? 0.25 : 0.05;
}

/// Empty where SQLite would convert one side before it compares them, which an index cannot follow.
std::optional<SqlValue> comparableValue(sqlite3_value* value, SqlType type) {
    const int given = sqlite3_value_type(value);
    if (given == SQLITE_NULL)
        return SqlValue();
    if (given == SQLITE_BLOB || (given == SQLITE_TEXT) != (type == SqlType::Text))
        return std::nullopt;
    if (given == SQLITE_INTEGER)
        return SqlValue(std::int64_t{sqlite3_value_int64(value)});
    if (given == SQLITE_FLOAT)
        return SqlValue(sqlite3_value_double(value));
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    if (text == nullptr)
        return std::nullopt;
    return SqlValue(std::string_view(text, sqlite3_value_bytes(value)));
}

} // namespace

ScanPlan::ScanPlan(const SqlTable& table, sqlite3_index_info& offer) {
    const OfferedConstraints usable = usableConstraints(table, offer);
    double share = 1;
    const auto take = [&](const std::pair<const int, int>& constraint, Use use, double passes) {
        m_constraints.push_back({constraint.first, use});
        offer.aConstraintUsage[constraint.second].argvIndex = static_cast<int>(m_constraints.size());
        share *= passes;
    };
    for (const auto& equal : usable.equal)
        take(equal, offer.aConstraint[equal.second].op == SQLITE_INDEX_CONSTRAINT_IS ? Use::EqualOrNull : Use::Equal,
             shareOfEqualRows(table, equal.first));

    const auto between =
        std::ranges::find_if(usable.upper, [&usable](const auto& upper) { return usable.lower.contains(upper.first); });
    if (between != usable.upper.end()) {
        take(*between, Use::Most, 0.5);
        take(*usable.lower.find(between->first), Use::Least, 0.002);
    } else if (!usable.upper.empty()) {
        take(*usable.upper.begin(), Use::Most, 0.5);
        if (!usable.lower.empty())
            take(*usable.lower.begin(), Use::LeastReach, 0.004);
    } else if (!usable.lower.empty()) {
        take(*usable.lower.begin(), Use::Least, 0.5);
    }

    const auto order = std::span(offer.aOrderBy, offer.nOrderBy);
    const auto bounded = std::ranges::find_if(
        m_constraints, [](const Constraint& each) { return each.use == Use::Least || each.use == Use::Most; });
    if (bounded == m_constraints.end()) {
        // This serves GROUP BY too, for which SQLite would copy and sort every row.
        if (std::ranges::all_of(order, [](const auto& term) { return term.iColumn >= 0; }))
            for (const auto& term : order)
                m_order.push_back({term.iColumn, term.desc != 0});
    } else if (order.size() == 1 && order[0].iColumn == bounded->column) {
        // As in a subquery for the kernel before or after another.
        m_order.push_back({bounded->column});
        m_isReversed = order[0].desc != 0;
    }
    offer.orderByConsumed = m_order.empty() ? 0 : 1;
    const auto all = static_cast<double>(table.rows) + 1;
    offer.estimatedRows = std::llround(std::max(1.0, all * share));
    offer.estimatedCost = all * share + std::log2(all) + 1;
}

ScanPlan::Lookup ScanPlan::lookUp(const SqlTable& table, sqlite3_value* const* values) const {
    Lookup lookup{.shape = {.order = m_order}, .isReversed = m_isReversed};
    for (std::size_t index = 0; index < m_constraints.size(); ++index) {
        const auto [column, use] = m_constraints[index];
        const std::optional<SqlValue> value = comparableValue(values[index], table.columns[column].type);
        if (!value)
            continue;
        lookup.findsNothing = lookup.findsNothing || (value->index() == 0 && use != Use::EqualOrNull);
        if (use == Use::Equal || use == Use::EqualOrNull) {
            lookup.shape.equal.push_back(column);
            lookup.search.equal.push_back(*value);
        } else if (use == Use::LeastReach) {
            lookup.shape.reach = column;
            lookup.search.leastReach = value;
        } else {
            lookup.shape.order = {{column}};
            (use == Use::Least ? lookup.search.least : lookup.search.most) = value;
        }
    }
    return lookup;
}

} // namespace npulens
