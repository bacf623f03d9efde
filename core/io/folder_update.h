#pragma once

#include <QLockFile>
#include <QTemporaryDir>

#include <memory>

namespace npulens {

/// Changes several files of a folder at once: the new folder is built beside it, and the two change places. However the
/// program ends, the folder holds all of the old files or all of the new. Its functions throw Error.
class FolderUpdate {
public:
    explicit FolderUpdate(const QString& folder);

    /// Where to write the new files.
    QString draft() const { return m_work->filePath("draft"); }
    /// Carries an entry of the folder over into the draft, under a new name.
    void keepAs(const QString& name, const QString& newName) const;
    enum class Subfolders : std::uint8_t { Protected, Replaced };
    /// Entries that the draft does not have are kept, except for `dropped`.
    void commit(const QStringList& dropped, Subfolders subfolders = Subfolders::Protected) const;

private:
    void removeLeftovers(const QString& prefix) const;

    QString m_folder;
    std::shared_ptr<QTemporaryDir> m_work;
    std::unique_ptr<QLockFile> m_lock; ///< Tells other processes that `m_work` is in use, and not left over.
};

} // namespace npulens
