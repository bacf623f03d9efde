#include "core/query/source_locator.h"

#include "core/io/files.h"

#include <QDir>

namespace npulens {
namespace {

/// A path from another machine keeps only its end, so try ever shorter ends: the longest is the surest.
QString findUnder(const QString& folder, const QString& file) {
    QStringList parts = file.split('/', Qt::SkipEmptyParts);
    parts = parts.mid(parts.lastIndexOf("..") + 1);
    for (; !parts.isEmpty(); parts.removeFirst())
        if (const QFileInfo candidate(folder + '/' + parts.join('/')); candidate.isFile())
            return candidate.filePath();
    return {};
}

} // namespace

SourceLocator::SourceLocator(const Profile& profile, QStringList folders)
    : m_folders(std::move(folders)),
      m_profileFolder(QFileInfo(profile.path).isDir() ? profile.path : QFileInfo(profile.path).path()) {}

QString SourceLocator::find(const QString& file) const {
    for (const QString& folder : m_folders)
        if (QString found = findUnder(folder, file); !found.isEmpty())
            return found;
    // Merely testing a network path would contact its host.
    if (QDir::isAbsolutePath(file) && !file.startsWith("//") && QFileInfo(file).isFile())
        return file;
    return findUnder(m_profileFolder, file);
}

std::optional<SourceExcerpt> SourceLocator::excerpt(const Frame& frame, int linesAround) const {
    const QString path = frame.file.endsWith(".py") && frame.line > 0 ? find(frame.file) : QString();
    if (path.isEmpty() || !QFileInfo(path).canonicalFilePath().endsWith(".py"))
        return std::nullopt;
    try {
        QString text = QString::fromUtf8(readSmallText(path)).remove('\r');
        if (text.endsWith('\n'))
            text.chop(1);
        const QStringList lines = text.split('\n');
        if (frame.line > lines.size())
            return std::nullopt;
        const int first = std::max(1, frame.line - linesAround);
        return SourceExcerpt{path, first, lines.mid(first - 1, frame.line + linesAround - first + 1)};
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace npulens
