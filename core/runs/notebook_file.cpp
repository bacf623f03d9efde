#include "core/runs/notebook_file.h"

#include "core/io/files.h"

#include <QDir>
#include <QFileInfo>

#include <array>
#include <sqlite3.h>

namespace npulens {
namespace {

constexpr std::int64_t notebookVersion = 1;
constexpr std::int64_t notebookMark = 0x4E50554C; // "NPUL"

/// docs/runs.md describes them.
constexpr std::array notebookTables{
    "CREATE TABLE runs (id TEXT PRIMARY KEY, label TEXT NOT NULL DEFAULT '', note TEXT NOT NULL DEFAULT '', "
    "pin INTEGER NOT NULL DEFAULT 0)",
    "CREATE TABLE desks (path TEXT PRIMARY KEY, content TEXT NOT NULL)",
    "CREATE TABLE summaries (subject TEXT, method TEXT, stamp TEXT NOT NULL, content TEXT NOT NULL, "
    "PRIMARY KEY (subject, method))"};

} // namespace

NotebookFile::NotebookFile(const QString& path, Access access, std::chrono::milliseconds patience)
    : m_path(QFileInfo(path).absoluteFilePath()), m_access(access), m_connection(nullptr, sqlite3_close) {
    const QFileInfo file(m_path);
    if (access == Access::Read && !file.exists())
        return;
    if (access == Access::ReadOther && !file.exists())
        throw missingPath(path, {});
    if (access == Access::Write && !QDir().mkpath(file.path()))
        failToUse(systemCause(errno == EEXIST ? ENOTDIR : errno));
    // A reader may have to undo the half-written transaction of a program that crashed.
    const int flags = access == Access::ReadOther ? SQLITE_OPEN_READONLY
                      : access == Access::Read    ? SQLITE_OPEN_READWRITE
                                                  : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(qUtf8Printable(m_path), &opened, flags, nullptr);
    m_connection.reset(opened);
    if (status != SQLITE_OK)
        fail(status);
    sqlite3_busy_timeout(opened, static_cast<int>(patience.count()));
    // The rollback journal stays, since a write-ahead log does not work in a home folder on a network.
    if (access == Access::Write)
        run("PRAGMA synchronous = EXTRA");
    run(access == Access::Write ? "BEGIN IMMEDIATE" : "BEGIN");
    checkVersion();
}

void NotebookFile::checkVersion() {
    const auto value = [this](const char* statement) { return run(statement).at(0).at(0); };
    const std::int64_t version = value("PRAGMA user_version").toLongLong();
    if (QFileInfo(m_path).size() == 0 && m_access == Access::Read) {
        m_connection.reset();
    } else if (QFileInfo(m_path).size() == 0 && m_access == Access::Write) {
        for (const char* table : notebookTables)
            run(table);
        run(qPrintable("PRAGMA application_id = " + QString::number(notebookMark)));
        run(qPrintable("PRAGMA user_version = " + QString::number(notebookVersion)));
    } else if (value("PRAGMA application_id").toLongLong() != notebookMark || version < 1) {
        failAsDamaged(Text::tr("This file is not an NPU Lens notebook."));
    } else if (version > notebookVersion) {
        throw Error(
            "newer-notebook", m_path,
            Text::tr("The notebook has version %1, and this program supports only version %2. It was not changed.")
                .arg(version)
                .arg(notebookVersion),
            Text::tr("Use a newer NPU Lens for its labels and notes."));
    } else if (m_access != Access::Read && value("PRAGMA quick_check(1)") != "ok") {
        fail(SQLITE_CORRUPT);
    }
}

std::vector<QStringList> NotebookFile::run(const char* statement, const QVariantList& values) {
    std::vector<QStringList> rows;
    if (!m_connection)
        return rows;
    sqlite3_stmt* prepared = nullptr;
    int status = sqlite3_prepare_v2(m_connection.get(), statement, -1, &prepared, nullptr);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(prepared, sqlite3_finalize);
    // All go as text, and the columns' types make numbers of those that are.
    QByteArrayList texts;
    for (const QVariant& value : values)
        texts << value.toString().toUtf8();
    for (int index = 0; index < texts.size() && status == SQLITE_OK; ++index)
        status = sqlite3_bind_text(prepared, index + 1, texts[index].constData(), static_cast<int>(texts[index].size()),
                                   nullptr);
    if (status != SQLITE_OK)
        fail(status);
    while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
        QStringList& row = rows.emplace_back();
        for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
            const auto* bytes = static_cast<const char*>(sqlite3_column_blob(prepared, column));
            row << QString::fromUtf8(bytes, sqlite3_column_bytes(prepared, column));
        }
    }
    if (status != SQLITE_DONE)
        fail(status);
    return rows;
}

void NotebookFile::fail(int status) const {
    // SQLite's words for these two do not say what the system refused.
    const int number =
        status == SQLITE_CANTOPEN || status == SQLITE_IOERR ? sqlite3_system_errno(m_connection.get()) : 0;
    const Text reason = QFileInfo(m_path).isDir() ? systemCause(EISDIR)
                        : number != 0             ? systemCause(number)
                                                  : systemCause(QString::fromUtf8(sqlite3_errstr(status)));
    // A plain error is a table or a column that is missing.
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR)
        failAsDamaged(Text::tr("The notebook is damaged (%1).").arg(reason));
    if (status == SQLITE_BUSY)
        throw Error("busy-notebook", m_path, Text::tr("Another program has locked the notebook."),
                    Text::tr("Try again when it has finished."));
    failToUse(reason);
}

void NotebookFile::failToUse(const Text& reason) const {
    if (m_access != Access::Write)
        throw Error("unreadable-notebook", m_path, Text::tr("The notebook cannot be read (%1).").arg(reason),
                    Text::tr("Check that it exists and that you have permission to read it."));
    throw Error("unwritable-notebook", m_path,
                Text::tr("The notebook cannot be written (%1), so nothing was saved.").arg(reason),
                Text::tr("Check its permissions and the free space, or name another file in NPULENS_NOTEBOOK."));
}

void NotebookFile::failAsDamaged(const Text& cause) const {
    throw Error("damaged-notebook", m_path, cause,
                m_access == Access::ReadOther
                    ? Text::tr("Ask for a new export.")
                    : Text::tr("It was not changed. Replace it with a backup, or move it away to start a new one."));
}

} // namespace npulens
