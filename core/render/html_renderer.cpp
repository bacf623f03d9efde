#include "core/render/html_renderer.h"

#include "core/base/format.h"
#include "core/render/flame_writers.h"
#include "core/render/html_page.h"
#include "core/render/html_writer.h"
#include "core/render/svg_chart.h"
#include "core/render/svg_heat_map.h"
#include "core/render/svg_picture.h"

namespace npulens {
namespace {

/// Findings and stacks in a page, which folds by itself and has nowhere to link to.
class FindingWriter : public HtmlWriter {
public:
    using HtmlWriter::HtmlWriter;

    Html fold(const Html& summary, const Html& body) override {
        return Html::element("details", Html::element("summary", summary) + body);
    }
    Html link(const Html& label, const Filter& /*filter*/) override { return label; }
};

bool isPanel(const ResultBlock& block) {
    return std::holds_alternative<BarChart>(block) || std::holds_alternative<HeatMap>(block) ||
           std::holds_alternative<FactSheet>(block) || std::holds_alternative<std::shared_ptr<const Picture>>(block);
}

class HtmlRenderer {
public:
    HtmlRenderer(const Result& result, const RenderOptions& options, HtmlLimits limits)
        : m_result(result), m_options(options), m_limits(limits) {
        if (result.data)
            m_findings.emplace(*result.data, options.language, options.sources, limits, options.mask);
    }

    QByteArray page() {
        Html body;
        for (const Text& text : m_result.summary)
            body += html(text);
        Html warning = m_result.warning.isEmpty() ? Html() : Html::element("p", "warning", words(m_result.warning));
        int number = 0;
        for (const Section& section : m_result.sections) {
            const Html content = std::exchange(warning, {}) + html(section);
            if (section.title.isEmpty())
                body += Html::element("section", content);
            else if (!content.isEmpty())
                body += m_page.section(section.anchor.isEmpty() ? "part" + QString::number(++number) : section.anchor,
                                       section.title, content);
        }
        body += html(m_result.notice);
        if (m_result.isReport)
            body += m_page.section("left-out", Text::tr("What this report leaves out"), omissions());
        return m_page.finish(
            words(m_result.title.isEmpty() && m_result.data ? profileTitle(m_result.data->profile()) : m_result.title),
            body);
    }

private:
    Html words(const Text& text) const { return Html::text(m_options.mask(text.in(m_options.language))); }

    Html briefly(const QString& text) {
        const QString masked = m_options.mask(text);
        m_shortened = m_shortened || masked.size() > m_limits.characters;
        return Html::text(elided(masked, m_limits.characters));
    }

    /// A report collects these notes at its end.
    Html noteCut(const Text& title, std::size_t count) {
        const Text note = cutNote(title, m_limits.rows, count);
        if (!m_result.isReport)
            return html(note);
        m_omissions.push_back(note);
        return {};
    }

    Html html(const Section& section) {
        m_sectionTitle = section.title.in(m_options.language);
        const auto ofBlock = [this](const ResultBlock& block) {
            return std::visit([this](const auto& content) { return this->html(content); }, block);
        };
        Html all;
        for (auto next = section.blocks.begin(); next != section.blocks.end();) {
            if (!isPanel(*next)) {
                all += ofBlock(*next++);
                continue;
            }
            Html panels;
            for (; next != section.blocks.end() && isPanel(*next); ++next)
                panels += ofBlock(*next);
            // In a report a heading follows, and keeps the distance.
            if (!panels.isEmpty())
                all += Html::element("div", "panels", panels) + Html::markup(m_result.isReport ? "" : "<br>");
        }
        return all;
    }

    Html html(const std::shared_ptr<const Picture>& picture) const {
        return m_limits.rows > 0 ? svgPicture(*picture, m_options.language, m_options.mask, m_limits.rows) : Html();
    }

    Html html(const Text& text) const { return text.isEmpty() ? Html() : Html::element("p", words(text)); }

    Html html(const Listing& listing) {
        const Table& table = listing.table;
        if (table.rows.empty())
            return {};
        const auto content = [&](const Column& column, std::size_t row, const QString& text) {
            const Group* group = column.key == "headline" && listing.groups ? &(*listing.groups)[row] : nullptr;
            return group != nullptr && m_result.data->at(&KernelTable::stack, group->first()) != StackId::None
                       ? m_findings->fold(briefly(text), m_findings->stack(group->first(), group->statistics))
                       : briefly(text);
        };
        return (table.title.in(m_options.language) == m_sectionTitle ? Html()
                                                                     : Html::element("h3", words(table.title))) +
               (table.choiceColumns > 0 ? m_page.table(table, table.rows.size(), content)
                                        : m_page.table(table, std::min(table.rows.size(), m_limits.rows), content) +
                                              noteCut(table.title, table.rows.size()));
    }

    Html html(const FactSheet& sheet) {
        const auto cell = [this](const Cell& value) {
            return briefly(displayText(value, Column::Kind::Text, m_options.language));
        };
        Html facts;
        for (const Row& row : sheet.table.rows)
            facts += Html::element("dt", cell(row[0])) + Html::element("dd", cell(row[1]));
        return Html::element("figure",
                             Html::element("figcaption", words(sheet.table.title)) + Html::element("dl", facts));
    }

    Html html(const FindingList& list) {
        if (list.style != FindingList::Style::Headlines)
            return list.style == FindingList::Style::Whole ? m_findings->advice(*list.advice)
                                                           : m_findings->verdict(*list.advice);
        Html lines;
        for (const Finding& finding : list.advice->findings)
            if (finding.severity != Severity::Note)
                lines += Html::element("p", "verdict",
                                       Html::element("a", m_findings->headline(finding), {{"href", "#findings"}}) +
                                           Html::element("span", "muted", words(describeSaving(finding))));
        return lines;
    }

    Html html(BarChart chart) {
        const Html note = noteCut(Text::tr("Chart \"%1\"").arg(chart.title), chart.bars.size());
        chart.bars.resize(std::min(chart.bars.size(), m_limits.rows));
        return svgChart(chart, m_options.language, m_options.mask) + note;
    }

    Html html(const HeatMap& map) const { return m_limits.rows > 0 ? svgHeatMap(map, m_options.language) : Html(); }

    Html html(const std::shared_ptr<const Flame>& flame) const {
        return flame->total() > 0 && m_limits.rows > 0
                   ? flameFigure(*m_result.data, *flame, m_options.language, m_limits.rows * 4, m_options.mask)
                   : Html();
    }

    Html omissions() {
        if (const std::size_t culprits = m_findings->omittedCulprits(); culprits > 0)
            m_omissions.push_back(Text::tr("Cheaper places not shown: %1. The findings CSV has them all.")
                                      .arg(formatCount(static_cast<std::int64_t>(culprits))));
        if (m_shortened || m_findings->shortenedSomething())
            m_omissions.push_back(Text::tr("The ends of very long names and stacks."));
        m_omissions.insert(m_omissions.end(), m_result.omissions.begin(), m_result.omissions.end());
        Html items;
        for (const Text& omission : m_omissions)
            items += omission.isEmpty() ? Html() : Html::element("li", words(omission));
        return Html::element("ul", items);
    }

    const Result& m_result;
    const RenderOptions& m_options;
    HtmlLimits m_limits;
    HtmlPage m_page{m_options.language};
    std::optional<FindingWriter> m_findings;
    QString m_sectionTitle;
    std::vector<Text> m_omissions;
    bool m_shortened = false;
};

} // namespace

QByteArray renderHtml(const Result& result, const RenderOptions& options) {
    constexpr qsizetype fewestCharacters = 400;
    for (HtmlLimits limits{.characters = result.data ? HtmlLimits().characters : fewestCharacters};;
         limits = {limits.rows / 2, limits.culprits / 2, std::max<std::size_t>(limits.frames / 2, 40),
                   std::max(limits.characters / 2, fewestCharacters)})
        if (QByteArray html = HtmlRenderer(result, options, limits).page();
            html.size() < largestPage || limits.rows == 0)
            return html;
}

} // namespace npulens
