#pragma once

#include "core/io/read_context.h"
#include "core/io/sql_rows.h"

#include <QTemporaryDir>

#include <functional>
#include <memory>
#include <optional>

class QSqlDatabase;
struct sqlite3;

namespace npulens {

/// For SQLite's C API. The connection is open. Throws Error.
sqlite3* sqliteHandleOf(const QSqlDatabase& connection);

/// A read-only connection, for one thread, that leaves nothing beside the file. Every failure is an Error.
class Database {
public:
    explicit Database(const QString& path, const Progress* progress = nullptr);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    const QString& path() const { return m_path; }
    bool hasTable(const QString& table) const { return m_tables.contains(table, Qt::CaseInsensitive); }
    const QStringList& tables() const { return m_tables; }
    /// Empty if the table is absent.
    QStringList columnsOf(const QString& table) const;

    /// Visits the rows of `table`; none if it is absent. Versions differ, so a column that is absent reads as NULL.
    /// A long table is fetched on all cores; `visit` gets its rows in order, though not on one thread.
    /// `table` and `condition` come from our code, never from a profile. No column holds a double quote.
    void forEachRow(const QString& table, const QStringList& columns, const std::function<void(const SqlRow&)>& visit,
                    const QString& condition = {}) const;

    /// Adds a diagnostic unless `count` is 0.
    void reportBadRows(const QString& table, std::int64_t count, Diagnostics& diagnostics) const;

private:
    class Connection;

    QString openableUri();
    /// Conditions that divide the rows into runs, in order.
    QStringList rowRanges(const QString& table, bool hasKey) const;

    QString m_path;
    const Progress* m_progress;
    std::shared_ptr<QTemporaryDir> m_copy;
    QString m_uri;
    std::unique_ptr<Connection> m_connection;
    QStringList m_tables;
};

/// The STRING_IDS table, interned.
class DatabaseStrings {
public:
    DatabaseStrings(const Database& database, StringPool& pool);

    StringId operator()(const SqlRow& row, int column) const {
        const auto known = m_ids.constFind(row.integer(column).value_or(noId));
        m_dangling += static_cast<int>(known == m_ids.cend() && row.id(column) != noId);
        return known != m_ids.cend() ? *known : StringId::None;
    }
    /// How many of the ids that were asked for the table lacks.
    std::int64_t dangling() const { return m_dangling; }
    const QHash<qint64, StringId>& all() const { return m_ids; }

private:
    QHash<qint64, StringId> m_ids;
    mutable std::int64_t m_dangling = 0;
};

} // namespace npulens
