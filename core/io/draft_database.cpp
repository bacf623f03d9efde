#include "core/io/draft_database.h"

#include "core/io/files.h"

#include <QFile>
#include <QSqlError>

namespace npulens {

void copyWithJournal(const QString& from, const QString& to) {
    for (const char* suffix : {"", "-wal", "-journal"}) {
        if (!QFile::exists(from + suffix))
            continue;
        copyFile(from + suffix, to + suffix);
        QFile::setPermissions(to + suffix, QFile::permissions(from + suffix) | QFile::WriteOwner);
    }
}

DraftDatabase::DraftDatabase(const QString& path)
    : m_registration{path}, m_database(QSqlDatabase::addDatabase("QSQLITE", path)) {
    m_database.setDatabaseName(path);
    if (!m_database.open())
        throw unwritable(path, systemCause(m_database.lastError().databaseText()));
    // Reading applies pending changes. After that no journal is needed: the file counts only once it is in place.
    m_earlierTables = m_database.tables();
    run("PRAGMA journal_mode = OFF");
    // Views keep naming the table that is written anew.
    run("PRAGMA legacy_alter_table = ON");
    run("BEGIN");
}

QSqlQuery DraftDatabase::run(const QString& statement, const QVariantList& values) const {
    QSqlQuery query(m_database);
    query.setForwardOnly(true);
    const bool isPrepared = query.prepare(statement);
    for (const QVariant& value : values)
        query.addBindValue(value);
    if (!isPrepared || !query.exec())
        throw unwritable(m_database.databaseName(), systemCause(query.lastError().databaseText()));
    return query;
}

NewTable::NewTable(const DraftDatabase& database, QString name, QString columns)
    : m_query(database.connection()), m_path(database.connection().databaseName()), m_name(std::move(name)),
      m_columns(std::move(columns)) {}

void NewTable::add(std::initializer_list<QVariant> values) {
    if (!std::exchange(m_exists, true)) {
        for (const char* suffix : {"", "_replaced"})
            check(m_query.exec("DROP TABLE IF EXISTS " + m_name + suffix));
        check(m_query.exec("CREATE TABLE " + m_name + " (" + m_columns + ')'));
        check(m_query.prepare("INSERT INTO " + m_name + " VALUES (" + QStringList(std::ssize(values), "?").join(',') +
                              ')'));
    }
    int column = 0;
    for (const QVariant& value : values)
        m_query.bindValue(column++, value);
    check(m_query.exec());
}

void NewTable::check(bool succeeded) const {
    if (!succeeded)
        throw unwritable(m_path, systemCause(m_query.lastError().databaseText()));
}

} // namespace npulens
