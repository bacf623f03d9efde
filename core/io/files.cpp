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
        throw unwritable(path, systemCause(file));
}

bool leadsNowhere(const QString& path) {
    const std::filesystem::path native = QFileInfo(QDir::cleanPath(path)).filesystemFilePath();
    std::error_code error;
    return std::filesystem::is_symlink(native, error) &&
           std::filesystem::status(native, error).type() == std::filesystem::file_type::not_found;
}

/// Qt ignores a failure to write the last buffer on closing, and would put a file that is cut short in place.
void flushFile(QFileDevice& file, const QString& path) {
    if (!file.flush())
        throw unwritable(path, systemCause(file));
}

bool isWrittenInPlace(const QString& path) {
    const QFileInfo target(path);
    return (target.exists() && !target.isFile()) || openDescriptor(path);
}

} // namespace

void openForReading(QFile& file) {
    if (file.open(QIODevice::ReadOnly))
        return;
    const Text cause = systemCause(file);
    throw unreadable(file.fileName(), leadsNowhere(file.fileName()) ? Text::tr("the symbolic link is broken") : cause);
}

QByteArray readSmallText(const QString& path) {
    constexpr qint64 limitMegabytes = 16;
    QFile file(path);
    openForReading(file);
    const QByteArray bytes =
        file.read(file.isSequential() ? (limitMegabytes << 20) + 1 : std::min(file.size(), limitMegabytes << 20) + 1);
    if (file.error() != QFile::NoError)
        throw unreadable(path, systemCause(file));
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

void createFolder(const QString& path) {
    std::error_code error;
    std::filesystem::create_directories(QFileInfo(path).filesystemFilePath(), error);
    // Another task may have made it at the same moment.
    if (!QFileInfo(path).isDir())
        throw unwritableFolder(path, leadsNowhere(path)        ? Text::tr("the symbolic link is broken")
                                     : QFileInfo::exists(path) ? systemCause(EEXIST)
                                                               : systemCause(error.value()));
}

Error missingPath(const QString& path, const Text& nextStep) {
    std::error_code error;
    std::ignore = std::filesystem::status(QFileInfo(path).filesystemFilePath(), error);
    return {"missing-path", path,
            leadsNowhere(path) ? Text::tr("This symbolic link is broken.")
            : !error || error == std::errc::no_such_file_or_directory
                ? Text::tr("There is no such file or folder.")
                : Text::tr("The path cannot be opened (%1).").arg(systemCause(error.value())),
            nextStep};
}

Error unreadable(const QString& path, const Text& cause) {
    return {"unreadable-file", path, Text::tr("The file cannot be read (%1).").arg(cause),
            Text::tr("Check that it exists and that you have permission to read it.")};
}

Error unwritable(const QString& path, const Text& cause) {
    return {"unwritable-output", path, Text::tr("The file cannot be written (%1).").arg(cause),
            Text::tr("Choose a folder that exists, is writable and has free space.")};
}

Error unwritableFolder(const QString& path, const Text& cause) {
    return {"unwritable-output", path, Text::tr("The folder cannot be written (%1).").arg(cause),
            Text::tr("Choose a folder that is writable and has free space.")};
}

Error unwritableTemporary(const Text& cause, const QString& file) {
    return {file.isEmpty() ? "unwritable-output" : "unreadable-file", file,
            Text::tr("The temporary folder %1 cannot be written (%2).").arg(temporaryRoot()).arg(cause),
            Text::tr("Free some space there, or set TMPDIR to another folder.")};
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

void copyFile(const QString& from, const QString& to) {
    QFile original(from);
    openForReading(original);
    writeAtomically(to, [&](const Sink& sink) {
        constexpr qint64 bytesAtOnce = 1 << 20;
        for (QByteArray piece; !(piece = original.read(bytesAtOnce)).isEmpty();)
            sink(piece);
        if (original.error() != QFile::NoError)
            throw unreadable(from, systemCause(original));
    });
}

void writeAtomically(const QString& path, const Writing& writing) {
    // Renaming onto a device or a pipe would replace it, and opening a log again would empty it.
    if (isWrittenInPlace(path)) {
        QFile device(path);
        const std::optional<int> descriptor = openDescriptor(path);
        const bool isOpen =
            descriptor ? device.open(*descriptor, QIODevice::WriteOnly) : device.open(QIODevice::WriteOnly);
        if (!isOpen)
            throw unwritable(path, systemCause(device));
        writing([&](const QByteArray& piece) { writePiece(device, path, piece); });
        flushFile(device, path);
        return;
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        throw unwritable(path, systemCause(file));
    writing([&](const QByteArray& piece) { writePiece(file, path, piece); });
    flushFile(file, path);
    // Until now the file has no name, where the file system allows that, and so a signal leaves nothing behind.
    const auto delay = delayEnding();
    if (!file.commit())
        throw unwritable(path, systemCause(file));
}

} // namespace npulens
