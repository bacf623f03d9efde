#include "core/import/discover/capture.h"

#include "core/import/discover/capture_info.h"
#include "core/import/discover/file_choice.h"
#include "core/import/discover/left_out.h"
#include "core/import/discover/snapshot_files.h"
#include "core/import/discover/stray_files.h"
#include "core/import/discover/unpack.h"
#include "core/io/files.h"

#include <QDir>

#include <algorithm>

namespace npulens {
namespace {

using Files = std::vector<ProfileFile>;
const QString frameworkResults = "ASCEND_PROFILER_OUTPUT";
const QString msprofResults = "mindstudio_profiler_output";

QStringList subfolders(const QString& folder, const QString& prefix) {
    return entriesStartingWith(folder, prefix, QDir::Dirs);
}

Files filesIn(const QString& folder, bool isProfilersFolder, const Progress* progress = nullptr) {
    Files files;
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
        if (progress != nullptr)
            progress->throwIfCancelled();
        auto file = recogniseByName(entry.filePath());
        // No profiler puts a time into this name, so it is somebody's copy and no newer export.
        if (file && file->kind == FileKind::KernelDetails && file->exportTime != 0 &&
            QFileInfo::exists(folder + "/kernel_details.csv"))
            continue;
        if (!file && hasSuffixOfResult(entry.fileName()) && !isArchive(entry.fileName()) &&
            !(isProfilersFolder && isOtherResult(entry.fileName())))
            file = recogniseByContent(entry.filePath());
        if (file && !isOfClusterSummary(file->kind))
            files.push_back(*file);
    }
    return files;
}

void append(Files& files, const Files& more) {
    files.insert(files.end(), more.begin(), more.end());
}

Files takeForeignTraces(Files& files) {
    Files foreign;
    std::ranges::copy_if(files, std::back_inserter(foreign), &ProfileFile::isForeignTrace);
    std::erase_if(files, std::mem_fn(&ProfileFile::isForeignTrace));
    return foreign;
}

/// Adds the files that no better place has supplied.
void appendMissing(Files& files, Files more) {
    Files named = files;
    std::erase_if(named, [](const ProfileFile& file) { return !file.knownByName; });
    std::erase_if(more, [&named](const ProfileFile& file) {
        return std::ranges::find(named, file.kind, &ProfileFile::kind) != named.end();
    });
    append(files, more);
}

Files msprofFiles(const QString& folder) {
    Files files = filesIn(folder + '/' + msprofResults, true);
    append(files, filesIn(folder + "/analyze", true));
    // The older layout. Where both exist they are two exports of the same data.
    Files older;
    for (const QString& device : subfolders(folder, "device_"))
        for (const char* results : {"/summary", "/timeline"})
            append(older, filesIn(device + results, true));
    std::erase_if(older, [&](const ProfileFile& file) { return !file.knownByName || hasFamily(files, file.kind); });
    append(files, older);
    const bool hasOwnTable = std::ranges::any_of(
        files, [](const ProfileFile& file) { return file.kind == FileKind::OpSummary && file.knownByName; });
    appendMissing(files, filesIn(folder, true));
    // msprof writes no such table, which would be read in place of its own.
    if (hasOwnTable)
        std::erase_if(files, [](const ProfileFile& file) { return file.kind == FileKind::KernelDetails; });
    return files;
}

/// A framework capture holds msprof's capture of the same window. Where it holds several, the newest of each device.
QStringList nestedCaptures(const QString& folder) {
    std::map<QStringList, QString> newest;
    for (const QString& nested : subfolders(folder, "PROF_")) {
        QString& best = newest[QDir(nested).entryList({"device_*"}, QDir::Dirs, QDir::Name)];
        if (best.isEmpty() || timeInName(QFileInfo(nested).fileName()) >= timeInName(QFileInfo(best).fileName()))
            best = nested;
    }
    QStringList folders;
    for (const auto& [devices, nested] : newest)
        folders << nested;
    return folders;
}

bool isFrameworkFolder(const QDir& folder) {
    return folder.exists("FRAMEWORK") || folder.dirName().endsWith("_ascend_pt") ||
           folder.dirName().endsWith("_ascend_ms");
}

bool hasRawData(const QString& folder) {
    const QStringList devices = subfolders(folder, "device_");
    return QDir(folder).exists("host/data") ||
           std::ranges::any_of(devices, [](const QString& device) { return QDir(device).exists("data"); });
}

Capture described(Capture capture, const std::optional<ProfileFile>& chosenFile = {}) {
    describeCapture(capture);
    dropStrayFiles(capture, chosenFile);
    measureTime(capture);
    return capture;
}

Standing standingOfLoose(const Files& files) {
    const auto isMoreThanTable = [](const ProfileFile& file) {
        return familyOf(file.kind) == FileKind::FrameworkTrace || familyOf(file.kind) == FileKind::FrameworkDatabase ||
               file.kind == FileKind::ProfilerInfo;
    };
    if (std::ranges::any_of(files, isMoreThanTable))
        return Standing::Whole;
    return std::ranges::any_of(files, &ProfileFile::knownByName) ? Standing::LoneTables : Standing::RenamedTable;
}

} // namespace

bool Capture::hasMeasurements() const {
    return std::ranges::any_of(files, [](const auto& entry) { return !isDescription(entry.first); });
}

bool isOtherResult(const QString& name) {
    static const QStringList prefixes{"api_statistic", "op_statistic", "operator_",  "memory_record", "npu_m",
                                      "communication", "l2_cache",     "step_trace", "msprof_tx",     "task_time"};
    return std::ranges::any_of(prefixes, [&](const QString& prefix) { return name.startsWith(prefix); });
}

bool isResultFolder(const QString& folder) {
    const QFileInfo entry(folder);
    const bool inDevice = entry.dir().dirName().startsWith("device_");
    return entry.fileName() == frameworkResults || entry.fileName() == msprofResults ||
           (entry.fileName() == "analyze" && entry.dir().dirName().startsWith("PROF_")) ||
           (inDevice && (entry.fileName() == "summary" || entry.fileName() == "timeline"));
}

bool isCaptureFolder(const QString& folder) {
    const QDir dir(folder);
    if (dir.exists(frameworkResults))
        return true;
    if (holdsLeftoversOfSnapshots(folder))
        return false;
    const QStringList devices = subfolders(folder, "device_");
    const bool hasOldResults = std::ranges::any_of(devices, [](const QString& device) {
        return QDir(device).exists("summary") || QDir(device).exists("timeline");
    });
    const bool describesNested =
        dir.entryList({"profiler_info*.json"}, QDir::Files).size() == 1 && !subfolders(folder, "PROF_").isEmpty();
    const bool holdsCaptures = !dir.entryList({"*_ascend_??"}, QDir::Dirs).isEmpty();
    return !holdsCaptures &&
           (isFrameworkFolder(dir) || describesNested || dir.exists(msprofResults) ||
            (dir.dirName().startsWith("PROF_") && dir.exists("analyze")) || hasOldResults || hasRawData(folder));
}

Capture readCaptureFolder(const QString& folder, const std::optional<ProfileFile>& chosenFile) {
    Capture capture{folder};
    Files own = filesIn(folder + '/' + frameworkResults, true);
    appendMissing(own, msprofFiles(folder));
    for (const ProfileFile& file : takeForeignTraces(own))
        capture.diagnostics.push_back(strayFile(file.path));
    chooseSources(own, capture);
    const Capture outer = capture;
    const QStringList nested = nestedCaptures(folder);
    for (const QString& inner : nested) {
        Files files = msprofFiles(inner);
        std::erase_if(files, [&](const ProfileFile& file) { return outer.has(file.kind) || !file.knownByName; });
        chooseSources(files, capture);
    }
    if (chosenFile) {
        const auto isReplaced = [&](FileKind kind) {
            return familyOf(kind) == familyOf(chosenFile->kind) ||
                   (familyOf(chosenFile->kind) == FileKind::FrameworkDatabase && !isDatabase(kind) &&
                    !isDescription(kind));
        };
        std::erase_if(capture.files, [&](const auto& entry) { return isReplaced(entry.first); });
        std::erase_if(capture.diagnostics, [&](const Diagnostic& about) {
            const auto file = recogniseByName(about.file);
            return !file || isReplaced(file->kind);
        });
        chooseSources(exportOf(*chosenFile), capture);
    }
    capture.isRaw = !capture.hasMeasurements() &&
                    (QDir(folder).exists("FRAMEWORK") || hasRawData(folder) || std::ranges::any_of(nested, hasRawData));
    return described(capture, chosenFile);
}

std::vector<Capture> readLooseFiles(const QString& folder, const Progress& progress) {
    Files files = filesIn(folder, false, &progress);
    const Files foreign = takeForeignTraces(files);
    std::map<FileKind, std::set<QString>> sources;
    for (const ProfileFile& file : files)
        if (!isDescription(file.kind))
            sources[familyOf(file.kind)].insert(file.knownByName && !file.rank ? QString() : file.stem);
    const bool isOneCapture = std::ranges::all_of(sources, [](const auto& entry) { return entry.second.size() == 1; });

    // Which trace goes with which of several tables is anyone's guess, so then each renamed file stands alone.
    std::map<QString, Files> groups;
    for (const ProfileFile& file : files) {
        if (isOneCapture || (file.knownByName && !file.rank))
            groups[{}].push_back(file);
        else
            groups[file.rank ? '/' + QString::number(*file.rank) : file.stem].push_back(file);
    }
    std::vector<Capture> captures;
    for (const auto& [name, group] : groups) {
        Capture capture{name.isEmpty() ? folder : group.front().path};
        progress.throwIfCancelled();
        chooseSources(group, capture);
        capture.standing = standingOfLoose(group);
        if (capture.hasMeasurements())
            captures.push_back(described(capture));
    }
    std::ranges::transform(foreign, std::back_inserter(captures), readLoneFile);
    return captures;
}

std::optional<Capture> readClusterSummary(const QString& folder) {
    Capture summary{folder};
    for (const QString& path : entriesStartingWith(folder, {}, QDir::Files))
        if (const auto file = recogniseByName(path); file && isOfClusterSummary(file->kind) && !summary.has(file->kind))
            summary.files[file->kind] << file->path;
    return summary.files.empty() ? std::nullopt : std::optional(summary);
}

Capture readLoneFile(const ProfileFile& file) {
    Capture capture{file.path};
    chooseSources(exportOf(file), capture);
    capture.info.isForeignTrace = file.isForeignTrace;
    if (file.isForeignTrace)
        capture.standing = Standing::ForeignTrace;
    return described(capture);
}

} // namespace npulens
