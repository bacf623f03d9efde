#include "core/render/html_answer.h"

#include "core/base/format.h"
#include "core/render/answer_markdown.h"
#include "core/render/svg.h"

namespace npulens {
namespace {

class AnswerWriter {
public:
    AnswerWriter(const Report& report, const RenderOptions& options)
        : m_report(report), m_answer(*report.answer), m_options(options) {}

    Html statements() const {
        Html html;
        for (const Statement* each : m_answer.statements())
            html +=
                Html::element("div", "statement",
                              Html::element("p", "sentence", emphasised(plain(each->sentence), plain(each->emphasis))) +
                                  Html::element("p", "muted",
                                                words(each->detail) + Html::markup(" ") + span("caveat", each->caveat) +
                                                    Html::markup(" ") + linkTo(each->evidence)));
        return html;
    }

    Html waterfall() const {
        Html bar;
        Html legend;
        for (const StepSlice& slice : m_answer.waterfall) {
            const QString figures = formatDuration(slice.time) + ", " + formatShare(slice.share);
            const QString colour = "background:" + svg::colour(slice.colour);
            if (slice.share > 0)
                bar += Html::element("span", {},
                                     {{"style", colour + ";flex-grow:" + QString::number(slice.share * 1000, 'f', 2)},
                                      {"title", plain(Text::tr("%1: %2").arg(slice.title).arg(figures))}});
            legend += Html::element("li", Html::element("i", {}, {{"style", colour}}) + span("name", slice.title) +
                                              Html::element("span", "muted", Html::text(formatDuration(slice.time))) +
                                              Html::element("b", Html::text(formatShare(slice.share))));
        }
        return legend.isEmpty() ? legend
                                : Html::element("h3", words(m_answer.waterfallTitle)) +
                                      Html::element("div", bar, {{"class", "waterfall"}, {"aria-hidden", "true"}}) +
                                      Html::element("ul", "parts", legend);
    }

    Html fixes(const std::function<QString(const Finding&)>& anchorOf) const {
        Html rows;
        for (const Fix& fix : m_answer.fixes) {
            const QString anchor = anchorOf(*fix.finding);
            const Html title = Html::element("a", words(fix.finding->title),
                                             {{"href", '#' + (anchor.isEmpty() ? "findings" : anchor)}});
            const bool hasOwnSection = fix.evidence.analysis != "advise" && fix.evidence.analysis != "ops";
            rows += Html::element(
                "div", "fix",
                Html::element("span", "tick", tickBox(fix)) +
                    Html::element("div", Html::element("p", "verdict", title) +
                                             Html::element("p", "muted",
                                                           words(fix.place) + Html::markup(" ") +
                                                               (hasOwnSection ? linkTo(fix.evidence) : Html()))) +
                    Html::element("span", Html::element("span", "muted", words(Text::tr("Gain")) + Html::markup(" ")) +
                                              span("gain", fix.gain)));
        }
        return Html::element("h3", words(fixesTitle())) + rows + outcomes() +
               (m_answer.checks.isEmpty() ? Html() : Html::element("p", "muted", words(m_answer.checks)));
    }

    /// The script shows the button, which copies its attribute.
    Html copyButton() const {
        return Html::element("button", words(Text::tr("Copy summary")),
                             {{"type", "button"},
                              {"aria-live", "polite"},
                              {"data-summary", answerAsMarkdown(m_answer, m_options.language, m_options.mask)}});
    }

private:
    QString plain(const Text& text) const {
        constexpr qsizetype mostCharacters = 600;
        return elided(m_options.mask(text.in(m_options.language)), mostCharacters);
    }
    Html words(const Text& text) const { return Html::text(plain(text)); }
    Html span(const char* cssClass, const Text& text) const {
        return text.isEmpty() ? Html() : Html::element("span", cssClass, words(text));
    }

    /// Nothing if the report has no such section.
    Html linkTo(const EvidencePage& page) const {
        const QString anchor = page.analysis == "ops"      ? "operators"
                               : page.analysis == "advise" ? "findings"
                                                           : page.analysis;
        const bool isThere = std::ranges::any_of(m_report.result.sections, [&anchor](const Section& section) {
            return section.anchor == anchor && !section.isEmpty();
        });
        return isThere ? Html::element("a", words(page.title) + Html::markup("&nbsp;›"),
                                       {{"class", "evidence-link"}, {"href", '#' + anchor}})
                       : Html();
    }

    Html tickBox(const Fix& fix) const {
        if (m_report.jointGains.empty() || !fix.isReplayed())
            return Html::text(QString::number(&fix - m_answer.fixes.data() + 1) + '.');
        return Html::element("input", {},
                             {{"type", "checkbox"},
                              {"checked", ""},
                              {"disabled", ""},
                              {"autocomplete", "off"},
                              {"value", QString::number(1U << (&fix - m_answer.fixes.data()))},
                              {"aria-label", plain(Text::tr("Replay this fix: %1").arg(fix.finding->title))}});
    }

    Html outcome(const JointGain& gain) const {
        return emphasised(plain(gain.sentence), plain(gain.emphasis)) + Html::markup(" ") + span("muted", gain.range);
    }

    /// A page cannot replay, so it holds the outcome of every choice. That of all the fixes is the last, and is shown.
    Html outcomes() const {
        if (m_answer.together.sentence.isEmpty())
            return {};
        Html html;
        for (const auto& [ticked, gain] : m_report.jointGains)
            html += Html::element("p", outcome(gain), {{"data-ticked", QString::number(ticked)}, {"hidden", ""}});
        return Html::element("div", html + Html::element("p", outcome(m_answer.together)),
                             {{"class", "together"}, {"aria-live", "polite"}});
    }

    const Report& m_report;
    const Answer& m_answer;
    const RenderOptions& m_options;
};

} // namespace

Html emphasised(const QString& sentence, const QString& emphasis) {
    const qsizetype at = emphasis.isEmpty() ? -1 : sentence.indexOf(emphasis);
    return at < 0 ? Html::text(sentence)
                  : Html::text(sentence.left(at)) + Html::element("b", Html::text(emphasis)) +
                        Html::text(sentence.mid(at + emphasis.size()));
}

Html answerHtml(const Report& report, const RenderOptions& options,
                const std::function<QString(const Finding&)>& anchorOf) {
    const AnswerWriter writer(report, options);
    return Html::element("div", "answer",
                         writer.statements() + writer.waterfall() + writer.fixes(anchorOf) + writer.copyButton());
}

} // namespace npulens
