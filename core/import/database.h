#pragma once

#include "core/import/read_context.h"
#include "core/model/kernel_table.h"

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QTemporaryDir>

#include <functional>
#include <memory>
#include <optional>

namespace npulens {

/// The cells of the current row of a query.
class SqlRow {
public:
    explicit SqlRow(const QSqlQuery& query) : m_query(query) {}

    /// Also from text, as some tables store their times.
    std::optional<std::int64_t> integer(int column) const;
    std::int64_t id(int column) const { return idOrNone(integer(column)); }
    std::optional<double> real(int column) const;
    QString text(int column) const { return m_query.value(column).toString(); }

private:
    const QSqlQuery& m_query;
};

/// A read-only connection, for one thread, that leaves nothing beside the file. Every failure is an Error.
class Database {
public:
    explicit Database(const QString& path, const LoadProgress* progress = nullptr);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    const QString& path() const { return m_path; }
    bool hasTable(const QString& table) const { return m_tables.contains(table, Qt::CaseInsensitive); }

    /// Visits the rows of `table`; none if it is absent. Versions differ, so a column that is absent reads as NULL.
    /// Names and `condition` come from our code, never from a profile.
    void forEachRow(const QString& table, const QStringList& columns, const std::function<void(const SqlRow&)>& visit,
                    const QString& condition = {}) const;

    /// Adds a diagnostic unless `count` is 0.
    void reportBadRows(const QString& table, std::int64_t count, Diagnostics& diagnostics) const;

private:
    QString openableUri();
    void run(const QString& sql, const std::function<void(const SqlRow&)>& visit) const;
    [[noreturn]] void fail(const QString& reason) const;

    /// Removes the connection after the last handle to it is gone.
    struct Registration {
        QString name;
        ~Registration() { QSqlDatabase::removeDatabase(name); }
    };

    QString m_path;
    const LoadProgress* m_progress;
    std::unique_ptr<QTemporaryDir> m_copy;
    Registration m_registration;
    QSqlDatabase m_connection;
    QStringList m_tables;
};

/// The STRING_IDS table, interned.
class DatabaseStrings {
public:
    DatabaseStrings(const Database& database, StringPool& pool);

    StringId operator()(const SqlRow& row, int column) const { return m_ids.value(row.integer(column).value_or(noId)); }
    const QHash<qint64, StringId>& all() const { return m_ids; }

private:
    QHash<qint64, StringId> m_ids;
};

} // namespace npulens
