#include "core/render/render.h"

#include "core/base/format.h"
#include "core/render/flame_writers.h"
#include "core/render/html_report.h"
#include "core/render/json_renderer.h"
#include "core/render/table_writers.h"
#include "core/render/text_document.h"
#include "core/render/workbook.h"

namespace npulens {
namespace {

const Flame& flameOf(const Result& result) {
    for (const Section& section : result.sections)
        for (const ResultBlock& block : section.blocks)
            if (const auto* flame = std::get_if<std::shared_ptr<const Flame>>(&block))
                return **flame;
    throw std::logic_error("The result has no flame graph.");
}

void renderWorkbook(const Result& result, const RenderOptions& options, const Sink& sink) {
    Workbook book(options.language, options.mask, sink);
    const std::vector<const Listing*> listings = result.listings();
    if (result.csv)
        book.add(result.csv());
    else
        for (const Listing* listing : listings)
            if (!listing->table.rows.empty() || listing == listings.front())
                book.add(listing->table);
    book.finish();
}

} // namespace

void render(const Result& result, Format format, const RenderOptions& options, const Sink& sink) {
    switch (format) {
    case Format::Table:
    case Format::Markdown:
        TextDocument(format, options, sink).write(result);
        return;
    case Format::Csv:
        writeCsv(result.csv ? result.csv() : result.listings().at(0)->table, options.language, sink);
        return;
    case Format::Json:
        renderJson(result, options.language, sink);
        return;
    case Format::Html:
        sink(renderReport({.result = result}, options));
        return;
    case Format::Xlsx:
        renderWorkbook(result, options, sink);
        return;
    case Format::Svg:
        sink(flameSvg(*result.data, flameOf(result), options.language, options.mask));
        return;
    case Format::Folded:
        sink(foldedStacks(*result.data, flameOf(result)));
        return;
    }
}

QByteArray rendered(const Result& result, Format format, const RenderOptions& options) {
    return collected([&](const Sink& sink) { render(result, format, options, sink); });
}

Text cutNote(const Text& title, std::size_t shown, std::size_t all) {
    return all <= shown ? Text()
                        : Text::tr("%1: only the first %2 of %3 rows.")
                              .arg(title)
                              .arg(formatCount(static_cast<std::int64_t>(shown)))
                              .arg(formatCount(static_cast<std::int64_t>(all)));
}

} // namespace npulens
