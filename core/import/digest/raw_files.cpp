#include "core/import/digest/raw_files.h"

#include <QDir>

namespace npulens {

QStringList reachableEventFiles(const Rank& rank) {
    if (!rank.digested)
        return rank.eventFiles;
    const QDir original = QFileInfo(rank.folder).dir();
    const QString digests = QFileInfo(rank.digested->file).path();
    for (const QString& parent : {original.path(), digests, QFileInfo(digests).path()}) {
        QStringList files;
        for (const QString& file : rank.eventFiles)
            files << QDir::cleanPath(parent + '/' + original.relativeFilePath(file));
        // Copying changes a file's date, and another capture of that name would hardly have its size.
        if (std::ranges::equal(files, rank.digested->eventBytes, {},
                               [](const QString& file) { return QFileInfo(file).size(); }))
            return files;
    }
    throw Error("raw-files-absent", rank.digested->file,
                Text::tr("A digest does not hold the host's raw events, and the original files of rank %1 are "
                         "unavailable or have changed.")
                    .arg(rank.id),
                Text::tr("Copy %1 into %2, and open it again.").arg(rank.folder).arg(digests));
}

} // namespace npulens
