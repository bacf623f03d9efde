#include "core/runs/file_stamps.h"

#include "core/base/parallel.h"
#include "core/import/digest/digest_folder.h"
#include "core/import/discover/left_out.h"
#include "core/import/discover/snapshot_files.h"
#include "core/import/discover/unpack.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDirIterator>
#include <QSet>

#ifdef Q_OS_LINUX
#include <sys/stat.h>
#endif

namespace npulens {
namespace {

/// The time of its last change covers new permissions, and a copy that keeps the date.
QByteArray stateOfFile(const QString& path) {
#ifdef Q_OS_LINUX
    // QFileInfo works out the time zone for each date, which takes longer than the call.
    if (struct stat state{}; stat(QFile::encodeName(path).constData(), &state) == 0) {
        QByteArray text;
        for (const qint64 number :
             std::initializer_list<qint64>{state.st_size, state.st_mtim.tv_sec, state.st_mtim.tv_nsec,
                                           state.st_ctim.tv_sec, state.st_ctim.tv_nsec})
            text += ' ' + QByteArray::number(number);
        return text;
    }
#endif
    const QFileInfo file(path);
    return ' ' + QByteArray::number(file.size()) + ' ' + QByteArray::number(file.lastModified().toMSecsSinceEpoch()) +
           ' ' + QByteArray::number(file.metadataChangeTime().toMSecsSinceEpoch());
}

/// Raw data fills thousands of files, none of which is read.
bool holdsOnlyRawData(const QString& folder) {
    const QString name = folder.section('/', -1);
    if (name != "data" && name != "sqlite")
        return name == "FRAMEWORK";
    return folder.section('/', -3, -3).startsWith("PROF_");
}

/// Adds the files of one folder to `text`, and gives its subfolders.
QStringList describeFolder(const QString& folder, QByteArray& text, QSet<QString>& linked) {
    QStringList subfolders;
    QByteArrayList lines;
    for (QDirIterator entry(folder, QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot); entry.hasNext();) {
        const QFileInfo file = entry.nextFileInfo();
        const QString name = file.fileName();
        if (!file.isDir()) {
            // A log that the job keeps beside its captures changes all the time, so only its name counts.
            const bool isRead =
                hasSuffixOfResult(name) || isArchive(name) || isDigestName(name) || isNamedLikePickle(name);
            lines << name.toUtf8() + (isRead ? stateOfFile(file.filePath()) : "");
            continue;
        }
        lines << name.toUtf8();
        if (file.isSymLink() && linked.contains(file.canonicalFilePath()))
            continue;
        if (file.isSymLink())
            linked.insert(file.canonicalFilePath());
        if (!holdsOnlyRawData(file.filePath()))
            subfolders << file.filePath();
    }
    std::ranges::sort(lines);
    subfolders.sort();
    text += (lines.isEmpty() ? stateOfFile(folder) : lines.join('/')) + '\n';
    return subfolders;
}

QString stampOfText(const QByteArray& text) {
    return QString::fromLatin1(QCryptographicHash::hash(text, QCryptographicHash::Sha256).first(16).toHex());
}

} // namespace

QString stampOfFiles(const QStringList& paths) {
    QByteArray text;
    for (const QString& path : paths)
        text += path.section('/', -1).toUtf8() + stateOfFile(path) + '\n';
    return stampOfText(text);
}

QString stampOfTree(const QString& path, const Progress& progress) {
    QByteArray top;
    QSet<QString> linkedAtTop;
    const QStringList subfolders = describeFolder(path, top, linkedAtTop);
    std::vector<QString> parts(subfolders.size());
    parallelFor(parts.size(), [&](std::size_t index, std::size_t) {
        QByteArray text;
        QSet<QString> linked = linkedAtTop;
        for (QStringList open{subfolders[static_cast<qsizetype>(index)]}; !open.isEmpty();) {
            progress.throwIfCancelled();
            const QString folder = open.takeLast();
            open += describeFolder(folder, text, linked);
        }
        parts[index] = stampOfText(text);
    });
    for (const QString& part : parts)
        top += part.toLatin1();
    return stampOfText(top);
}

} // namespace npulens
