#pragma once

#include "core/import/discover/capture_time.h"
#include "core/import/discover/profile_file.h"
#include "core/io/read_context.h"
#include "core/model/profile.h"

#include <map>

namespace npulens {

/// How complete a capture some files make. Files of a lower standing never open in place of those of a higher standing.
enum class Standing : std::uint8_t {
    ForeignTrace, ///< No profiler wrote it.
    MemorySnapshot,
    RenamedTable, ///< Anyone may have made it, as an excerpt or a note.
    LoneTables,   ///< Tables with the profiler's names, but without its folder, a trace, a database or a description.
    Whole,
};

/// The files of one profiling window of one process. The files of one kind never hold the same data twice.
struct Capture {
    QString folder; ///< Or the file, where the capture has no folder of its own.
    std::map<FileKind, QStringList> files;
    CaptureInfo info;
    std::optional<std::int64_t> device; ///< Tells msprof's captures apart where they have no rank.
    bool isRaw = false;                 ///< It was never parsed.
    Diagnostics diagnostics;
    CaptureTime time;
    Standing standing = Standing::Whole;
    std::int64_t engine = 0;  ///< Tells apart serving engines that each count their ranks from 0.
    QStringList digestStamps; ///< The stamps that the indexes expect its digest to have.

    bool has(FileKind kind) const { return files.contains(kind); }
    bool hasMeasurements() const;
};

/// Whether the profiler made this folder for one capture: *_ascend_pt, *_ascend_ms or PROF_*, under any name.
bool isCaptureFolder(const QString& folder);
/// Whether this is a result file of the profiler that we do not read. Some look like files that we do read, and a
/// cluster holds thousands of them, so they are not even opened.
bool isOtherResult(const QString& name);
/// Whether this is a capture's folder of results, such as ASCEND_PROFILER_OUTPUT.
bool isResultFolder(const QString& folder);

/// `chosenFile`, if given, stands in for the others of its kind.
Capture readCaptureFolder(const QString& folder, const std::optional<ProfileFile>& chosenFile = {});
/// The files that lie directly in one of the user's own folders. Files that cannot belong together give separate
/// captures.
std::vector<Capture> readLooseFiles(const QString& folder, const Progress& progress);
/// The files of a cluster summary that lie directly in `folder`, if any do.
std::optional<Capture> readClusterSummary(const QString& folder);
/// One file, with the other slices of its export.
Capture readLoneFile(const ProfileFile& file);

} // namespace npulens
