#include "tests/support/sql_file.h"

#include <QDir>
#include <QSqlError>
#include <QSqlQuery>

#include <stdexcept>

namespace npulens::fixture {

SqlFile::SqlFile(const QString& path) : m_name("fixture " + path) {
    QDir().mkpath(QFileInfo(path).path());
    QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", m_name);
    database.setDatabaseName(path);
    if (!database.open())
        throw std::runtime_error("cannot open " + path.toStdString());
    run("PRAGMA synchronous = OFF");
}

SqlFile::~SqlFile() {
    QSqlDatabase::removeDatabase(m_name);
}

void SqlFile::run(const QString& sql, const QVariantList& values) {
    QSqlQuery query(QSqlDatabase::database(m_name));
    const bool prepared = query.prepare(sql);
    for (const QVariant& value : values)
        query.addBindValue(value);
    if (!prepared || !query.exec())
        throw std::runtime_error((sql + ": " + query.lastError().text()).toStdString());
}

void SqlFile::insert(const QString& table, const QVariantList& values) {
    run("INSERT INTO " + table + " VALUES (" + QStringList(values.size(), "?").join(',') + ')', values);
}

} // namespace npulens::fixture
