#pragma once

#include "core/base/diagnostic.h"

#include <QVariantList>

#include <chrono>
#include <memory>

struct sqlite3;

namespace npulens {

/// One transaction on a notebook's SQLite file. It throws Error for a file that is damaged, newer or no notebook,
/// before anything is written. What is not committed is undone, after a crash too.
class NotebookFile {
public:
    enum class Access : std::uint8_t {
        Read,      ///< A file that is not there reads as empty.
        ReadOther, ///< Somebody else's, which must be there and is not even recovered.
        Write,
    };

    /// `patience` is how long it waits for another writer.
    NotebookFile(const QString& path, Access access, std::chrono::milliseconds patience);

    /// Runs one statement, with a value for each question mark, and gives its rows.
    std::vector<QStringList> run(const char* statement, const QVariantList& values = {});
    void commit() { run("COMMIT"); }

private:
    void checkVersion();
    [[noreturn]] void fail(int status) const;
    [[noreturn]] void failToUse(const Text& reason) const;
    [[noreturn]] void failAsDamaged(const Text& cause) const;

    QString m_path;
    Access m_access;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_connection;
};

} // namespace npulens
