#include "core/io/files.h"

#include "core/base/diagnostic.h"
#include "core/io/temporary.h"
#include "core/io/text_decoder.h"

#include <QDirIterator>
#include <QFileInfo>
#include <QSaveFile>

#include <filesystem>

namespace npulens {
namespace {

/// `path` and what its last name leads to, link by link, each in its real folder.
QList<QFileInfo> linkChain(const QString& path) {
    constexpr qsizetype mostLinks = 40;
    std::error_code error;
    QList<QFileInfo> chain;
    for (auto next = std::filesystem::absolute(QFileInfo(path).filesystemFilePath(), error);
         chain.size() < mostLinks;) {
        const auto folder = std::filesystem::weakly_canonical(next.parent_path(), error);
        next = error ? next : folder / next.filename();
        chain << QFileInfo(next);
        next = next.parent_path() / std::filesystem::read_symlink(next, error);
        if (error)
            break;
    }
    return chain;
}

void writePiece(QFileDevice& file, const QString& path, const QByteArray& piece) {
    // A disk that fills up takes a part without complaint, and names the cause only when given the rest.
    qint64 written = file.write(piece);
    if (written >= 0 && written < piece.size())
        written += std::max<qint64>(0, file.write(piece.sliced(written)));
    if (written != piece.size())
        throw unwritable(path, file.errorString());
}

bool isWrittenInPlace(const QString& path) {
    const QFileInfo target(path);
    return (target.exists() && !target.isFile()) || openDescriptor(path);
}

} // namespace

void openForReading(QFile& file) {
    if (!file.open(QIODevice::ReadOnly))
        throw Error("unreadable-file", file.fileName(),
                    Text::tr("The file cannot be read (%1).").arg(file.errorString()),
                    Text::tr("Check that it exists and that you may read it."));
}

QByteArray readSmallText(const QString& path) {
    constexpr qint64 limitMegabytes = 16;
    QFile file(path);
    openForReading(file);
    const QByteArray bytes =
        file.read(file.isSequential() ? (limitMegabytes << 20) + 1 : std::min(file.size(), limitMegabytes << 20) + 1);
    if (bytes.size() > (limitMegabytes << 20))
        throw Error("limit-exceeded", path, Text::tr("The file is larger than %1 MB.").arg(limitMegabytes),
                    Text::tr("Check that this is the file you meant."));
    return TextDecoder()(bytes);
}

QStringList entriesStartingWith(const QString& folder, const QString& prefix, QDir::Filters kind) {
    QStringList paths;
    for (QDirIterator entry(folder, kind | QDir::NoDotAndDotDot); entry.hasNext();)
        if (const QString path = entry.next(); entry.fileName().startsWith(prefix, Qt::CaseInsensitive))
            paths << path;
    paths.sort();
    return paths;
}

Error unwritable(const QString& path, const QString& reason) {
    return {"unwritable-output", path, Text::tr("The file cannot be written (%1).").arg(reason),
            Text::tr("Choose a folder that exists, that you may write to and that has free space.")};
}

bool isSameFile(const QString& one, const QString& other) {
    std::error_code error;
    return std::filesystem::equivalent(QFileInfo(one).filesystemFilePath(), QFileInfo(other).filesystemFilePath(),
                                       error);
}

QString destinationOf(const QString& path) {
    return QDir::cleanPath(linkChain(path).constLast().filePath());
}

std::optional<int> openDescriptor(const QString& path) {
    for (const QFileInfo& link : linkChain(path)) {
        bool isNumber = false;
        const int number = link.fileName().toInt(&isNumber);
        if (isNumber && (isSameFile(link.path(), "/dev/fd") || isSameFile(link.path(), "/proc/thread-self/fd")))
            return number;
    }
    return QFileInfo(path).isFile() && isSameFile(path, "/dev/stdout") ? std::optional(1) : std::nullopt;
}

bool replaceEachOther(const QString& one, const QString& other) {
    return !(isWrittenInPlace(one) && isWrittenInPlace(other)) &&
           (isSameFile(one, other) || destinationOf(one) == destinationOf(other));
}

void writeAtomically(const QString& path, const Writing& writing) {
    // Renaming onto a device or a pipe would replace it, and opening a log again would empty it.
    if (isWrittenInPlace(path)) {
        QFile device(path);
        const std::optional<int> descriptor = openDescriptor(path);
        const bool isOpen =
            descriptor ? device.open(*descriptor, QIODevice::WriteOnly) : device.open(QIODevice::WriteOnly);
        if (!isOpen)
            throw unwritable(path, device.errorString());
        writing([&](const QByteArray& piece) { writePiece(device, path, piece); });
        if (!device.flush())
            throw unwritable(path, device.errorString());
        return;
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        throw unwritable(path, file.errorString());
    writing([&](const QByteArray& piece) { writePiece(file, path, piece); });
    // Until now the file has no name, where the file system allows that, and so a signal leaves nothing behind.
    const auto delay = delayEnding();
    if (!file.commit())
        throw unwritable(path, file.errorString());
}

} // namespace npulens
