#include "core/render/document.h"

#include "core/base/format.h"
#include "core/render/html_page.h"
#include "core/render/svg_chart.h"

namespace npulens {
namespace {

Text cutNote(const Table& table, std::size_t mostRows) {
    return table.rows.size() <= mostRows ? Text()
                                         : Text::tr("%1: only the first %2 of %3 rows.")
                                               .arg(table.title)
                                               .arg(formatCount(static_cast<std::int64_t>(mostRows)))
                                               .arg(formatCount(std::ssize(table.rows)));
}

bool isEmpty(const Document::Section& section) {
    return section.charts.empty() && std::ranges::all_of(section.paragraphs, &Text::isEmpty) &&
           std::ranges::all_of(section.tables, [](const Table& table) { return table.rows.empty(); });
}

} // namespace

QByteArray documentText(const Document& document, TextDocument::Style style, Language language, std::size_t mostRows,
                        const PathMask& mask) {
    TextDocument text(style, language, mask);
    text.heading(document.title, 1);
    for (const Text& paragraph : document.summary)
        text.paragraph(paragraph);
    for (const Document::Section& section : document.sections) {
        if (isEmpty(section) || (section.tables.empty() && section.paragraphs.empty()))
            continue;
        text.heading(section.title, 2);
        for (const Text& paragraph : section.paragraphs)
            text.paragraph(paragraph);
        for (Table table : section.tables) {
            const Text note = cutNote(table, mostRows);
            table.rows.resize(std::min(table.rows.size(), mostRows));
            if (!table.rows.empty())
                text.table(table);
            text.paragraph(note);
        }
    }
    return text.toUtf8();
}

QByteArray documentHtml(const Document& document, Language language, const PathMask& mask) {
    constexpr std::size_t mostRows = 500;
    const auto words = [&](const Text& text) { return Html::text(mask(text.in(language))); };
    const auto paragraphs = [&words](const std::vector<Text>& texts) {
        Html html;
        for (const Text& text : texts)
            html += text.isEmpty() ? Html() : Html::element("p", words(text));
        return html;
    };
    HtmlPage page(language);
    Html body = paragraphs(document.summary);
    int number = 0;
    for (const Document::Section& section : document.sections) {
        Html charts;
        for (const BarChart& chart : section.charts)
            charts += svgChart(chart, language, mask);
        Html content = paragraphs(section.paragraphs) +
                       (charts.isEmpty() ? Html() : Html::element("div", "panels", charts) + Html::markup("<br>"));
        for (const Table& table : section.tables)
            if (!table.rows.empty())
                content += page.table(table, std::min(table.rows.size(), mostRows),
                                      [&mask](const Column&, std::size_t, const QString& text) {
                                          return Html::text(elided(mask(text), 400));
                                      }) +
                           paragraphs({cutNote(table, mostRows)});
        if (!isEmpty(section))
            body += page.section("part" + QString::number(++number), section.title, content);
    }
    return page.finish(words(document.title), body);
}

} // namespace npulens
