#include "core/import/database.h"

#include "core/util/files.h"

#include <QFileInfo>
#include <QSqlError>
#include <QUrl>

namespace npulens {

std::optional<std::int64_t> SqlRow::integer(int column) const {
    const QVariant value = m_query.value(column);
    bool valid = false;
    const qint64 number = value.isNull() ? 0 : value.toLongLong(&valid);
    return valid ? std::optional<std::int64_t>(number) : std::nullopt;
}

std::optional<double> SqlRow::real(int column) const {
    const QVariant value = m_query.value(column);
    bool valid = false;
    const double number = value.isNull() ? 0 : value.toDouble(&valid);
    return valid && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

Database::Database(const QString& path, const LoadProgress* progress) : m_path(path), m_progress(progress) {
    static std::atomic<int> connections = 0;
    QFile file(path);
    openForReading(file);
    if (!file.peek(16).startsWith("SQLite format 3"))
        fail(file.size() == 0 ? "empty file" : "not SQLite");

    m_registration.name = "npulens-" + QString::number(++connections);
    m_connection = QSqlDatabase::addDatabase("QSQLITE", m_registration.name);
    m_connection.setDatabaseName(openableUri());
    m_connection.setConnectOptions(m_copy ? "QSQLITE_OPEN_URI" : "QSQLITE_OPEN_URI;QSQLITE_OPEN_READONLY");
    if (!m_connection.open())
        fail(m_connection.lastError().text());
    run("SELECT name FROM sqlite_master WHERE type = 'table'", [this](const SqlRow& row) { m_tables << row.text(0); });
}

Database::~Database() = default;

QString Database::openableUri() {
    const auto uri = [](const QString& path) { return QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded); };
    const QString source = QFileInfo(m_path).canonicalFilePath();
    // A read-only connection still creates -wal and -shm files; an immutable one does not, but ignores pending rows.
    if (QFileInfo(source + "-wal").size() == 0 && QFileInfo(source + "-journal").size() == 0)
        return uri(source) + "?immutable=1";

    m_copy = std::make_unique<QTemporaryDir>();
    const QString copy = m_copy->filePath("profile.db");
    for (const char* suffix : {"", "-wal", "-journal"}) {
        if (!QFile::exists(source + suffix))
            continue;
        if (!m_copy->isValid() || !QFile::copy(source + suffix, copy + suffix))
            throw Error("unreadable-file", m_path,
                        Text::tr("The database has pending changes, and no temporary copy could be made to read them."),
                        Text::tr("Free some space in the temporary folder."));
        QFile::setPermissions(copy + suffix, QFile::ReadOwner | QFile::WriteOwner);
    }
    return uri(copy);
}

void Database::fail(const QString& reason) const {
    throw Error("unreadable-file", m_path, Text::tr("The database cannot be read (%1).").arg(reason.trimmed()),
                Text::tr("Copy it from the server again, or export the capture again."));
}

void Database::run(const QString& sql, const std::function<void(const SqlRow&)>& visit) const {
    QSqlQuery query(m_connection);
    query.setForwardOnly(true);
    if (query.exec(sql)) {
        for (const SqlRow row(query); query.next();) {
            if (m_progress != nullptr)
                m_progress->throwIfCancelled();
            visit(row);
        }
    }
    // A damaged page ends the rows early, which must not pass for the end of the table.
    if (query.lastError().isValid())
        fail(query.lastError().databaseText());
}

void Database::forEachRow(const QString& table, const QStringList& columns,
                          const std::function<void(const SqlRow&)>& visit, const QString& condition) const {
    if (!hasTable(table))
        return;
    QStringList present;
    run("PRAGMA table_info(" + table + ")", [&](const SqlRow& row) { present << row.text(1); });
    QStringList selected;
    for (const QString& column : columns)
        selected << (present.contains(column, Qt::CaseInsensitive) ? '"' + column + '"' : "NULL");
    run("SELECT " + selected.join(',') + " FROM " + table + (condition.isEmpty() ? "" : " WHERE " + condition), visit);
}

void Database::reportBadRows(const QString& table, std::int64_t count, Diagnostics& diagnostics) const {
    if (count > 0)
        diagnostics.push_back(
            {"bad-rows", Diagnostic::Level::Loss, m_path,
             Text::tr("Rows of %1 skipped because their times are missing or invalid: %2.").arg(table).arg(count),
             Text::tr("Copy it from the server again, or export the capture again."), 0, -1, count});
}

DatabaseStrings::DatabaseStrings(const Database& database, StringPool& pool) {
    database.forEachRow("STRING_IDS", {"id", "value"}, [&](const SqlRow& row) {
        if (const auto id = row.integer(0))
            m_ids.insert(*id, pool.intern(row.text(1).toStdString()));
    });
}

} // namespace npulens
