#pragma once

#include "core/analyses/analysis.h"
#include "core/render/render.h"

namespace npulens {

/// Those that a command can write. The first is its default.
using Formats = std::vector<Format>;

inline const Formats tableFormats{Format::Table,    Format::Csv,  Format::Json,
                                  Format::Markdown, Format::Html, Format::Xlsx};
inline const Formats reportFormats{Format::Html, Format::Xlsx};
Formats formatsOf(const Analysis& analysis);

/// The format that a file's ending names, if it names one.
std::optional<Format> formatOfEnding(const QString& path);
/// The format for a file of that name; an empty one is standard output. Throws UsageError for an ending that is none of
/// `writable`.
Format formatForFile(const QString& path, const Formats& writable);

} // namespace npulens
