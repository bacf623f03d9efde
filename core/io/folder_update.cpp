#include "core/io/folder_update.h"

#include "core/io/files.h"
#include "core/io/temporary.h"

#include <filesystem>

#ifdef Q_OS_LINUX
#include <fcntl.h>
#endif

namespace npulens {
namespace {

namespace fs = std::filesystem;

fs::path nativePath(const QString& path) {
    return QFileInfo(path).filesystemFilePath();
}

void changeFiles(const QString& folder, const std::function<void()>& change) {
    try {
        change();
    } catch (const fs::filesystem_error& error) {
        throw unwritableFolder(folder, systemCause(error.code().value()));
    }
}

/// The original stays, so that the old folder is whole until the last moment.
void linkEntry(const fs::path& from, const fs::path& to) {
    if (fs::is_symlink(from)) {
        fs::copy_symlink(from, to);
    } else if (fs::is_directory(from)) {
        fs::create_directory(to);
        for (const fs::directory_entry& entry : fs::directory_iterator(from))
            linkEntry(entry.path(), to / entry.path().filename());
        fs::permissions(to, fs::status(from).permissions());
    } else {
        std::error_code error;
        fs::create_hard_link(from, to, error);
        if (error)
            fs::copy_file(from, to);
    }
}

/// Where the file system cannot do it in one step, as on NFS, the folder is `aside` for a moment.
void exchangeFolders(const fs::path& draft, const fs::path& folder, const fs::path& aside) {
#ifdef Q_OS_LINUX
    if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE) == 0)
        return;
#endif
    fs::rename(folder, aside);
    try {
        fs::rename(draft, folder);
    } catch (const fs::filesystem_error&) {
        fs::rename(aside, folder);
        throw;
    }
}

} // namespace

FolderUpdate::FolderUpdate(const QString& folder) : m_folder(destinationOf(folder)) {
    const QFileInfo place(m_folder);
    changeFiles(folder, [&place] { fs::create_directories(nativePath(place.path())); });
    const QString prefix = '.' + place.fileName() + "-writing-";
    removeLeftovers(prefix);
    m_work = makeTemporaryFolder(place.path() + '/' + prefix);
    if (!m_work->isValid())
        throw unwritableFolder(folder, systemCause(m_work->errorString()));
    m_lock = std::make_unique<QLockFile>(m_work->filePath("lock"));
    m_lock->tryLock();
    changeFiles(folder, [this] { fs::create_directory(nativePath(draft())); });
}

void FolderUpdate::removeLeftovers(const QString& prefix) const {
    for (const QString& work : entriesStartingWith(QFileInfo(m_folder).path(), prefix, QDir::Dirs | QDir::Hidden)) {
        QLockFile lock(work + "/lock");
        lock.setStaleLockTime(0);
        // A run killed while it took the lock has not written its process id, and so would never count as gone.
        if (QFileInfo(lock.fileName()).size() == 0)
            lock.removeStaleLockFile();
        if (!lock.tryLock())
            continue;
        lock.unlock();
        const bool holdsOnlyCopy = QFileInfo::exists(work + "/aside") && !QFileInfo::exists(m_folder);
        if (!holdsOnlyCopy || QDir().rename(work + "/aside", m_folder))
            QDir(work).removeRecursively();
    }
}

void FolderUpdate::keepAs(const QString& name, const QString& newName) const {
    changeFiles(m_folder, [&] { linkEntry(nativePath(m_folder + '/' + name), nativePath(draft() + '/' + newName)); });
}

void FolderUpdate::commit(const QStringList& dropped, Subfolders subfolders) const {
    const fs::path folder = nativePath(m_folder);
    const fs::path next = nativePath(draft());
    changeFiles(m_folder, [&] {
        const auto delay = delayEnding();
        if (!fs::exists(folder)) {
            fs::rename(next, folder);
            return;
        }
        if (!QFileInfo(m_folder).isWritable())
            throw fs::filesystem_error({}, std::make_error_code(std::errc::permission_denied));
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            const fs::path name = entry.path().filename();
            const QFileInfo earlier(entry.path());
            if (!fs::exists(next / name) && !dropped.contains(earlier.fileName()))
                linkEntry(entry.path(), next / name);
            else if (entry.is_directory() && (subfolders == Subfolders::Protected || fs::is_regular_file(next / name)))
                throw Error("unwritable-output", earlier.filePath(),
                            Text::tr("A folder with this file's name already exists."),
                            Text::tr("Choose another name."));
        }
        fs::permissions(next, fs::status(folder).permissions());
        exchangeFolders(next, folder, nativePath(m_work->filePath("aside")));
    });
}

} // namespace npulens
