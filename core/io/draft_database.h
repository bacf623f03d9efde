#pragma once

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>

namespace npulens {

/// Copies a database with its pending changes, and makes the copy writable. Throws Error.
void copyWithJournal(const QString& from, const QString& to);

/// A database in a draft folder, whose changes count only after commit(). Its functions throw Error.
class DraftDatabase {
public:
    explicit DraftDatabase(const QString& path);
    Q_DISABLE_COPY_MOVE(DraftDatabase)
    ~DraftDatabase() = default;

    /// Whether the database had this table when it was opened.
    bool hadTable(const QString& name) const { return m_earlierTables.contains(name); }
    QSqlQuery run(const QString& statement, const QVariantList& values = {}) const;
    void commit() const { run("COMMIT"); }
    const QSqlDatabase& connection() const { return m_database; }

private:
    /// Qt can remove a connection only once nothing refers to it, so this member is built first and destroyed last.
    struct Registration {
        QString name;
        ~Registration() { QSqlDatabase::removeDatabase(name); }
    };

    Registration m_registration;
    QSqlDatabase m_database;
    QStringList m_earlierTables;
};

/// A table that is created when its first row is added, and then replaces any earlier table of that name.
class NewTable {
public:
    NewTable(const DraftDatabase& database, QString name, QString columns);

    /// Throws Error.
    void add(std::initializer_list<QVariant> values);

private:
    void check(bool succeeded) const;

    QSqlQuery m_query;
    QString m_path;
    QString m_name;
    QString m_columns;
    bool m_exists = false;
};

} // namespace npulens
