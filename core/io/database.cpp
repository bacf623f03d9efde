#include "core/io/database.h"

#include "core/base/parallel.h"
#include "core/io/files.h"
#include "core/io/temporary.h"

#include <QFileInfo>
#include <QScopedValueRollback>
#include <QSqlDatabase>
#include <QSqlDriver>
#include <QSqlError>
#include <QUrl>

#include <sqlite3.h>

namespace npulens {

namespace {

/// Their cells should still be in the processor's cache when they are visited.
constexpr quint64 rowsAtOnce = 2048;

[[noreturn]] void fail(const QString& path, const Text& cause) {
    throw Error("unreadable-file", path, Text::tr("The database cannot be read (%1).").arg(cause),
                Text::tr("Copy it from the server again, or export the capture again."));
}

Q_ALWAYS_INLINE void appendValue(sqlite3_value* value, SqlRows& rows) {
    switch (const int type = sqlite3_value_type(value)) {
    case SQLITE_INTEGER:
        return rows.append(std::int64_t{sqlite3_value_int64(value)});
    case SQLITE_FLOAT:
        return rows.append(sqlite3_value_double(value));
    case SQLITE_NULL:
        return rows.append(std::monostate());
    default:
        const void* bytes = type == SQLITE_TEXT ? sqlite3_value_text(value) : sqlite3_value_blob(value);
        rows.appendText(std::string_view(static_cast<const char*>(bytes), sqlite3_value_bytes(value)));
    }
}

/// An SQL aggregate that appends its arguments to the rows that its user data leads to.
void collectRow(sqlite3_context* context, int count, sqlite3_value** values) noexcept {
    try {
        SqlRows& rows = **static_cast<SqlRows**>(sqlite3_user_data(context));
        for (sqlite3_value* value : std::span(values, count))
            appendValue(value, rows);
    } catch (const std::bad_alloc&) {
        sqlite3_result_error_nomem(context);
    }
}

} // namespace

sqlite3* sqliteHandleOf(const QSqlDatabase& connection) {
    // Qt may bring a copy of SQLite, whose connections our calls would corrupt. Ours would then hold no memory.
    if (sqlite3_memory_used() == 0)
        throw Error(
            "no-sql", {},
            Text::tr("Qt does not use the SQLite %1 that this program uses.").arg(QString(sqlite3_libversion())),
            Text::tr("Install a Qt SQLite driver that is built on the system's SQLite."));
    return *static_cast<sqlite3* const*>(connection.driver()->handle().constData());
}

class Database::Connection {
public:
    explicit Connection(const Database& owner) : m_owner(owner) {
        static std::atomic<int> connections = 0;
        m_registration.name = "npulens-" + QString::number(++connections);
        m_handle = QSqlDatabase::addDatabase("QSQLITE", m_registration.name);
        m_handle.setDatabaseName(owner.m_uri);
        m_handle.setConnectOptions(owner.m_copy ? "QSQLITE_OPEN_URI" : "QSQLITE_OPEN_URI;QSQLITE_OPEN_READONLY");
        if (!m_handle.open())
            fail(owner.m_path, systemCause(m_handle.lastError().databaseText()));
        m_sqlite = sqliteHandleOf(m_handle);
        sqlite3_create_function(m_sqlite, "collect_row", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, &m_collected, nullptr,
                                collectRow, [](sqlite3_context*) {});
    }

    /// By the C API, since Qt's cost for each cell is three times SQLite's.
    SqlRows fetch(const QString& sql, int width) const {
        SqlRows rows(width);
        run(sql, [&](sqlite3_stmt* statement) {
            for (int column = 0; column < width; ++column)
                appendValue(sqlite3_column_value(statement, column), rows);
        });
        return rows;
    }

    /// `source` begins with FROM. SQLite passes rows to an aggregate in two thirds of the time in which it returns
    /// them.
    SqlRows fetchColumns(const QStringList& columns, const QString& source, std::size_t expectedRows) {
        const auto width = static_cast<int>(columns.size());
        if (width > sqlite3_limit(m_sqlite, SQLITE_LIMIT_FUNCTION_ARG, -1))
            return fetch("SELECT " + columns.join(',') + source, width);
        SqlRows rows(width);
        rows.reserve(expectedRows);
        const QScopedValueRollback collecting(m_collected, &rows);
        run("SELECT collect_row(" + columns.join(',') + ')' + source, [](sqlite3_stmt*) {});
        return rows;
    }

private:
    void run(const QString& sql, const std::function<void(sqlite3_stmt*)>& takeRow) const {
        if (m_owner.m_progress != nullptr)
            m_owner.m_progress->throwIfCancelled();
        sqlite3_stmt* prepared = nullptr;
        int status = sqlite3_prepare_v2(m_sqlite, sql.toUtf8().constData(), -1, &prepared, nullptr);
        const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
        for (status = status == SQLITE_OK ? sqlite3_step(prepared) : status; status == SQLITE_ROW;
             status = sqlite3_step(prepared))
            takeRow(prepared);
        // A damaged page ends the rows early, which must not pass for the end of the table.
        if (status != SQLITE_DONE)
            fail(m_owner.m_path, systemCause(QString::fromUtf8(sqlite3_errmsg(m_sqlite))));
    }

    /// Removes the connection after the last handle to it is gone.
    struct Registration {
        QString name;
        ~Registration() { QSqlDatabase::removeDatabase(name); }
    };

    const Database& m_owner;
    Registration m_registration;
    QSqlDatabase m_handle;
    sqlite3* m_sqlite = nullptr;
    SqlRows* m_collected = nullptr;
};

Database::Database(const QString& path, const Progress* progress) : m_path(path), m_progress(progress) {
    QFile file(path);
    openForReading(file);
    if (!file.peek(16).startsWith("SQLite format 3"))
        fail(path, file.size() == 0 ? Text::tr("the file is empty") : Text::tr("it is not an SQLite file"));
    m_uri = openableUri();
    m_connection = std::make_unique<Connection>(*this);
    const SqlRows names = m_connection->fetch("SELECT name FROM sqlite_master WHERE type = 'table'", 1);
    for (std::size_t row = 0; row < names.size(); ++row)
        m_tables << names[row].text(0);
}

Database::~Database() = default;

QString Database::openableUri() {
    const auto uri = [](const QString& path) { return QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded); };
    const QString source = QFileInfo(m_path).canonicalFilePath();
    // A read-only connection still creates -wal and -shm files; an immutable one does not, but ignores pending rows.
    if (QFileInfo(source + "-wal").size() == 0 && QFileInfo(source + "-journal").size() == 0)
        return uri(source) + "?immutable=1";

    m_copy = makeTemporaryFolder();
    if (!m_copy->isValid())
        throw unwritableTemporary(systemCause(m_copy->errorString()), m_path);
    const QString copy = m_copy->filePath("profile.db");
    for (const char* suffix : {"", "-wal", "-journal"}) {
        try {
            if (QFile::exists(source + suffix))
                copyFile(source + suffix, copy + suffix);
        } catch (const Error& error) {
            const Text situation =
                Text::tr("The database has pending changes, and no temporary copy could be made to read them.");
            throw Error("unreadable-file", m_path,
                        Text::sentences(
                            {situation, Text::tr("%1: %2").arg(error.diagnostic().file).arg(error.diagnostic().cause)}),
                        Text::tr("Free some space there, or set TMPDIR to another folder."));
        }
    }
    return uri(copy);
}

QStringList Database::rowRanges(const QString& table, bool hasKey) const {
    const auto numberOf = [&](const char* what) {
        return m_connection->fetch(QString("SELECT %1 FROM %2").arg(what, table), 1)[0].integer(0).value_or(0);
    };
    // Such a table has a key, and may have no rowid.
    if (hasKey && m_connection->fetch("SELECT 1 FROM sqlite_master WHERE sql LIKE '%WITHOUT%ROWID%'", 1).size() > 0)
        return {"1"};
    const qint64 first = numberOf("min(rowid)");
    const quint64 span = static_cast<quint64>(numberOf("max(rowid)")) - static_cast<quint64>(first);
    // A key leaves gaps between the rowids, and counting reads every page.
    const quint64 rows = span < rowsAtOnce ? span
                         : hasKey          ? numberOf("count(*)")
                                           : std::min<quint64>(span, QFileInfo(m_path).size() / 4);
    const quint64 count = rows / rowsAtOnce + 1;
    const auto startOf = [&](quint64 range) {
        return QString::number(static_cast<qint64>(first + span / count * range));
    };
    QStringList ranges;
    // The first and the last are open, so that no row depends on those two numbers.
    for (quint64 range = 0; range < count; ++range)
        ranges << (range > 0 ? "rowid >= " + startOf(range) : "1") +
                      (range + 1 < count ? " AND rowid < " + startOf(range + 1) : "");
    return ranges;
}

QStringList Database::columnsOf(const QString& table) const {
    const SqlRows described = m_connection->fetch("SELECT name FROM pragma_table_info('" + table + "')", 1);
    QStringList columns;
    for (std::size_t row = 0; row < described.size(); ++row)
        columns << described[row].text(0);
    return columns;
}

void Database::forEachRow(const QString& table, const QStringList& columns,
                          const std::function<void(const SqlRow&)>& visit, const QString& condition) const {
    if (!hasTable(table))
        return;
    const SqlRows described = m_connection->fetch("SELECT name, pk FROM pragma_table_info('" + table + "')", 2);
    QStringList present;
    bool hasKey = false;
    for (std::size_t row = 0; row < described.size(); ++row) {
        present << described[row].text(0);
        hasKey = hasKey || described[row].integer(1) > 0;
    }
    QStringList selected;
    for (const QString& column : columns)
        selected << (present.contains(column, Qt::CaseInsensitive) ? '"' + column + '"' : "NULL");
    // An index would give the rows in another order.
    const QString source = " FROM " + table + " NOT INDEXED WHERE " + (condition.isEmpty() ? "" : condition + " AND ");
    const QStringList ranges = rowRanges(table, hasKey);

    std::vector<std::unique_ptr<Connection>> connections(workerCount());
    const auto fetch = [&](std::size_t range, std::size_t worker) {
        if (worker > 0 && !connections[worker])
            connections[worker] = std::make_unique<Connection>(*this);
        Connection& connection = worker > 0 ? *connections[worker] : *m_connection;
        const QString part = source + ranges[static_cast<qsizetype>(range)];
        return [&visit, rows = connection.fetchColumns(selected, part, ranges.size() > 1 ? rowsAtOnce : 0)] {
            for (std::size_t row = 0; row < rows.size(); ++row)
                visit(rows[row]);
        };
    };
    // Qt wants a connection closed by the thread that opened it.
    parallelInOrder(ranges.size(), fetch, [&connections](std::size_t worker) { connections[worker].reset(); });
}

void Database::reportBadRows(const QString& table, std::int64_t count, Diagnostics& diagnostics) const {
    if (count > 0)
        diagnostics.push_back(
            {"bad-rows", Diagnostic::Level::Loss, m_path,
             Text::tr("Rows of %1 skipped because their times are missing or invalid: %2.").arg(table).arg(count),
             Text::tr("Copy it from the server again, or export the capture again."), 0, -1, count});
}

DatabaseStrings::DatabaseStrings(const Database& database, StringPool& pool) {
    database.forEachRow("STRING_IDS", {"id", "value"}, [&](const SqlRow& row) {
        if (const auto id = row.integer(0))
            m_ids[*id] = pool.intern(row.text(1).toStdString());
    });
}

} // namespace npulens
