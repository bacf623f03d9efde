#include "core/sql/virtual_table.h"

#include "core/sql/scan_plan.h"

#include <list>
#include <sqlite3.h>

namespace npulens {
namespace {

struct TableOffer {
    SqlConnection& connection;
    std::function<const SqlTable&()> open;
};

struct TableCursor : sqlite3_vtab_cursor {
    const std::uint32_t* order = nullptr; ///< Null for the table's own.
    std::size_t place = 0;
    std::size_t end = 0;
    bool isReversed = false;

    std::size_t row() const { return order != nullptr ? order[isReversed ? end - 1 - place : place] : place; }
};

class VirtualTable : public sqlite3_vtab {
public:
    VirtualTable(SqlConnection& connection, const SqlTable& table)
        : sqlite3_vtab{}, m_connection(connection), m_table(table) {}

    static VirtualTable& of(sqlite3_vtab* table) { return *static_cast<VirtualTable*>(table); }

    template <typename Work>
    int attempt(const Work& work) {
        return m_connection.attempt(work) ? SQLITE_OK : SQLITE_ERROR;
    }

    void plan(sqlite3_index_info& offer) {
        offer.idxNum = static_cast<int>(m_plans.size());
        m_plans.push_back({ScanPlan(m_table, offer)});
    }

    void begin(TableCursor& cursor, int planNumber, sqlite3_value* const* values) {
        auto& [plan, hasRun] = m_plans[planNumber];
        const ScanPlan::Lookup lookup = plan.lookUp(m_table, values);
        cursor.order = nullptr;
        cursor.place = 0;
        cursor.end = lookup.findsNothing ? 0 : m_table.rows;
        // An index pays only in a loop that runs again, and a plain WHERE should keep the table's order.
        const bool isWorthAnIndex = std::exchange(hasRun, true) || plan.promisesOrder();
        if (cursor.end == 0 || !isWorthAnIndex || lookup.shape == RowIndex::Shape())
            return;
        const std::span<const std::uint32_t> rows = indexOf(lookup.shape).find(lookup.search);
        cursor.order = rows.data();
        cursor.end = rows.size();
        cursor.isReversed = lookup.isReversed;
    }

    void answer(sqlite3_context* context, std::size_t row, int column) const {
        const SqlValue value = m_table.columns[column].at(row);
        if (const auto* whole = std::get_if<std::int64_t>(&value))
            sqlite3_result_int64(context, *whole);
        else if (const auto* real = std::get_if<double>(&value))
            sqlite3_result_double(context, *real);
        else if (const auto* text = std::get_if<std::string_view>(&value))
            sqlite3_result_text(context, text->empty() ? "" : text->data(), static_cast<int>(text->size()),
                                SQLITE_STATIC);
        else
            sqlite3_result_null(context);
    }

private:
    struct KnownPlan {
        ScanPlan plan;
        bool hasRun = false;
    };

    const RowIndex& indexOf(const RowIndex::Shape& shape) {
        if (const auto known = std::ranges::find(m_indices, shape, &RowIndex::shape); known != m_indices.end())
            return *known;
        const RowIndex& made = m_indices.emplace_back(m_table, shape, m_connection.progress());
        m_connection.budget().require(made.bytes());
        return made;
    }

    SqlConnection& m_connection;
    const SqlTable& m_table;
    std::vector<KnownPlan> m_plans;
    std::list<RowIndex> m_indices; ///< Cursors point into them.
};

QByteArray declarationOf(const SqlTable& table) {
    QStringList columns;
    for (const SqlColumn& column : table.columns)
        columns << '"' + QString(column.name).replace('"', "\"\"") + "\" " +
                       sqlTypeNames[static_cast<int>(column.type)];
    return "CREATE TABLE x(" + columns.join(',').toUtf8() + ')';
}

int connectTable(sqlite3* handle, void* offered, int /*count*/, const char* const* /*words*/, sqlite3_vtab** made,
                 char** /*error*/) {
    const TableOffer& offer = *static_cast<const TableOffer*>(offered);
    int status = SQLITE_ERROR;
    offer.connection.attempt([&] {
        const SqlTable& table = [&offer]() -> const SqlTable& {
            const MemoryBudget::Pause pause;
            return offer.open();
        }();
        auto connected = std::make_unique<VirtualTable>(offer.connection, table);
        status = sqlite3_declare_vtab(handle, declarationOf(table).constData());
        if (status == SQLITE_OK)
            *made = connected.release();
    });
    return status;
}

TableCursor& cursorOf(sqlite3_vtab_cursor* cursor) {
    return *static_cast<TableCursor*>(cursor);
}

/// Without xCreate the module is a table of its own name, and without xUpdate that cannot be changed.
sqlite3_module tableModule() {
    sqlite3_module methods{};
    methods.xConnect = connectTable;
    methods.xDisconnect = [](sqlite3_vtab* table) {
        delete &VirtualTable::of(table);
        return SQLITE_OK;
    };
    methods.xBestIndex = [](sqlite3_vtab* table, sqlite3_index_info* offer) {
        return VirtualTable::of(table).attempt([=] { VirtualTable::of(table).plan(*offer); });
    };
    methods.xOpen = [](sqlite3_vtab* table, sqlite3_vtab_cursor** made) {
        return VirtualTable::of(table).attempt([made] { *made = new TableCursor{}; });
    };
    methods.xClose = [](sqlite3_vtab_cursor* cursor) {
        delete &cursorOf(cursor);
        return SQLITE_OK;
    };
    methods.xFilter = [](sqlite3_vtab_cursor* cursor, int plan, const char*, int, sqlite3_value** values) {
        VirtualTable& table = VirtualTable::of(cursor->pVtab);
        return table.attempt([&] { table.begin(cursorOf(cursor), plan, values); });
    };
    methods.xNext = [](sqlite3_vtab_cursor* cursor) {
        ++cursorOf(cursor).place;
        return SQLITE_OK;
    };
    methods.xEof = [](sqlite3_vtab_cursor* cursor) { return cursorOf(cursor).place < cursorOf(cursor).end ? 0 : 1; };
    methods.xColumn = [](sqlite3_vtab_cursor* cursor, sqlite3_context* context, int column) {
        VirtualTable& table = VirtualTable::of(cursor->pVtab);
        const TableCursor& at = cursorOf(cursor);
        // For a group without rows, SQLite may ask past the end.
        return at.place < at.end ? table.attempt([&] { table.answer(context, at.row(), column); }) : SQLITE_OK;
    };
    methods.xRowid = [](sqlite3_vtab_cursor* cursor, sqlite3_int64* rowid) {
        const TableCursor& at = cursorOf(cursor);
        *rowid = at.place < at.end ? static_cast<sqlite3_int64>(at.row()) : 0;
        return SQLITE_OK;
    };
    return methods;
}

} // namespace

void addVirtualTable(SqlConnection& connection, const QString& name, std::function<const SqlTable&()> open) {
    static const sqlite3_module methods = tableModule();
    if (sqlite3_create_module_v2(connection.handle(), name.toUtf8().constData(), &methods,
                                 new TableOffer{connection, std::move(open)},
                                 [](void* offer) { delete static_cast<TableOffer*>(offer); }) != SQLITE_OK)
        throw connection.budget().exhaustion();
}

} // namespace npulens
