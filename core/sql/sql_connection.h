#pragma once

#include "core/base/progress.h"
#include "core/sql/memory_budget.h"

#include <QSqlDatabase>

#include <exception>
#include <set>

struct sqlite3; // NOLINT(readability-identifier-naming): the library's name

namespace npulens {

/// An empty database in memory, for one query on one thread. It can do nothing but select, and touches no file.
class SqlConnection {
public:
    /// Throws Error if Qt's SQLite is not the one that this program is linked with.
    SqlConnection(MemoryBudget& budget, const Progress& progress);
    Q_DISABLE_COPY_MOVE(SqlConnection)

    sqlite3* handle() const { return m_handle; }
    MemoryBudget& budget() const { return m_budget; }
    const Progress& progress() const { return m_progress; }
    /// Whether a statement asked for more than selecting.
    bool hasRefused() const { return m_hasRefused; }
    /// Whether a statement that was prepared reads that column.
    bool reads(const QString& table, const QString& column) const { return m_read.contains({table, column}); }

    /// For a call from SQLite, through which no exception may pass. False if `work` threw.
    template <typename Work>
    bool attempt(const Work& work) noexcept {
        try {
            work();
            return true;
        } catch (...) {
            if (!m_failure)
                m_failure = std::current_exception();
            return false;
        }
    }
    /// Throws the first exception that attempt() caught, if any.
    void rethrowFailure() const;

private:
    /// Removes the connection after the last handle to it is gone.
    struct Name {
        QString text;
        ~Name() { QSqlDatabase::removeDatabase(text); }
    };

    void open();
    void confine();
    bool allows(int action, const char* first, const char* second);

    MemoryBudget& m_budget;
    const Progress& m_progress;
    bool m_hasRefused = false;
    std::set<std::pair<QString, QString>> m_read;
    std::exception_ptr m_failure;
    sqlite3* m_handle = nullptr;
    Name m_name;
    QSqlDatabase m_database;
};

} // namespace npulens
