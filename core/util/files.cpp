#include "core/util/files.h"

#include "core/model/diagnostic.h"
#include "core/util/text_decoder.h"

#include <QDirIterator>
#include <QFileInfo>
#include <QSaveFile>

namespace npulens {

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

void writeAtomically(const QString& path, const QByteArray& content) {
    // Renaming onto a device or a pipe would replace it.
    if (const QFileInfo target(path); target.exists() && !target.isFile()) {
        QFile device(path);
        if (!device.open(QIODevice::WriteOnly) || device.write(content) != content.size() || !device.flush())
            throw unwritable(path, device.errorString());
        return;
    }
    QSaveFile file(path);
    // A disk that fills up takes a part without complaint, and names the cause only when given the rest.
    qint64 written = file.open(QIODevice::WriteOnly) ? file.write(content) : -1;
    if (written >= 0 && written < content.size())
        written += std::max<qint64>(0, file.write(content.sliced(written)));
    if (written != content.size() || !file.commit())
        throw unwritable(path, file.errorString());
}

} // namespace npulens
