#include "core/render/html_sections.h"

#include "core/base/format.h"
#include "core/render/flame_writers.h"
#include "core/render/html_answer.h"
#include "core/render/html_table.h"
#include "core/render/svg_chart.h"
#include "core/render/svg_heat_map.h"
#include "core/render/svg_picture.h"
#include "core/result/flame_layout.h"

#include <QHash>

namespace npulens {
namespace {

bool isPanel(const ResultBlock& block) {
    return std::holds_alternative<BarChart>(block) || std::holds_alternative<HeatMap>(block) ||
           std::holds_alternative<FactSheet>(block) || std::holds_alternative<std::shared_ptr<const Picture>>(block);
}

bool listsHeadlines(const ResultBlock& block) {
    const auto* list = std::get_if<FindingList>(&block);
    return list != nullptr && list->style == FindingList::Style::Headlines;
}

Text narrowestBoxesNote(std::size_t leftOut) {
    return Text::tr("The narrowest boxes of the flame graph are not shown: %1.")
        .arg(formatCount(static_cast<std::int64_t>(leftOut)));
}

/// `earlier` findings have the same id.
QString anchorOfId(const QString& id, std::ptrdiff_t earlier) {
    return "finding-" + id + (earlier > 0 ? '.' + QString::number(earlier + 1) : QString());
}

bool isCommunicationGroup(const Dataset& data, const Group& group) {
    return std::ranges::all_of(group.kernels, [&data](KernelRef ref) {
        return data.at(&KernelTable::role, ref) == KernelRole::Communication;
    });
}

Finding withoutDetails(Finding finding) {
    finding.summary.clear();
    finding.types.clear();
    finding.setAside.clear();
    finding.evidence.clear();
    finding.remedies.clear();
    finding.stack = StackId::None;
    return finding;
}

} // namespace

/// Findings and stacks in a page, which folds by itself and links only within itself.
class SectionWriter::FindingWriter : public HtmlWriter {
public:
    FindingWriter(const Report& report, const Dataset& data, const RenderOptions& options, HtmlLimits limits)
        : HtmlWriter(data, options.language, options.sources, limits, options.mask), m_report(report) {
        for (std::size_t place = 0; report.advice && place < report.advice->findings.size(); ++place)
            m_placesOfId[report.advice->findings[place].id].push_back(place);
    }

    Html fold(const Html& summary, const Html& body) override {
        return Html::element("details", Html::element("summary", summary) + body);
    }
    Html link(const Html& label, const Filter& /*filter*/) override { return label; }

    QString anchorOf(const Finding& finding) const {
        const std::optional<std::size_t> place = placeOf(finding);
        return place ? anchorOfId(finding.id, m_placesOfId.value(finding.id).indexOf(*place)) : QString();
    }

protected:
    Html timelineLink(const Finding& finding) override {
        const std::optional<std::size_t> place = placeOf(finding);
        return place && m_report.timeline.shows(*place)
                   ? Html::markup(" ") + Html::element("a", words(Text::tr("Show in timeline")),
                                                       {{"href", "#timeline"}, {"data-finding", anchorOf(finding)}})
                   : Html();
    }

    Html framed(const Finding& finding, const Html& content) override {
        const QString anchor = anchorOf(finding);
        return anchor.isEmpty() ? content : Html::element("article", content, {{"id", anchor}});
    }

    bool showsAllFindings() const override { return !m_report.leavesOutFindings; }

private:
    /// Lists hold copies, and a check may have several findings.
    std::optional<std::size_t> placeOf(const Finding& finding) const {
        for (const std::size_t place : m_placesOfId.value(finding.id))
            if (const Finding& other = m_report.advice->findings[place];
                other.ranks == finding.ranks && other.lost == finding.lost &&
                other.title.in(language()) == finding.title.in(language()))
                return place;
        return std::nullopt;
    }

    const Report& m_report;
    QHash<QString, QList<std::size_t>> m_placesOfId;
};

SectionWriter::SectionWriter(const Report& report, const Result& result, const RenderOptions& options,
                             HtmlLimits limits)
    : m_report(report), m_result(result), m_options(options), m_limits(limits),
      m_findings(result.data ? std::make_unique<FindingWriter>(report, *result.data, options, limits) : nullptr) {}

SectionWriter::~SectionWriter() = default;

Html SectionWriter::paragraph(const Text& text) const {
    return text.isEmpty() ? Html() : Html::element("p", words(text));
}

Html SectionWriter::warning(const Text& text) const {
    return text.isEmpty() ? Html() : Html::element("p", "warning", words(text));
}

Html SectionWriter::content(const Section& section, const Html& warnings) {
    m_sectionTitle = section.title.in(m_options.language);
    const auto ofBlock = [this](const ResultBlock& block) {
        return std::visit([this](const auto& content) { return this->html(content); }, block);
    };
    auto next = section.blocks.begin();
    const Html headlines = next != section.blocks.end() && listsHeadlines(*next) ? ofBlock(*next++) : Html();
    Html rest;
    while (next != section.blocks.end()) {
        if (!isPanel(*next)) {
            rest += ofBlock(*next++);
            continue;
        }
        Html panels;
        for (; next != section.blocks.end() && isPanel(*next); ++next)
            panels += ofBlock(*next);
        if (!panels.isEmpty())
            rest += Html::element("div", "panels", panels);
    }
    return rest.isEmpty() ? headlines : headlines + warnings + rest;
}

std::vector<Text> SectionWriter::omissions() const {
    std::vector<Text> all = m_omissions;
    if (const std::size_t culprits = m_findings ? m_findings->omittedCulprits() : 0; culprits > 0)
        all.push_back(Text::tr("Smaller places not shown: %1. The findings CSV has them all.")
                          .arg(formatCount(static_cast<std::int64_t>(culprits))));
    if (m_shortened || (m_findings && m_findings->shortenedSomething()))
        all.push_back(Text::tr("The ends of very long names and stacks."));
    all.insert(all.end(), m_result.omissions.begin(), m_result.omissions.end());
    return all;
}

Html SectionWriter::briefly(const QString& text) {
    const QString masked = m_options.mask(text);
    m_shortened = m_shortened || masked.size() > m_limits.characters;
    return Html::text(elided(masked, m_limits.characters));
}

/// It stands in place too, since a filter that finds nothing would otherwise mislead.
Html SectionWriter::noteCut(const Text& title, std::size_t count) {
    const Text note = cutNote(title, m_limits.rows, count);
    m_omissions.push_back(note);
    return note.isEmpty() ? Html() : Html::element("p", "muted", words(note));
}

Html SectionWriter::html(const Listing& listing) {
    const Table& table = listing.table;
    if (table.rows.empty())
        return {};
    std::vector<bool> isCommunication;
    Ns whole = 0;
    Ns rest = 0;
    // Only a report's tables hold every group, from which the shares without communication follow.
    for (const Group& group :
         m_result.isReport&& listing.groups ? std::span(*listing.groups) : std::span<const Group>()) {
        isCommunication.push_back(isCommunicationGroup(*m_result.data, group));
        whole += group.statistics.total;
        rest += isCommunication.back() ? 0 : group.statistics.total;
    }
    const auto content = [&](const Column& column, std::size_t row, const QString& text) {
        if (column.key == "share" && row < isCommunication.size() && isCommunication[row])
            return Html::element("span", "communication", briefly(text));
        const Group* group = column.key == "headline" && listing.groups ? &(*listing.groups)[row] : nullptr;
        return group != nullptr && m_findings && m_result.data->at(&KernelTable::stack, group->first()) != StackId::None
                   ? m_findings->fold(briefly(text), m_findings->stack(group->first(), group->statistics))
                   : briefly(text);
    };
    const Html heading =
        table.title.in(m_options.language) == m_sectionTitle ? Html() : Html::element("h3", words(table.title));
    if (table.choiceColumns > 0)
        return heading + htmlTable(table, table.rows.size(), m_options.language, content);
    return heading + htmlTable(table, std::min(table.rows.size(), m_limits.rows), m_options.language, content) +
           communicationSwitch(whole, rest) + noteCut(table.title, table.rows.size());
}

/// The page's script puts it to work. `rest` is the time without communication.
Html SectionWriter::communicationSwitch(Ns whole, Ns rest) const {
    if (rest <= 0 || rest >= whole)
        return {};
    return Html::element("label",
                         Html::markup("<input type=\"checkbox\" autocomplete=\"off\">") +
                             words(Text::tr("Hide communication (%1)").arg(formatShare(shareOf(whole - rest, whole)))),
                         {{"class", "communication-switch"}, {"data-rest", QString::number(rest)}});
}

Html SectionWriter::html(const FactSheet& sheet) {
    const auto cell = [this](const Cell& value) {
        return briefly(displayText(value, Column::Kind::Text, m_options.language));
    };
    Html facts;
    for (const Row& row : sheet.table.rows)
        facts += Html::element("dt", cell(row[0])) + Html::element("dd", cell(row[1]));
    return Html::element("figure", Html::element("figcaption", words(sheet.table.title)) + Html::element("dl", facts));
}

/// Thousands of findings alone can make a page too large, which no cut in its tables would mend.
Html SectionWriter::wholeFindings(const Advice& advice) {
    const std::size_t most = std::max<std::size_t>(m_limits.rows * 8, 32);
    if (advice.findings.size() <= most)
        return m_findings->advice(advice);
    Advice brief = advice;
    for (Finding& finding : std::span(brief.findings).subspan(most))
        finding = withoutDetails(std::move(finding));
    const Text note =
        Text::tr("Only the first %1 of %2 findings have their evidence and remedies. --finding chooses others.")
            .arg(formatCount(static_cast<std::int64_t>(most)))
            .arg(formatCount(std::ssize(advice.findings)));
    m_omissions.push_back(note);
    return Html::element("p", "muted", words(note)) + m_findings->advice(brief);
}

Html SectionWriter::html(const FindingList& list) {
    if (list.style != FindingList::Style::Headlines)
        return list.style == FindingList::Style::Whole ? wholeFindings(*list.advice)
                                                       : m_findings->verdict(*list.advice);
    if (m_report.answer)
        return answerHtml(m_report, m_options,
                          [this](const Finding& finding) { return m_findings->anchorOf(finding); });
    Html lines;
    for (const Finding& finding : list.advice->findings) {
        if (finding.severity == Severity::Note)
            continue;
        const QString anchor = m_findings->anchorOf(finding);
        lines += Html::element("p", "verdict",
                               Html::element("a", m_findings->headline(finding),
                                             {{"href", '#' + (anchor.isEmpty() ? "findings" : anchor)}}) +
                                   Html::element("span", "muted", words(describeSaving(finding))));
    }
    return lines;
}

Html SectionWriter::html(BarChart chart) {
    const Html note = noteCut(Text::tr("Chart \"%1\"").arg(chart.title), chart.bars.size());
    chart.bars.resize(std::min(chart.bars.size(), m_limits.rows));
    return svgChart(chart, m_options.language, m_options.mask, note);
}

Html SectionWriter::html(const HeatMap& map) const {
    return m_limits.rows > 0 ? svgHeatMap(map, m_options.language) : Html();
}

Html SectionWriter::html(const std::shared_ptr<const Flame>& flame) {
    if (flame->total() <= 0 || m_limits.rows == 0)
        return {};
    const auto [figure, leftOut] =
        flameFigure(*m_result.data, *flame, m_options.language, m_limits.rows * 4, m_options.mask);
    const Text note = leftOut > 0 ? narrowestBoxesNote(leftOut) : Text();
    m_omissions.push_back(note);
    Html whole = figure + (note.isEmpty() ? Html() : Html::element("p", "muted", words(note)));
    const Flame rest = withoutCommunication(*flame);
    const Html choice = communicationSwitch(flame->total(), rest.total());
    if (choice.isEmpty())
        return whole;
    // The boxes that are too narrow beside communication may be wide without it, so this is a graph of its own.
    const auto [other, otherLeftOut] =
        flameFigure(*m_result.data, rest, m_options.language, m_limits.rows * 4, m_options.mask);
    const Html otherNote = Html::element("p", "muted", words(narrowestBoxesNote(otherLeftOut)));
    return choice + Html::element("div", "with-communication", whole) +
           Html::element("div", "without-communication", otherLeftOut > 0 ? other + otherNote : other);
}

Html SectionWriter::html(const std::shared_ptr<const Picture>& picture) const {
    return m_limits.rows > 0 ? svgPicture(*picture, m_options.language, m_options.mask, m_limits.rows) : Html();
}

QString findingAnchor(const Advice& advice, std::size_t index) {
    const QString& id = advice.findings[index].id;
    return anchorOfId(id, std::ranges::count(std::span(advice.findings).first(index), id, &Finding::id));
}

} // namespace npulens
