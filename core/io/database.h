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

/// The handle of an open connection, for use with SQLite's C API. Throws Error.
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

    /// Visits the rows of `table`, if it exists. Profiler versions differ in their columns, so a missing column reads
    /// as NULL. A long table is fetched on all cores; `visit` gets the rows in order, but not always on the same
    /// thread. `table` and `condition` must come from our code, never from a profile. No column name may hold a double
    /// quote.
    void forEachRow(const QString& table, const QStringList& columns, const std::function<void(const SqlRow&)>& visit,
                    const QString& condition = {}) const;

    /// Adds a diagnostic unless `count` is 0.
    void reportBadRows(const QString& table, std::int64_t count, Diagnostics& diagnostics) const;

private:
    class Connection;

    QString openableUri();
    /// SQL conditions that divide the rows into consecutive batches, in order.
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
        const std::int64_t id = row.integer(column).value_or(noId);
        Entry& recent = m_recent[static_cast<std::uint64_t>(id ^ id >> 20) % m_recent.size()];
        if (recent.id != id || !recent.isKnown) {
            const auto known = m_ids.constFind(id);
            recent = {id, known != m_ids.cend() ? *known : StringId::None,
                      known != m_ids.cend() || idOrNone(id) == noId};
            m_dangling += static_cast<int>(!recent.isKnown);
        }
        return recent.text;
    }
    /// How many of the requested ids were missing from the table.
    std::int64_t dangling() const { return m_dangling; }
    const QHash<qint64, StringId>& all() const { return m_ids; }

private:
    struct Entry {
        std::int64_t id = noId;
        StringId text = StringId::None;
        bool isKnown = false;
    };

    QHash<qint64, StringId> m_ids;
    /// Millions of cells name the same few texts, and this finds them sooner than the hash table.
    mutable std::vector<Entry> m_recent = std::vector<Entry>(4096);
    mutable std::int64_t m_dangling = 0;
};

} // namespace npulens
