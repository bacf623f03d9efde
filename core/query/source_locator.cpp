#include "core/query/source_locator.h"

#include "core/io/files.h"

#include <QDateTime>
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

std::optional<Ns> captureTimeOf(const Profile& profile) {
    constexpr Ns earliest = 1'400'000'000'000'000'000;
    for (const Rank& rank : profile.ranks)
        for (const Ns time : {rank.kernels.start.value(0), rank.info.endTime.value_or(0)})
            if (time > earliest)
                return time;
    return std::nullopt;
}

SourceLocator::SourceLocator(const Profile& profile, QStringList folders)
    : m_folders(std::move(folders)),
      m_profileFolder(QFileInfo(profile.path).isDir() ? profile.path : QFileInfo(profile.path).path()),
      m_recorded(profile), m_captureTime(captureTimeOf(profile)) {}

QString SourceLocator::find(const QString& file) const {
    for (const QString& folder : m_folders)
        if (QString found = findUnder(folder, file); !found.isEmpty())
            return found;
    // Merely testing a network path would contact its host.
    if (QDir::isAbsolutePath(file) && !file.startsWith("//") && QFileInfo(file).isFile())
        return file;
    return findUnder(m_profileFolder, file);
}

QString SourceLocator::pathOf(const Frame& frame) const {
    const QString path = frame.file.endsWith(".py") && frame.line > 0 ? find(frame.file) : QString();
    return !path.isEmpty() && QFileInfo(path).canonicalFilePath().endsWith(".py") ? path : QString();
}

std::optional<SourceExcerpt> SourceLocator::excerpt(const Frame& frame, int linesAround) const {
    const QString path = pathOf(frame);
    if (path.isEmpty())
        return std::nullopt;
    try {
        QString text = QString::fromUtf8(readSmallText(path)).remove('\r');
        if (text.endsWith('\n'))
            text.chop(1);
        const QStringList lines = text.split('\n');
        // The files of the bundled sample bear the date of the build.
        const bool isNewer =
            !path.startsWith(":/") &&
            (!m_captureTime || QFileInfo(path).lastModified().toMSecsSinceEpoch() > *m_captureTime / 1'000'000);
        const PythonOutline outline(lines);
        SourceExcerpt excerpt{path, std::max(1, frame.line - linesAround)};
        int last = frame.line + linesAround;
        if (frame.line > lines.size() || !outline.fits(frame.line, frame.function, true) ||
            (isNewer && !m_recorded.vouchFor(frame, outline))) {
            excerpt.state = SourceExcerpt::State::Changed;
            if (const std::optional<int> definition = outline.definitionOf(frame.function)) {
                excerpt.firstLine = *definition;
                last = *definition + 2 * linesAround;
            }
        } else if (isNewer && m_captureTime) {
            excerpt.state = SourceExcerpt::State::Newer;
        }
        excerpt.lines = lines.mid(excerpt.firstLine - 1, last - excerpt.firstLine + 1);
        return excerpt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace npulens
