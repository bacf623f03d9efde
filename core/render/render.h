#pragma once

#include "core/io/sink.h"
#include "core/query/source_locator.h"
#include "core/render/path_mask.h"
#include "core/result/result.h"

namespace npulens {

enum class Format : std::uint8_t { Table, Csv, Json, Markdown, Html, Xlsx, Svg, Folded };
/// As for --format, in the order of Format.
inline const QStringList formatNames{"table", "csv", "json", "md", "html", "xlsx", "svg", "folded"};

struct RenderOptions {
    Language language = Language::English;
    /// For the formats that are made to be sent: HTML, workbooks, SVG and Markdown.
    PathMask mask = PathMask();
    /// Of a table in text or Markdown, which then says that it is cut.
    std::size_t mostRows = std::numeric_limits<std::size_t>::max();
    /// Source lines enter a page only with this.
    const SourceLocator* sources = nullptr;
    /// The cells that a line of text may take; 0 for no limit.
    int width = 0;
    /// Without this, text for a terminal has only the first of many findings, and of the details of each.
    bool showsAll = false;
};

/// SVG and folded stacks need a result with a flame graph. Throws what the sink throws, and Error.
void render(const Result& result, Format format, const RenderOptions& options, const Sink& sink);
QByteArray rendered(const Result& result, Format format, const RenderOptions& options = {});

/// Empty unless the table has more rows.
Text cutNote(const Text& title, std::size_t shown, std::size_t all);

} // namespace npulens
