#include "core/sql/sql_connection.h"
#include "core/io/database.h"

#include <QSqlError>
#include <QUuid>

#include <array>
#include <sqlite3.h>

namespace npulens {
namespace {

Error withoutSql(const Text& cause) {
    return {"no-sql", QString(), cause, Text::tr("Install a Qt SQLite driver that is built on the system's SQLite.")};
}

} // namespace

SqlConnection::SqlConnection(MemoryBudget& budget, const Progress& progress)
    : m_budget(budget), m_progress(progress), m_name{"npulens-query-" + QUuid::createUuid().toString()},
      m_database(QSqlDatabase::addDatabase("QSQLITE", m_name.text)) {
    open();
    confine();
}

void SqlConnection::open() {
    const std::int64_t usedBefore = m_budget.used();
    m_database.setDatabaseName(":memory:");
    if (!m_database.open())
        throw withoutSql(Text::tr("SQLite cannot be opened (%1).").arg(m_database.lastError().text().trimmed()));
    m_handle = sqliteHandleOf(m_database);
    // The budget counts only if its allocator was in place before SQLite's first use.
    if (m_budget.used() == usedBefore)
        throw withoutSql(Text::tr("Queries cannot run, because Qt does not use the SQLite %1 that this program uses.")
                             .arg(QString(sqlite3_libversion())));
}

void SqlConnection::confine() {
    const auto require = [this](int status) {
        if (status != SQLITE_OK)
            throw withoutSql(Text::tr("SQLite cannot be opened (%1).").arg(QString(sqlite3_errmsg(m_handle))));
    };
    // A long sort would otherwise go to a temporary file, or to threads that the budget does not see.
    require(sqlite3_exec(m_handle, "PRAGMA temp_store = MEMORY; PRAGMA query_only = ON", nullptr, nullptr, nullptr));
    sqlite3_limit(m_handle, SQLITE_LIMIT_WORKER_THREADS, 0);
    // VACUUM INTO attaches its file too.
    sqlite3_limit(m_handle, SQLITE_LIMIT_ATTACHED, 0);
    require(sqlite3_db_config(m_handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr));
    require(sqlite3_db_config(m_handle, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, nullptr));
    // A misspelt column in double quotes would pass for a text, and sum to 0.
    require(sqlite3_db_config(m_handle, SQLITE_DBCONFIG_DQS_DML, 0, nullptr));
    std::array<const char*, 3> keptModules{"json_each", "json_tree", nullptr};
    require(sqlite3_drop_modules(m_handle, keptModules.data()));
    require(sqlite3_set_authorizer(
        m_handle,
        [](void* self, int action, const char* first, const char* second, const char*, const char*) {
            auto& connection = *static_cast<SqlConnection*>(self);
            bool isAllowed = false;
            connection.attempt([&] { isAllowed = connection.allows(action, first, second); });
            connection.m_hasRefused = connection.m_hasRefused || !isAllowed;
            return isAllowed ? SQLITE_OK : SQLITE_DENY;
        },
        this));
    constexpr int instructionsBetweenLooks = 2000;
    sqlite3_progress_handler(
        m_handle, instructionsBetweenLooks,
        [](void* self) {
            auto& connection = *static_cast<SqlConnection*>(self);
            return connection.attempt([&] { connection.m_progress.throwIfCancelled(); }) ? 0 : 1;
        },
        this);
}

bool SqlConnection::allows(int action, const char* first, const char* second) {
    switch (action) {
    case SQLITE_READ:
        m_read.emplace(QString::fromUtf8(first), QString::fromUtf8(second));
        return true;
    case SQLITE_SELECT:
    case SQLITE_RECURSIVE:
        return true;
    case SQLITE_FUNCTION:
        return qstricmp(second, "load_extension") != 0 && qstricmp(second, "fts3_tokenizer") != 0;
    case SQLITE_UPDATE:
        // SQLite asks this of itself when a virtual table is declared, and lets no statement do it.
        return qstrcmp(first, "sqlite_master") == 0;
    default:
        return false;
    }
}

void SqlConnection::rethrowFailure() const {
    if (m_failure)
        std::rethrow_exception(m_failure);
}

} // namespace npulens
