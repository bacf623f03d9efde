#pragma once

#include "core/io/sink.h"
#include "core/render/path_mask.h"
#include "core/result/table.h"

namespace npulens {

/// UTF-8 with a BOM and CRLF, which Excel opens in any locale. No cell is a formula.
void writeCsv(const Table& table, Language language, const Sink& sink);
void writeMarkdown(const Table& table, Language language, const PathMask& mask, const Sink& sink);

/// Without control characters, which a terminal would obey.
QString printable(const QString& text);
QString escapedMarkdown(const QString& text);

} // namespace npulens
