#pragma once

#include <QSqlDatabase>
#include <QVariantList>

namespace npulens::fixture {

/// A SQLite file, open for writing. Throws std::runtime_error.
class SqlFile {
public:
    explicit SqlFile(const QString& path);
    ~SqlFile();
    SqlFile(const SqlFile&) = delete;
    SqlFile& operator=(const SqlFile&) = delete;

    void run(const QString& sql, const QVariantList& values = {});
    void insert(const QString& table, const QVariantList& values);

private:
    QString m_name;
};

} // namespace npulens::fixture
