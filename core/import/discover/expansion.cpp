#include "core/import/discover/expansion.h"

#include "core/import/discover/unpack.h"
#include "core/io/packed.h"

#include <QSet>
#include <QtEndian>

namespace npulens {
namespace {

/// Such a file is not inflated twice. Its start and the size in its last bytes both show that it shrank as profiles do.
bool shrankAsUsual(const QString& path, const Progress& progress) {
    constexpr qint64 usualExpansion = 100;
    constexpr qint64 sampleBytes = 256 << 10;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || !GzipStream::isNext(file) || file.size() < 4)
        return false;
    progress.throwIfCancelled();
    GzipStream stream(file);
    QByteArray sample(sampleBytes, Qt::Uninitialized);
    if (stream.read(sample) > usualExpansion * stream.consumed())
        return false;
    quint32_le stated(0);
    file.seek(file.size() - 4);
    file.read(reinterpret_cast<char*>(&stated), sizeof(stated));
    const qint64 size = static_cast<quint32>(stated);
    return size >= 2 * file.size() && size <= usualExpansion * file.size();
}

bool expandWithinLimit(const QStringList& paths, const Progress& progress) {
    qint64 expanded = 0;
    qint64 packedBefore = 0;
    for (const QString& path : paths) {
        try {
            Packed packed(path, true, &progress);
            for (qint64 size = packed.next() != nullptr ? packed.read().size() : 0; size > 0;
                 size = packed.read().size())
                if (!isWithinExpansionLimit(expanded += size, packedBefore + packed.packedBytesRead()))
                    return false;
        } catch (const Error& error) {
            // The file's own reader reports any other fault.
            if (error.diagnostic().code == "limit-exceeded")
                return false;
        }
        packedBefore += QFileInfo(path).size();
    }
    return true;
}

} // namespace

void refuseOverlargeFiles(Run& run, const Progress& progress) {
    QStringList unusual;
    for (const Capture& capture : run.captures)
        for (const auto& [kind, paths] : capture.files)
            for (const QString& path : paths)
                if (isCompressedFile(path) && !shrankAsUsual(path, progress))
                    unusual << path;
    if (expandWithinLimit(unusual, progress))
        return;

    const QSet<QString> refused(unusual.cbegin(), unusual.cend());
    for (Capture& capture : run.captures) {
        for (auto& [kind, paths] : capture.files) {
            for (const QString& path : std::as_const(paths))
                if (refused.contains(path))
                    capture.diagnostics.push_back(expandsTooFar(path));
            paths.removeIf([&refused](const QString& path) { return refused.contains(path); });
        }
        std::erase_if(capture.files, [](const auto& entry) { return entry.second.isEmpty(); });
    }
}

} // namespace npulens
