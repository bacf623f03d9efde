#include "core/import/assemble/capture_files.h"

#include "core/import/assemble/completeness.h"
#include "core/import/discover/discovery.h"
#include "core/import/discover/unpack.h"

#include <filesystem>

namespace npulens {
namespace {

std::pair<qint64, qint64> stampOf(const QString& path) {
    const QFileInfo file(path);
    std::error_code error;
    // QFileInfo's time would look up the time zone, for each of a cluster's thousands of files.
    return {file.size(), std::filesystem::last_write_time(file.filesystemFilePath(), error).time_since_epoch().count()};
}

} // namespace

CaptureFiles::CaptureFiles(Capture capture, const LoadOptions& options, StringPool& strings, StackTree& stacks,
                           Progress& progress)
    : m_capture(std::move(capture)), m_options(options), m_strings(strings), m_stacks(stacks), m_progress(progress),
      m_diagnostics(m_capture.diagnostics) {
    if (!m_capture.hasMeasurements()) {
        m_diagnostics.push_back(explainEmptyCapture(m_capture));
        return;
    }
    std::erase_if(m_capture.files, [&options](const auto& entry) {
        return entry.first != FileKind::Digest &&
               options.source == (isDatabase(entry.first) ? Source::Text : Source::Database);
    });
    if (!m_capture.hasMeasurements())
        m_diagnostics.push_back({"no-profile", Diagnostic::Level::Loss, m_capture.folder,
                                 options.source == Source::Text ? Text::tr("This capture has no text export.")
                                                                : Text::tr("This capture has no database export."),
                                 Text::tr("Leave out --source.")});
}

qint64 CaptureFiles::bytesOf(const Readers& sources) const {
    qint64 bytes = 0;
    for (const Reader* reader : sources)
        for (const QString& path : bytes == 0 ? pathsOf(reader->kind) : QStringList())
            bytes += QFileInfo(path).size();
    return bytes;
}

void CaptureFiles::tryEach(const Readers& sources, const std::function<bool(const Reader&, const QStringList&)>& read) {
    for (const Reader* reader : sources) {
        const QStringList paths = pathsOf(reader->kind);
        try {
            bool content = false;
            withPlainFiles(paths, context(), [&](const QStringList& plain) { content = read(*reader, plain); });
            m_read += paths;
            m_read.removeDuplicates();
            if (content)
                return;
        } catch (const Error& error) {
            report(error, paths.first());
            m_capture.files.erase(reader->kind);
        }
    }
}

void CaptureFiles::report(const Error& error, const QString& file) {
    Diagnostic& added = m_diagnostics.emplace_back(error.diagnostic());
    added.file = added.file.isEmpty() ? file : added.file;
}

void CaptureFiles::reportIfIncomplete(std::optional<FileKind> table, const Text& evidence) {
    if (!table || !m_capture.has(*table) || evidence.isEmpty())
        return;
    const QStringList& files = m_capture.files.at(*table);
    if (std::ranges::none_of(m_diagnostics, [&files](const Diagnostic& known) {
            return known.level == Diagnostic::Level::Loss && files.contains(known.file);
        }))
        m_diagnostics.push_back(incompleteTable(files.last(), evidence));
}

void CaptureFiles::stampFiles() {
    for (const auto& [kind, paths] : m_capture.files)
        for (const QString& path : isDescription(kind) ? QStringList() : paths)
            m_stamps.insert(path, stampOf(path));
}

void CaptureFiles::reportChangedFiles() {
    for (const QString& file : std::as_const(m_read))
        if (m_stamps.value(file) != stampOf(file))
            m_diagnostics.push_back({"changed-file", Diagnostic::Level::Loss, file,
                                     Text::tr("The file changed while it was being read."),
                                     Text::tr("Wait until it has been written or copied, and open it again.")});
}

} // namespace npulens
