#include "core/workflows/export.h"

#include "core/import/digest/digest_folder.h"
#include "core/import/discover/capture.h"
#include "core/import/discover/unpack.h"
#include "core/import/trace/exported_trace.h"
#include "core/io/files.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace npulens {
namespace {

constexpr qint64 tellingBytes = 4096;

bool hasSuffix(const QFileInfo& file, const QStringList& suffixes) {
    return suffixes.contains(file.suffix(), Qt::CaseInsensitive);
}

/// Whether the file is of a kind that this program writes and no profiler does.
bool isEarlierResult(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return false;
    const QByteArray head = file.read(tellingBytes);
    static const QRegularExpression ownHeader(R"(^(?:[a-z_]+|[^,\n]+ \([a-z_]+\))[,\r])");
    if (head.startsWith("\xEF\xBB\xBF") && ownHeader.match(QString::fromUtf8(head.sliced(3))).hasMatch())
        return true;
    if (head.startsWith("{\n")) {
        const uchar* bytes = file.map(0, file.size());
        const QByteArrayView all(bytes, bytes != nullptr ? file.size() : 0);
        return all.contains("\n    \"diagnostics\": [") && all.contains("\n    \"partial\": ");
    }
    return head.startsWith('<') || head.startsWith(bytesOf(exported_trace::opening)) || head.startsWith("\x89PNG") ||
           head.startsWith("%PDF") || (head.startsWith("PK") && hasSuffix(QFileInfo(path), {"xlsx"}));
}

/// Tables for the terminal, folded stacks and Markdown bear no mark, so their name and place must tell.
bool mayBeTextResult(const QFileInfo& file, bool isAmongProfilersFiles) {
    if (hasSuffix(file, {"txt", "md", "folded", "html", "svg", "xml"}))
        return !file.fileName().startsWith("README", Qt::CaseInsensitive);
    const QByteArray head = readHead(file.filePath(), tellingBytes);
    return !isAmongProfilersFiles && !hasSuffix(file, {"csv", "tsv", "json", "db", "sqlite", "gz", "done"}) &&
           !head.contains('\0') && !head.startsWith('{') && !head.startsWith('[');
}

/// Whether a profiler made this folder or one around it, as opposed to a folder of the user's inside a capture.
bool isProfilersFolder(const QString& path) {
    static const QRegularExpression part(R"(^(?:FRAMEWORK|logs?|host|analyze|device_\d+|mindstudio_profiler_\w+)$)");
    static const QRegularExpression msprof(R"(^PROF_\d+_\d{14})");
    for (QFileInfo folder(path); !folder.isRoot() && !folder.fileName().isEmpty(); folder = QFileInfo(folder.path()))
        if (isResultFolder(folder.filePath()) || msprof.match(folder.fileName()).hasMatch() ||
            (part.match(folder.fileName()).hasMatch() && isCaptureFolder(folder.path())))
            return true;
    return false;
}

/// By this absolute spelling of its path.
bool isOfCapture(const QString& path) {
    static const QRegularExpression journal("-(?:wal|shm|journal)$");
    const QFileInfo file(path);
    if (recogniseByName(QString(path).remove(journal)) || isArchive(path) || isDigestName(path) ||
        (isOtherResult(file.fileName()) && hasSuffix(file, {"csv", "json", "db", "gz"})))
        return true;
    if (const bool isInside = isProfilersFolder(file.path()); isInside || isCaptureFolder(file.path()))
        if (!mayBeTextResult(file, isInside))
            return true;
    return recogniseByContent(path).has_value();
}

/// Links can make a file that lies anywhere part of a folder.
bool isReachedFrom(const QString& folder, const QString& target) {
    const qint64 size = QFileInfo(target).size();
    for (QDirIterator entry(QFileInfo(folder).absoluteFilePath(), QDir::Files,
                            QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
         entry.hasNext();) {
        const QFileInfo file = entry.nextFileInfo();
        if (file.size() == size && isSameFile(file.filePath(), target) &&
            (hasSuffix(file, {"yaml", "yml", "npy", "npz"}) || isOfCapture(file.filePath())))
            return true;
    }
    return false;
}

} // namespace

void refuseToReplaceInput(const QString& path, const QStringList& inputs) {
    const QFileInfo target(path);
    if (!target.exists() && !path.isEmpty() && recogniseByName(target.absoluteFilePath()) &&
        (isProfilersFolder(target.absolutePath()) || isCaptureFolder(target.absolutePath())))
        throw Error("unwritable-output", path, Text::tr("A file of this name would be read as part of the capture."),
                    Text::tr("Choose another name."));
    if (!target.isFile())
        return;
    const auto refusal = [&path](const Text& cause) {
        return Error("unwritable-output", path, cause, Text::tr("Choose another name."));
    };
    const Text isInput = Text::tr("This file is part of the input.");
    if (std::ranges::any_of(inputs, [&path](const QString& input) { return isSameFile(input, path); }))
        throw refusal(isInput);
    const QString real = target.canonicalFilePath();
    if (openDescriptor(path) || isEarlierResult(real))
        return;
    if (isOfCapture(real) || isOfCapture(target.absoluteFilePath()))
        throw refusal(Text::tr("This file is part of a capture."));
    for (const QString& input : inputs)
        if (QFileInfo(input).isDir() && isReachedFrom(input, real))
            throw refusal(isInput);
}

void exportFile(const QString& path, const QByteArray& content, const QStringList& inputs) {
    refuseToReplaceInput(path, inputs);
    writeAtomically(path, content);
}

void exportFile(const QString& path, const Writing& writing, const QStringList& inputs, const Progress& progress) {
    refuseToReplaceInput(path, inputs);
    writeAtomically(path, [&](const Sink& sink) {
        writing([&](const QByteArray& piece) {
            progress.throwIfCancelled();
            sink(piece);
        });
    });
}

} // namespace npulens
