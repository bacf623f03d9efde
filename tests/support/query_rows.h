#pragma once

#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QVariant>

#include <gtest/gtest.h>

namespace npulens {

/// The rows of a query on a SQLite file, with commas between their cells.
inline QStringList queryRows(const QString& file, const QString& statement) {
    QStringList rows;
    {
        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", file);
        database.setDatabaseName(file);
        database.setConnectOptions("QSQLITE_OPEN_READONLY");
        EXPECT_TRUE(database.open()) << file.toStdString();
        QSqlQuery query(database);
        EXPECT_TRUE(query.exec(statement)) << query.lastError().text().toStdString();
        while (query.next()) {
            QStringList cells;
            for (int column = 0; column < query.record().count(); ++column)
                cells << query.value(column).toString();
            rows << cells.join(',');
        }
    }
    QSqlDatabase::removeDatabase(file);
    return rows;
}

} // namespace npulens
