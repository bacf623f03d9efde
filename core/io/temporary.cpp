#include "core/io/temporary.h"

namespace npulens {
namespace {

struct TemporaryFolders {
    std::recursive_mutex mutex;
    QStringList paths;
};

TemporaryFolders& temporaryFolders() {
    // It is never destroyed, because a signal may arrive while the program exits.
    static auto* const folders = new TemporaryFolders;
    return *folders;
}

} // namespace

QString temporaryRoot() {
    // Qt gives no path if TMPDIR names a missing folder, and files would then go to the root of the file system.
    const QString path = QDir::tempPath();
    return path.isEmpty() ? qEnvironmentVariable("TMPDIR", "/tmp") : path;
}

std::unique_lock<std::recursive_mutex> delayEnding() {
    return std::unique_lock(temporaryFolders().mutex);
}

std::shared_ptr<QTemporaryDir> makeTemporaryFolder(const QString& prefix) {
    const auto drop = [](QTemporaryDir* folder) {
        const auto delay = delayEnding();
        temporaryFolders().paths.removeOne(folder->path());
        delete folder;
    };
    const auto delay = delayEnding();
    std::shared_ptr<QTemporaryDir> folder(new QTemporaryDir(prefix + "XXXXXX"), drop);
    if (folder->isValid())
        temporaryFolders().paths << folder->path();
    return folder;
}

bool makeTemporaryPath(const QString& path) {
    const auto delay = delayEnding();
    return QDir().mkpath(path);
}

void abandonTemporaryFolders() {
    temporaryFolders().mutex.lock();
    for (const QString& path : std::as_const(temporaryFolders().paths)) {
        // Other threads may still be adding files, which they cannot once the folder has another name.
        const QString moved = path + "-abandoned";
        QDir folder(QDir().rename(path, moved) ? moved : path);
        if (!folder.removeRecursively())
            folder.removeRecursively();
    }
}

} // namespace npulens
