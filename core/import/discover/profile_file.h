#pragma once

#include "core/import/file_kind.h"

#include <QFileInfo>
#include <QStringList>

#include <cstdint>
#include <optional>
#include <vector>

namespace npulens {

bool isDatabase(FileKind kind);
bool isOfClusterSummary(FileKind kind);
/// Describes the capture and holds no measurement.
bool isDescription(FileKind kind);

struct ProfileFile {
    QString path;
    FileKind kind = FileKind::KernelDetails;
    QString stem; ///< The name without slice number, time stamp and extension.
    std::int64_t slice = 0;
    std::int64_t exportTime = 0;      ///< Seconds, from the name; 0 if it has none.
    std::optional<std::int64_t> rank; ///< From the name.
    bool knownByName = true;
    bool isForeignTrace = false; ///< See foreign_traces.h.
};

/// By the names that the profilers give.
std::optional<ProfileFile> recogniseByName(const QString& path);
/// For renamed files. Empty if the file is something else or cannot be read.
std::optional<ProfileFile> recogniseByContent(const QString& path);
/// Seconds since the epoch, from a 14 or 17 digit time in a name, taken as UTC.
std::optional<std::int64_t> timeInName(const QString& name);

} // namespace npulens
