#pragma once

#include "core/render/text_document.h"
#include "core/result/chart.h"

namespace npulens {

/// A result of paragraphs, charts and tables, for the terminal, Markdown or a page. Only a page has the charts.
struct Document {
    struct Section {
        Text title;
        std::vector<Text> paragraphs;
        std::vector<Table> tables;
        std::vector<BarChart> charts;
    };

    Text title;
    std::vector<Text> summary;
    std::vector<Section> sections;
};

/// Tables are cut to `mostRows`, which it says.
QByteArray documentText(const Document& document, TextDocument::Style style, Language language, std::size_t mostRows,
                        const PathMask& mask);
QByteArray documentHtml(const Document& document, Language language, const PathMask& mask);

} // namespace npulens
