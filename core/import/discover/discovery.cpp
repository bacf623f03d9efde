#include "core/import/discover/discovery.h"

#include "core/base/parallel.h"
#include "core/import/digest/digest_folder.h"
#include "core/import/discover/engines.h"
#include "core/import/discover/left_out.h"
#include "core/import/discover/merged_traces.h"
#include "core/import/discover/snapshot_files.h"
#include "core/import/discover/unpack.h"
#include "core/io/files.h"
#include "core/io/packed.h"
#include "core/model/shared_columns.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <array>

namespace npulens {
namespace {

constexpr int deepestFolder = 32;

Text whatIsSupported() {
    return Text::tr("Open a folder written by torch_npu.profiler, MindSpore or msprof, or one of its files: "
                    "kernel_details.csv, op_summary*.csv, trace_view.json, msprof_*.json or a profiler database. "
                    "PyTorch's GPU traces and memory snapshots open too, and any Chrome trace as a timeline.");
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
        return diagnostic(Text::tr("This archive is in a folder with other files."),
                          Text::tr("Open the archive itself."));
    static const QStringList otherPackers{"zst", "xz", "bz2", "7z", "rar", "lz4", "lz", "lzma", "lzo", "z", "zipx"};
    if (entry.isFile() && otherPackers.contains(entry.suffix().toLower())) {
        const Diagnostic reason = unknownPackingMethod(entry.filePath());
        return diagnostic(reason.cause, reason.nextStep);
    }
    return std::nullopt;
}

/// A packed rank or host among unpacked ones, as opposed to the archive that its neighbour came from.
bool isPackedPartOfJob(const QFileInfo& entry) {
    static const QRegularExpression packing(R"((\.tar)?\.\w+$)");
    const QString unpacked = entry.fileName().remove(packing);
    return entry.isFile() && isNamedLikePartOfJob(unpacked) && !entry.dir().exists(unpacked);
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
    Search(const Progress& progress, QStringList only) : m_progress(progress), m_only(std::move(only)) {}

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
                                    Text::tr("The folder cannot be read (%1).").arg(systemCause(EACCES)),
                                    Text::tr("Check that it exists and that you have permission to read it.")});
            return {};
        }

        if (!capture && holdsDigests(folder)) {
            m_digested.push_back(runOfDigests(folder));
            return {};
        }
        if (auto summary = readClusterSummary(capture ? folder + '/' + summaryFolderName : folder))
            m_summaries.push_back(std::move(*summary));
        if (capture)
            return {Run{{std::move(*capture)}}};

        std::ranges::move(unreachableEntries(folder), std::back_inserter(m_unreadable));
        std::vector<std::vector<Run>> members;
        for (Capture& loose : splitMergedTraces(readLooseFiles(folder, m_progress), m_progress))
            members.push_back({Run{{std::move(loose)}}});
        for (Capture& snapshot : readSnapshotsIn(folder, m_progress))
            members.push_back({Run{{std::move(snapshot)}}});
        const bool hasLeftovers = holdsLeftoversOfSnapshots(folder);
        QStringList subfolders;
        for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
            if (hasLeftovers && (entry.fileName() == "FRAMEWORK" || entry.fileName().startsWith("PROF_")))
                continue;
            if (rankCopyFolderNames.contains(entry.fileName()) && entry.dir().dirName() == summaryFolderName)
                continue;
            if (depth == 0 && !m_only.isEmpty() && !m_only.contains(entry.fileName()))
                continue;
            if (auto reason = unsupported(entry)) {
                const bool isLost = isPackedPartOfJob(entry);
                if (isLost && isArchive(entry.fileName()))
                    reason->nextStep = Text::tr("Unpack it here, or open the archive itself.");
                reason->level = isLost ? Diagnostic::Level::Loss : reason->level;
                (isLost ? m_unreadable : m_unsupported).push_back(*reason);
            } else if (entry.isDir() && depth < deepestFolder) {
                subfolders << entry.filePath();
            } else if (entry.isDir() && !QDir(entry.filePath()).isEmpty()) {
                m_unreadable.push_back(
                    {"limit-exceeded", Diagnostic::Level::Loss, entry.filePath(),
                     Text::tr("This folder is more than %1 levels deep, and was not searched.").arg(deepestFolder),
                     Text::tr("Move it up, or open a folder that is closer to it.")});
            }
        }
        std::vector<std::optional<Capture>> captures(subfolders.size());
        parallelFor(captures.size(), [&](std::size_t index, std::size_t) {
            m_progress.throwIfCancelled();
            std::optional<Capture>& capture = captures[index] = captureAt(subfolders.at(static_cast<qsizetype>(index)));
            if (capture)
                m_shared.share(capture->info.layout);
        });
        std::vector<Capture*> siblings;
        siblings.reserve(members.size() + captures.size());
        for (std::vector<Run>& loose : members)
            siblings.push_back(&loose.front().captures.front());
        for (std::optional<Capture>& each : captures)
            if (each)
                siblings.push_back(&*each);
        markEngines(siblings);
        for (qsizetype index = 0; index < subfolders.size(); ++index)
            members.push_back(inFolder(subfolders[index], depth + 1, std::move(captures[index])));
        return combineRuns(std::move(members));
    }

    std::vector<Run>& digested() { return m_digested; }
    const std::vector<Capture>& summaries() const { return m_summaries; }
    const Diagnostics& unreadable() const { return m_unreadable; }
    const Diagnostics& unsupportedEntries() const { return m_unsupported; }

private:
    const Progress& m_progress;
    QStringList m_only;
    QSet<QString> m_visited;
    SharedColumns m_shared;
    std::vector<Run> m_digested;
    std::vector<Capture> m_summaries;
    Diagnostics m_unreadable;
    Diagnostics m_unsupported;
};

Run runOfFile(const QString& path, const Progress& progress) {
    QFile readable(path);
    openForReading(readable);
    if (auto snapshot = readSnapshotFile(path))
        return {{std::move(*snapshot)}};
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
    if (!capture.isEmpty() && (file ? !file->isForeignTrace : isResultFolder(folder)))
        return {{readCaptureFolder(capture, file)}};
    if (!file)
        throw Error("no-profile", path,
                    readable.size() == 0 ? Text::tr("The file is empty.")
                                         : Text::tr("This file is not a kernel table, trace or profiler database."),
                    whatIsSupported());
    return {splitMergedTraces({readLoneFile(*file)}, progress)};
}

bool hasMeasurements(const Run& run) {
    return run.summary || std::ranges::any_of(run.captures, &Capture::hasMeasurements);
}

/// Whether the loader knows its step times when it checks them against a summary's. Those of a trace come too late.
bool hasTablesOfSteps(const Capture& capture) {
    using enum FileKind;
    return std::ranges::any_of(
        std::array{KernelDetails, OpSummary, StepTimes, FrameworkDatabase, MsprofDatabase, AnalysisDatabase},
        [&capture](FileKind kind) { return capture.has(kind); });
}

/// Those that lie beside the summary or, if none does and it is the only one, all. The loader checks that it fits
/// them, so a run that cannot be checked gets it only as its sole neighbour.
std::vector<Run*> runsOfSummary(const Capture& summary, bool isOnlySummary, std::vector<Run>& runs) {
    const QFileInfo folder(summary.folder);
    const QString home = (folder.fileName() == summaryFolderName ? folder.path() : summary.folder) + '/';
    std::vector<Run*> all;
    std::vector<Run*> beside;
    for (Run& run : runs) {
        // A table that knows no rank is no part of a cluster.
        if (run.standing() <= Standing::MemorySnapshot ||
            (run.standing() != Standing::Whole && !run.captures.front().info.rank))
            continue;
        all.push_back(&run);
        if (std::ranges::all_of(run.captures,
                                [&home](const Capture& capture) { return (capture.folder + '/').startsWith(home); }))
            beside.push_back(&run);
    }
    if (beside.size() == 1)
        return beside;
    std::vector<Run*> possible = beside.empty() && isOnlySummary ? all : beside;
    std::erase_if(possible, [](const Run* run) { return std::ranges::none_of(run->captures, hasTablesOfSteps); });
    return possible;
}

void addSummaries(std::vector<Capture> summaries, std::vector<Run>& runs) {
    std::vector<Run> alone;
    std::ranges::stable_sort(summaries, {}, [](const Capture& summary) { return summary.folder.count('/'); });
    for (const Capture& summary : summaries) {
        const std::vector<Run*> own = runsOfSummary(summary, summaries.size() == 1, runs);
        for (Run* run : own)
            run->summary = summary;
        if (own.empty())
            alone.push_back({{}, summary});
    }
    runs.insert(runs.end(), alone.begin(), alone.end());
}

/// Digests give way to the captures that they were made from.
void addDigested(std::vector<Run> digested, Discovery& found) {
    QSet<QString> folders;
    for (const Run& run : found.runs)
        for (const Capture& capture : run.captures)
            folders.insert(capture.folder);
    for (Run& run : digested) {
        if (!hasMeasurements(run) && found.runs.empty() && digested.size() == 1 && !run.diagnostics.empty())
            throw Error(run.diagnostics.back());
        if (hasMeasurements(run) && std::ranges::none_of(run.captures, [&folders](const Capture& each) {
                return folders.contains(each.folder);
            }))
            found.runs.push_back(std::move(run));
    }
}

/// A capture learns its rank when it is parsed, if the profiler could not describe it before.
bool mayBeRankOf(const Run& run, const Capture& capture) {
    constexpr Ns startsOfOneJob = 60'000'000'000;
    if (capture.info.rank || capture.device || run.captures.empty() || !run.captures.front().info.rank ||
        run.captures.front().info.worldSize == std::ssize(run.captures))
        return false;
    const auto lead = timeAfter(capture.time, run.clocks());
    return lead && std::abs(*lead) < startsOfOneJob;
}

bool isNewerThan(const Run& run, const Capture& capture) {
    // A summary that stands alone was made from the captures beside it.
    if (run.captures.empty())
        return false;
    return run.standing() != Standing::Whole ||
           timeAfter(capture.time, run.clocks()).value_or(Run{{capture}}.time() - run.time()) > 0;
}

} // namespace

Diagnostics explainUnparsed(const Discovery& found, std::size_t index, bool isDefault) {
    const Run& shown = found.runs[index];
    Diagnostics reasons;
    const auto explain = [&](const Run& run) {
        // One capture speaks for its run.
        const auto first = [&run](const auto& holds) {
            const auto capture = std::ranges::find_if(
                run.captures, [&](const Capture& each) { return !each.hasMeasurements() && holds(each); });
            return capture != run.captures.end() ? std::optional(explainEmptyCapture(*capture)) : std::nullopt;
        };
        const auto newer = first([&](const Capture& capture) { return isDefault && isNewerThan(shown, capture); });
        if (const auto lost = first([&](const Capture& capture) { return mayBeRankOf(shown, capture); })) {
            reasons.push_back(*lost);
        } else if (newer) {
            reasons.push_back({"newer-unparsed", Diagnostic::Level::Warning, newer->file,
                               Text::sentences({newer->cause, Text::tr("It is newer than the run that is shown.")}),
                               newer->nextStep});
        } else if (!hasMeasurements(run)) {
            // It belongs to another run, so the one that opens has lost nothing.
            reasons.emplace_back(explainEmptyCapture(run.captures.front())).level = Diagnostic::Level::Warning;
        }
    };
    std::ranges::for_each(found.unparsed, explain);
    for (const Run& run : found.runs)
        if (&run != &shown)
            explain(run);
    return reasons;
}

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

Discovery survey(const QString& path, const Progress& progress, const QStringList& only) {
    const QFileInfo target(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    if (!target.exists() && path.contains(QChar::ReplacementCharacter))
        throw Error("missing-path", path, Text::tr("The path is not UTF-8, so it cannot be opened."),
                    Text::tr("Rename it, and open the folder again."));
    if (path.isEmpty() || !target.exists())
        throw missingPath(path, Text::tr("Check the path, or copy the profile to this machine first."));
    if (const auto reason = unsupported(target))
        throw Error(*reason);

    Search search(progress, only);
    Discovery found;
    if (target.isFile() && isDigestName(target.filePath()))
        search.digested() = {runOfDigests(target.filePath())};
    else if (target.isFile())
        found.runs = {runOfFile(target.filePath(), progress)};
    else if (const QString capture = captureAround(target.filePath()); !capture.isEmpty())
        found.runs = {Run{{readCaptureFolder(capture)}}};
    else
        found.runs = search.inFolder(target.filePath(), 0, captureAt(target.filePath()));

    std::ranges::copy_if(found.runs, std::back_inserter(found.unparsed), std::not_fn(hasMeasurements));
    std::erase_if(found.runs, [](const Run& run) { return !hasMeasurements(run); });
    addSummaries(search.summaries(), found.runs);
    addDigested(std::move(search.digested()), found);
    found.diagnostics = search.unreadable();
    found.passedOver = search.unsupportedEntries();

    std::ranges::for_each(found.runs, numberEngines);
    for (Run& run : found.runs)
        std::ranges::stable_sort(run.captures, {}, [](const Capture& c) { return std::pair(c.info.rank, c.device); });
    std::ranges::stable_sort(found.runs, std::greater(),
                             [](const Run& run) { return std::pair(run.standing(), run.time()); });
    return found;
}

Discovery discover(const QString& path, const Progress& progress) {
    Discovery found = survey(path, progress);
    if (!found.runs.empty())
        return found;
    if (!found.unparsed.empty())
        throw Error(explainEmptyCapture(found.unparsed.front().captures.front()));
    for (const Diagnostics& reasons : {found.diagnostics, found.passedOver})
        if (!reasons.empty())
            throw Error(reasons.front());
    throw Error(explainEmptyCapture({QDir::cleanPath(QFileInfo(path).absoluteFilePath())}));
}

} // namespace npulens
