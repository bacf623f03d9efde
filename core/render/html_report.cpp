#include "core/render/html_report.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/render/html_page.h"
#include "core/render/html_sections.h"
#include "core/render/html_timeline.h"

namespace npulens {
namespace {

qsizetype timelineShareOf(qsizetype mostBytes) {
    // The tables have no use for more than this, so a larger page gives the rest to its timeline.
    constexpr qsizetype mostForTables = 6'000'000;
    return mostBytes - std::min(mostBytes * 3 / 5, mostForTables);
}

QString titleOfPage(const Result& result, const RenderOptions& options) {
    const Text title = result.title.isEmpty() && result.data ? profileTitle(result.data->profile()) : result.title;
    return elided(options.mask(title.in(options.language)), 1000);
}

/// A page in one language.
class PageWriter {
public:
    PageWriter(const Report& report, const RenderOptions& options, HtmlLimits limits)
        : m_report(report), m_result(report.result), m_options(options), m_limits(limits), m_page(options.language),
          m_writer(report, report.result, options, limits) {}

    Html page(std::optional<Language> other) && {
        Html body = notes();
        for (const Text& text : m_result.summary)
            body += m_writer.paragraph(text);
        for (const Section& section : m_result.sections) {
            body += html(section, &section == m_result.sections.data());
            if (section.anchor == "summary")
                body += comparison();
            if (section.anchor == "findings")
                body += timeline();
        }
        body += m_writer.paragraph(m_result.notice);
        const Html runs = about();
        if (m_result.isReport)
            body += m_page.section("left-out", Text::tr("What this report leaves out"), omissions());
        return m_page.finish(titleOfPage(m_result, m_options), runs, body, other);
    }

private:
    /// The user's own words are cut only where they would crowd out the report.
    Html ownWords(const Text& text) {
        const QString all = m_options.mask(text.in(m_options.language));
        const qsizetype most = m_report.mostBytes / 200;
        if (all.size() > most)
            m_omissions.push_back(Text::tr("The end of a note of more than %1 characters.").arg(formatCount(most)));
        return Html::text(elided(all, most));
    }

    Html about() {
        Html rows;
        for (const auto& [item, value] : m_report.about)
            rows += Html::element("dt", m_writer.words(item)) + Html::element("dd", ownWords(value));
        return rows.isEmpty() ? rows : Html::element("dl", "about", rows);
    }

    Html notes() {
        return m_report.notes.isEmpty()
                   ? Html()
                   : m_page.section("notes", Text::tr("The author's notes"),
                                    Html::element("p", "notes", ownWords(Text::literal(m_report.notes))));
    }

    Html html(const Section& section, bool isFirst) {
        Html warnings;
        if (const auto own = m_report.warnings.find(section.anchor); own != m_report.warnings.end())
            for (const Text& text : own->second)
                warnings += m_writer.warning(text);
        const Html content = (isFirst ? m_writer.warning(m_result.warning) : Html()) +
                             (section.anchor == "summary" ? change() : Html()) + m_writer.content(section, warnings);
        if (section.title.isEmpty() || content.isEmpty())
            return content.isEmpty() ? content : Html::element("section", content);
        return m_page.section(section.anchor.isEmpty() ? "part" + QString::number(++m_unnamed) : section.anchor,
                              section.title, content);
    }

    /// What the comparison comes to, with its caveats.
    Html change() const {
        if (!m_report.comparison || m_report.comparison->summary.empty())
            return {};
        return Html::element(
            "p", "change",
            m_writer.words(Text::sentences(m_report.comparison->summary)) + Html::markup(" ") +
                Html::element("a", m_writer.words(Text::tr("See the comparison")), {{"href", "#comparison"}}));
    }

    Html comparison() {
        if (!m_report.comparison)
            return {};
        const Result& result = *m_report.comparison;
        SectionWriter writer(m_report, result, m_options, m_limits);
        Html body = writer.warning(result.warning);
        for (const Text& text : result.summary)
            body += writer.paragraph(text);
        for (const Section& section : result.sections)
            if (const Html content = writer.content(section); !content.isEmpty())
                body += Html::element("h3", writer.words(section.title)) + content;
        for (const Text& omission : writer.omissions())
            if (!omission.isEmpty())
                m_omissions.push_back(Text::tr("%1: %2").arg(Text::tr("Comparison")).arg(omission));
        return m_page.section("comparison", Text::tr("Comparison"), body + writer.paragraph(result.notice));
    }

    Html timeline() {
        return m_report.timeline.scenes.empty()
                   ? Html()
                   : m_page.section("timeline", Text::tr("Timeline"),
                                    timelineSection(m_result.data->profile(), m_report.timeline, m_options));
    }

    Html omissions() const {
        std::vector<Text> all = m_writer.omissions();
        append(all, m_report.timeline.omissions);
        all.push_back(describeJoining(m_report.timeline));
        append(all, m_omissions);
        Html items;
        for (const Text& omission : all)
            items += omission.isEmpty() ? Html() : Html::element("li", m_writer.words(omission));
        return Html::element("ul", items);
    }

    const Report& m_report;
    const Result& m_result;
    const RenderOptions& m_options;
    HtmlLimits m_limits;
    HtmlPage m_page;
    SectionWriter m_writer;
    std::vector<Text> m_omissions;
    int m_unnamed = 0;
};

/// Joins more of its events or, where that gains nothing, drops it.
void shrinkTimeline(ReportTimeline& timeline) {
    const std::size_t before = timeline.eventCount();
    timeline.coarsen(before * 2 / 3);
    if (timeline.eventCount() == before)
        timeline = {.omissions = {Text::tr("The timeline, which does not fit. Choose fewer ranks for it, or "
                                           "allow a larger file with --max-mb.")}};
}

} // namespace

std::size_t mostTimelineEvents(qsizetype mostBytes) {
    constexpr qsizetype bytesOfAnEvent = 28;
    return timelineShareOf(mostBytes) / bytesOfAnEvent;
}

QByteArray renderReport(Report report, const RenderOptions& options) {
    RenderOptions other = options;
    other.language = options.language == Language::English ? Language::Chinese : Language::English;
    const bool hasBoth = report.hasBothLanguages;
    const std::vector<Language> languages =
        hasBoth ? std::vector{options.language, other.language} : std::vector{options.language};
    constexpr qsizetype fewestCharacters = 400;
    HtmlLimits limits{.characters = report.result.data ? HtmlLimits().characters : fewestCharacters};
    QByteArray data;
    std::array<Html, 2> pages;
    const auto writeData = [&] {
        data = report.timeline.scenes.empty() ? QByteArray() : timelineData(report, languages, options);
    };
    const auto writePages = [&] {
        parallelFor(languages.size(), [&](std::size_t index, std::size_t) {
            pages[index] = PageWriter(report, index == 0 ? options : other, limits)
                               .page(hasBoth ? std::optional(languages[1 - index]) : std::nullopt);
        });
    };
    runTogether({writePages, writeData});
    if (const qsizetype share = timelineShareOf(report.mostBytes); data.size() > share) {
        for (; data.size() > share; writeData())
            shrinkTimeline(report.timeline);
        writePages();
    }
    for (;; writePages()) {
        QByteArray file = htmlDocument(options.language, titleOfPage(report.result, options), pages[0], pages[1], data);
        if (file.size() < report.mostBytes || limits.rows == 0)
            return file;
        limits = {limits.rows / 2, limits.culprits / 2, std::max<std::size_t>(limits.frames / 2, 40),
                  std::max(limits.characters / 2, fewestCharacters)};
    }
}

} // namespace npulens
