#include "core/import/discovery.h"

#include "core/import/unpack.h"
#include "core/util/files.h"
#include "core/util/parallel.h"

#include <QDir>
#include <QSet>

#include <algorithm>

namespace npulens {
namespace {

constexpr int deepestFolder = 6;

Text whatIsSupported() {
    return Text::tr("Open a folder written by torch_npu.profiler, MindSpore or msprof, or one of its files: "
                    "kernel_details.csv, op_summary*.csv, trace_view.json, msprof_*.json or a profiler database. "
                    "PyTorch's GPU traces open too.");
}

/// Things that users take for a profile, and why they are none that we can open.
std::optional<Diagnostic> unsupported(const QFileInfo& entry) {
    const QString name = entry.fileName();
    const auto diagnostic = [&](const Text& cause, const Text& nextStep) {
        return Diagnostic{"unsupported-input", Diagnostic::Level::Note, entry.filePath(), cause, nextStep};
    };
    if (name.startsWith("OPPROF_"))
        return diagnostic(Text::tr("Single-operator profiles from msprof op are not supported."), whatIsSupported());
    if (name.startsWith("aicore_intermediate_"))
        return diagnostic(Text::tr("MindSpore's older profile format is not supported."), whatIsSupported());
    if (entry.isFile() && isArchive(name))
        return diagnostic(Text::tr("This archive lies among other files."), Text::tr("Open the archive itself."));
    if (entry.isFile() && QStringList{"zst", "xz", "bz2", "7z", "rar"}.contains(entry.suffix().toLower()))
        return diagnostic(Text::tr("This file is compressed."), Text::tr("Unpack it and open the result."));
    return std::nullopt;
}

/// The capture that a folder of results, or a device's folder, lies in.
QString captureAround(const QString& folder) {
    QString current = isResultFolder(folder) ? QFileInfo(folder).path() : folder;
    if (QFileInfo(current).fileName().startsWith("device_") && isCaptureFolder(QFileInfo(current).path()))
        current = QFileInfo(current).path();
    return current != folder ? current : QString();
}

std::optional<Capture> captureAt(const QString& folder) {
    return isCaptureFolder(folder) ? std::optional(readCaptureFolder(folder)) : std::nullopt;
}

class Search {
public:
    explicit Search(const LoadProgress& progress) : m_progress(progress) {}

    /// `capture` is the one that the folder is, if it is one.
    std::vector<Run> inFolder(const QString& folder, int depth, std::optional<Capture> capture) {
        m_progress.throwIfCancelled();
        // Links may loop, or lead to one capture twice.
        const QString canonical = QFileInfo(folder).canonicalFilePath();
        if (m_visited.contains(canonical))
            return {};
        m_visited.insert(canonical);
        if (!QDir(folder).isReadable()) {
            m_unreadable.push_back({"unreadable-file", Diagnostic::Level::Loss, folder,
                                    Text::tr("The folder cannot be read."),
                                    Text::tr("Check that it exists and that you may read it.")});
            return {};
        }

        if (auto summary = readClusterSummary(capture ? folder + '/' + summaryFolderName : folder))
            m_summaries.push_back(std::move(*summary));
        if (capture)
            return {Run{{std::move(*capture)}}};

        std::vector<std::vector<Run>> members;
        for (Capture& loose : readLooseFiles(folder))
            members.push_back({Run{{std::move(loose)}}});
        QStringList subfolders;
        for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
            if (const auto reason = unsupported(entry))
                m_unsupported.push_back(*reason);
            else if (entry.isDir() && depth < deepestFolder)
                subfolders << entry.filePath();
        }
        std::vector<std::optional<Capture>> captures(subfolders.size());
        parallelFor(captures.size(), [&](std::size_t index, std::size_t) {
            m_progress.throwIfCancelled();
            captures[index] = captureAt(subfolders.at(static_cast<qsizetype>(index)));
        });
        for (qsizetype index = 0; index < subfolders.size(); ++index)
            members.push_back(inFolder(subfolders[index], depth + 1, std::move(captures[index])));
        return combineRuns(std::move(members));
    }

    const std::vector<Capture>& summaries() const { return m_summaries; }
    const Diagnostics& unreadable() const { return m_unreadable; }
    const Diagnostics& unsupportedEntries() const { return m_unsupported; }

private:
    const LoadProgress& m_progress;
    QSet<QString> m_visited;
    std::vector<Capture> m_summaries;
    Diagnostics m_unreadable;
    Diagnostics m_unsupported;
};

Run runOfFile(const QString& path) {
    QFile readable(path);
    openForReading(readable);
    auto file = recogniseByName(path);
    if (!file)
        file = recogniseByContent(path);
    const QString folder = QFileInfo(path).path();
    if (file && isOfClusterSummary(file->kind)) {
        // The file brings the others of its form, text or database.
        Capture summary = readClusterSummary(folder).value_or(Capture{folder});
        std::erase_if(summary.files,
                      [&](const auto& entry) { return isDatabase(entry.first) != isDatabase(file->kind); });
        summary.files[file->kind] = QStringList{path};
        return {{}, summary};
    }
    const QString capture = isCaptureFolder(folder) ? folder : captureAround(folder);
    if (!capture.isEmpty() && (file || isResultFolder(folder)))
        return {{readCaptureFolder(capture, file)}};
    if (!file)
        throw Error("no-profile", path,
                    readable.size() == 0 ? Text::tr("The file is empty.")
                                         : Text::tr("This file is no kernel table, trace or profiler database."),
                    whatIsSupported());
    return {{readLoneFile(*file)}};
}

bool hasMeasurements(const Run& run) {
    return run.summary || std::ranges::any_of(run.captures, &Capture::hasMeasurements);
}

/// A summary goes with the runs beside it or, if it is the only one, with all. The loader checks that it fits them.
void addSummaries(std::vector<Capture> summaries, std::vector<Run>& runs) {
    std::vector<Run> alone;
    std::ranges::stable_sort(summaries, {}, [](const Capture& summary) { return summary.folder.count('/'); });
    for (const Capture& summary : summaries) {
        const QFileInfo folder(summary.folder);
        const QString home = (folder.fileName() == summaryFolderName ? folder.path() : summary.folder) + '/';
        const auto isBeside = [&](const Capture& capture) {
            return summaries.size() == 1 || (capture.folder + '/').startsWith(home);
        };
        bool isTaken = false;
        for (Run& run : runs) {
            if (std::ranges::all_of(run.captures, isBeside)) {
                run.summary = summary;
                isTaken = true;
            }
        }
        if (!isTaken)
            alone.push_back({{}, summary});
    }
    runs.insert(runs.end(), alone.begin(), alone.end());
}

} // namespace

Diagnostic explainEmptyCapture(const Capture& capture) {
    if (!capture.isRaw)
        return {"no-profile", Diagnostic::Level::Loss, capture.folder, Text::tr("No profiler results were found here."),
                whatIsSupported()};
    QString command = "msprof --export=on --output=<folder>";
    if (capture.info.framework == "MindSpore")
        command = "mindspore.profiler.profiler.analyse(\"<folder>\")";
    else if (QDir(capture.folder).exists("FRAMEWORK") || capture.has(FileKind::ProfilerInfo) ||
             capture.folder.endsWith("_ascend_pt"))
        command = "torch_npu.profiler.profiler.analyse(\"<folder>\")";
    return {"raw-capture", Diagnostic::Level::Loss, capture.folder,
            Text::tr("This capture is raw: it has not been parsed yet."),
            Text::tr("On a machine with CANN, run %1 and open the folder again.").arg(command)};
}

Discovery discover(const QString& path, const LoadProgress& progress) {
    const QFileInfo target(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    if (path.isEmpty() || !target.exists())
        throw Error("missing-path", path, Text::tr("There is no such file or folder."),
                    Text::tr("Check the path, or copy the profile to this machine first."));
    if (const auto reason = unsupported(target))
        throw Error(*reason);

    Search search(progress);
    Discovery found;
    if (target.isFile())
        found.runs = {runOfFile(target.filePath())};
    else if (const QString capture = captureAround(target.filePath()); !capture.isEmpty())
        found.runs = {Run{{readCaptureFolder(capture)}}};
    else
        found.runs = search.inFolder(target.filePath(), 0, captureAt(target.filePath()));

    for (const Run& run : found.runs)
        if (!hasMeasurements(run))
            found.diagnostics.push_back(explainEmptyCapture(run.captures.front()));
    std::erase_if(found.runs, [](const Run& run) { return !hasMeasurements(run); });
    addSummaries(search.summaries(), found.runs);
    if (found.runs.empty()) {
        for (const Diagnostics& reasons : {found.diagnostics, search.unreadable(), search.unsupportedEntries()})
            if (!reasons.empty())
                throw Error(reasons.front());
        throw Error(explainEmptyCapture({target.filePath()}));
    }
    // They belong to other runs, so the one that opens has lost nothing.
    for (Diagnostic& diagnostic : found.diagnostics)
        diagnostic.level = Diagnostic::Level::Warning;
    found.diagnostics.insert(found.diagnostics.end(), search.unreadable().begin(), search.unreadable().end());

    for (Run& run : found.runs)
        std::ranges::stable_sort(run.captures, {}, [](const Capture& c) { return std::pair(c.info.rank, c.device); });
    std::ranges::stable_sort(found.runs, std::greater(), &Run::time);
    return found;
}

} // namespace npulens
