#include "core/render/html_writer.h"

#include "core/base/format.h"
#include "core/model/memory_snapshot.h"
#include "core/query/kernel_details.h"
#include "core/result/no_findings.h"

#include <QFileInfo>

#include <algorithm>

namespace npulens {
namespace {

const Html space = Html::markup(" ");

Html numberCell(const char* tag, const Html& content) {
    return Html::element(tag, content, {{"align", "right"}, {"class", "number"}});
}

} // namespace

HtmlWriter::HtmlWriter(const Dataset& data, Language language, const SourceLocator* sources, HtmlLimits limits,
                       PathMask mask)
    : m_data(data), m_language(language), m_sources(sources), m_limits(limits), m_mask(std::move(mask)) {}

Html HtmlWriter::words(const QString& text) {
    const QString masked = m_mask(text);
    m_shortened = m_shortened || masked.size() > m_limits.characters;
    return Html::text(elided(masked, m_limits.characters));
}

Html HtmlWriter::advice(const Advice& advice) {
    const Html rule = Html::markup("<br><hr><br>");
    Html html;
    Html notes;
    for (const Finding& each : advice.findings) {
        if (each.severity != Severity::Note)
            html += framed(each, finding(each)) + rule;
        else
            notes += fold(words(each.title), framed(each, finding(each)) + rule);
    }
    if (html.isEmpty() && showsAllFindings())
        html = Html::element(
            "p", Html::element("b", words(isMemorySnapshot(m_data.profile()) ? onlyMemoryNotice(m_data.profile()).cause
                                                                             : describeNoFindings(advice))));
    const auto section = [&](const Text& title, const Html& content) {
        html += content.isEmpty() ? Html() : Html::element("h4", words(title)) + content;
    };
    section(Text::tr("Notes"), notes);
    section(Text::tr("Accepted"), accepted(advice));

    Html notRun;
    for (const auto& [reason, ids] : notRunByReason(advice, m_language))
        notRun += Html::element("p", Html::element("b", words(ids.join(", "))) + Html::markup("<br>") + words(reason));
    if (!advice.captureSnippet.isEmpty())
        notRun += Html::element("p", words(Text::tr("These capture settings record everything that they need:"))) +
                  code(advice.captureSnippet);
    section(Text::tr("Could not run"), notRun);
    Html clean;
    for (const Passed& passed : advice.passed)
        clean += Html::element("div", Html::element("b", words(passed.id)) + space + words(passed.summary));
    section(Text::tr("Found nothing"), clean.isEmpty() ? clean : fold(words(cleanIds(advice).join(", ")), clean));
    return html;
}

Html HtmlWriter::accepted(const Advice& advice) {
    Html places;
    for (const AcceptedPlace& each : advice.accepted)
        places += Html::element("div", words(describeAccepted(each)));
    return places.isEmpty() ? places
                            : fold(words(Text::tr("Accepted places: %1").arg(std::ssize(advice.accepted))), places);
}

Html HtmlWriter::code(const QString& lines) {
    // Code that is cut short would not run.
    constexpr qsizetype longestCode = 20'000;
    return Html::element("pre", "after", Html::text(elided(m_mask(lines), longestCode))) + copyLink(lines);
}

Html HtmlWriter::headline(const Finding& finding) {
    const Html padding = Html::markup("&nbsp;");
    return Html::element("span", padding + words(severityTitle(finding.severity)) + padding,
                         {{"class", "severity-" + severityName(finding.severity)}}) +
           space +
           (isOfVerdict(finding.subject) ? clusterLink(words(finding.title))
                                         : link(words(finding.title), finding.filter));
}

Html HtmlWriter::finding(const Finding& finding) {
    Html html = Html::element("h3", headline(finding));
    const Text ranks = nameRanks(finding.ranks);
    html += Html::element(
        "p", Html::element("b", words(describeSaving(finding))) + space +
                 Html::element("span", "muted",
                               words(Text::list({ranks, categoryTitle(finding.category), Text::literal(finding.id)}))) +
                 timelineLink(finding));
    for (const Text& paragraph : finding.summary)
        html += Html::element("p", words(paragraph));

    html += evidenceAndRemedies(finding);

    std::vector<const Culprit*> shown = costliestCulprits(finding);
    const std::size_t omitted = shown.size() - std::min(shown.size(), m_limits.culprits);
    shown.resize(shown.size() - omitted);
    m_omittedCulprits += omitted;
    html += evidenceTable(finding, shown);
    if (omitted > 0)
        html += Html::element("p", "muted",
                              words(Text::tr("Smaller places not shown: %1. The findings CSV has them all.")
                                        .arg(formatCount(static_cast<std::int64_t>(omitted)))));
    constexpr std::size_t openCulprits = 3;
    for (std::size_t index = 0; index < shown.size(); ++index)
        html += culprit(*shown[index], index + 1, index < openCulprits);
    return html;
}

Html HtmlWriter::evidenceAndRemedies(const Finding& finding) {
    Html html;
    for (const Table& table : finding.evidence)
        html += smallTable(table);
    if (finding.stack != StackId::None)
        html += place(finding.stack, {});
    for (const Remedy& each : finding.remedies)
        html += remedy(each);
    return html;
}

Html HtmlWriter::smallTable(const Table& table) {
    const auto row = [&](const char* tag, const auto& textOf) {
        Html cells;
        for (const std::size_t index : table.columnsFor(Column::Audience::Readers)) {
            const Html text = textOf(index);
            // In a narrow pane, Qt would break a short name letter by letter.
            constexpr qsizetype longestUnbroken = 20;
            const char* kind = text.toString().size() <= longestUnbroken ? "words brief" : "words";
            cells += table.columns[index].isNumeric() ? numberCell(tag, text)
                                                      : Html::element(tag, text, {{"align", "left"}, {"class", kind}});
        }
        return Html::element("tr", cells);
    };
    Html rows = row("th", [&](std::size_t index) { return words(table.columns[index].title); });
    const std::size_t kept = std::min(table.rows.size(), m_limits.culprits);
    for (std::size_t at = 0; at < kept; ++at)
        rows += row("td", [&](std::size_t index) {
            return words(
                elided(m_mask(displayText(table.rows.at(at, index), table.columns[index].kind, m_language)), 200));
        });
    return Html::element("h5", words(table.title)) +
           Html::element("table", rows, {{"class", "evidence"}, {"cellspacing", "0"}, {"cellpadding", "3"}}) +
           (kept < table.rows.size()
                ? Html::element("p", "muted",
                                words(Text::tr("and %1 more").arg(static_cast<std::int64_t>(table.rows.size() - kept))))
                : Html());
}

Html HtmlWriter::verdict(const Advice& advice, bool isBrief) {
    const Advice verdict = clusterVerdict(advice);
    const Text headline = verdictWithoutFindings(verdict);
    Html html =
        headline.isEmpty() ? Html() : Html::element("p", Html::element("big", Html::element("b", words(headline))));
    for (const Finding& finding : verdict.findings) {
        html += Html::element("p", Html::element("big", Html::element("b", this->headline(finding))) +
                                       Html::markup(" &nbsp; ") + Html::element("b", words(describeSaving(finding))) +
                                       timelineLink(finding));
        const auto folded = isBrief && !finding.summary.empty() ? finding.summary.begin() + 1 : finding.summary.end();
        const Text rest = Text::sentences({folded, finding.summary.end()});
        html += Html::element("div", words(Text::sentences({finding.summary.begin(), folded}))) +
                fold(words(Text::tr("Evidence, and what to try")),
                     (rest.isEmpty() ? Html() : Html::element("p", words(rest))) + evidenceAndRemedies(finding));
    }
    html += accepted(verdict);
    Html others;
    for (const Passed& passed : verdict.passed)
        others += Html::element("p", "muted", words(passed.summary));
    for (const NotRun& notRun : verdict.notRun)
        others += Html::element("p", "muted",
                                words(Text::sentences({Text::tr("%1 could not run.").arg(notRun.id), notRun.reason})));
    // If no check could run, the reasons are all that there is to say.
    if (!isBrief || others.isEmpty() || (verdict.findings.empty() && verdict.passed.empty()))
        return html + others;
    const auto counted = [](const Text& label, std::int64_t count) { return count > 0 ? label.arg(count) : Text(); };
    return html + fold(words(Text::sentences(
                           {counted(Text::tr("Checks that found nothing: %1."), std::ssize(verdict.passed)),
                            counted(Text::tr("Checks that could not run: %1."), std::ssize(verdict.notRun))})),
                       others);
}

Html HtmlWriter::evidenceRow(const Html& label, const Evidence& evidence, const char* cssClass) {
    Html cells = Html::element("td", cssClass, link(label, evidence.filter));
    for (const QString& value :
         {formatCount(evidence.statistics.count), formatDuration(evidence.statistics.total),
          formatDuration(evidence.statistics.max), evidence.lost ? formatDuration(*evidence.lost) : QString("–")})
        cells += numberCell("td", words(value));
    return Html::element("tr", cells);
}

Html HtmlWriter::evidenceTable(const Finding& finding, const std::vector<const Culprit*>& shown) {
    Html header = Html::element("th", words(Text::tr("Operator, place and dtypes")), {{"align", "left"}});
    for (const Text& title : {Text::tr("Count"), Text::tr("Total"), Text::tr("Max"),
                              finding.lostIsPerStep ? Text::tr("Saves at most, per step") : Text::tr("Saves at most")})
        header += numberCell("th", words(title));
    const auto table = [&header](const Html& rows) {
        return rows.isEmpty() ? Html()
                              : Html::element("table", Html::element("tr", header) + rows,
                                              {{"class", "evidence"}, {"cellspacing", "0"}, {"cellpadding", "3"}});
    };
    const auto label = [this](GroupKey key, const Evidence& evidence) {
        return words(keyLabel(m_data, key, evidence.example));
    };

    Html rows;
    for (const CulpritType& type : finding.types) {
        Html places;
        for (const Culprit& culprit : type.culprits)
            if (const auto place = std::ranges::find(shown, &culprit); place != shown.end())
                places += evidenceRow(words(QString::number(place - shown.begin() + 1) + ". ") +
                                          label(GroupKey::Stack, culprit) + Html::markup(" · ") +
                                          label(GroupKey::Dtype, culprit),
                                      culprit, "place");
        if (!places.isEmpty())
            rows += evidenceRow(Html::element("b", label(GroupKey::Type, type)), type, "type") + places;
    }
    Html aside;
    for (const Evidence& other :
         std::span(finding.setAside).first(std::min(finding.setAside.size(), m_limits.culprits)))
        aside += evidenceRow(label(GroupKey::Type, other), other, "type");
    m_omittedCulprits += finding.setAside.size() - std::min(finding.setAside.size(), m_limits.culprits);
    return table(rows) + (aside.isEmpty() ? Html() : Html::element("p", words(finding.whySetAside)) + table(aside));
}

Html HtmlWriter::culprit(const Culprit& culprit, std::size_t number, bool remediesAreOpen) {
    const Statistics& statistics = culprit.statistics;
    const auto label = [&](GroupKey key) { return keyLabel(m_data, key, culprit.example); };
    const Html title =
        words(QString::number(number) + ". ") + link(words(label(GroupKey::Type)), culprit.filter) + space +
        Html::element(
            "span", "muted",
            words(Text::list({callCount(statistics.count), Text::literal(formatDuration(statistics.total))})));
    const Html tensors = words(Text::tr("Dtypes: %1").arg(label(GroupKey::Dtype))) + Html::markup("<br>") +
                         words(Text::tr("Shapes of the first call: %1").arg(label(GroupKey::Shape)));
    const Html advice = explanation(culprit.explanation);
    return Html::element("div", "culprit",
                         Html::element("h4", title) + Html::element("p", "muted", tensors) +
                             stack(culprit.example, statistics) +
                             (remediesAreOpen ? advice : fold(words(Text::tr("Why, and what to try")), advice)));
}

Html HtmlWriter::explanation(const Explanation& explanation) {
    Html html = Html::element("p", Html::element("b", words(Text::tr("Why:"))) + space +
                                       words(Text::sentences(explanation.causes)));
    for (const Remedy& each : explanation.remedies)
        html += remedy(each);
    return html;
}

Html HtmlWriter::remedy(const Remedy& remedy) {
    Html text = Html::element("b", words(Text::tr("Try:"))) + space + words(remedy.text);
    if (!remedy.url.isEmpty())
        text += space + Html::element("a", words(remedy.url), {{"href", remedy.url}, {"rel", "noreferrer"}});
    Html html = Html::element("p", text);
    if (!remedy.code.isEmpty())
        html += code(remedy.code.in(m_language));
    const auto labelled = [&](const Text& label, const Text& lines, const char* cssClass) {
        if (!lines.isEmpty())
            html += Html::element("pre", cssClass,
                                  Html::element("span", "muted", Html::markup("# ") + words(label)) +
                                      Html::markup("\n") + words(lines));
    };
    labelled(Text::tr("before"), remedy.before, "before");
    labelled(Text::tr("after"), remedy.after, "after");
    if (const Text limits = describeLimits(remedy); !limits.isEmpty())
        html += Html::element("p", "muted", words(limits));
    return html;
}

Html HtmlWriter::stack(KernelRef example, const Statistics& statistics) {
    const StackId stack = m_data.at(&KernelTable::stack, example);
    if (stack == StackId::None)
        return Html::element("p", "muted",
                             words(Text::sentences({whyNoStack(m_data, example), explainMarks(statistics)})));
    return place(stack, statistics);
}

Html HtmlWriter::place(StackId stack, const Statistics& statistics) {
    const Text note = explainMarks(statistics);

    const StringId own = m_data.ownFrame(stack);
    const Frame frame = m_data.frame(own != StringId::None ? own : m_data.profile().stacks->frame(stack));
    Html headline = Html::element("b", Html::element("code", words(frame.brief())));
    if (const Text marks = stackMarks(statistics); !marks.isEmpty())
        headline += space + Html::element("span", "mark", words(marks));
    Html html = Html::element("p", headline);
    if (!note.isEmpty())
        html += Html::element("p", "muted", words(note));
    if (own != StringId::None)
        html += source(frame);
    return html + frames(m_data.profile().stacks->frames(stack), own);
}

Html HtmlWriter::frameWithSource(StringId text) {
    Html label = words(m_data.text(text));
    if (m_sources != nullptr && !m_hasSource.contains(text))
        m_hasSource.insert(text, m_sources->finds(m_data.frame(text)));
    if (!m_hasSource.value(text))
        return label;
    return foldSource(label, m_data.isLibrary(text), [this, text] {
        if (!m_sourceOfFrame.contains(text))
            m_sourceOfFrame.insert(text, source(m_data.frame(text)));
        return m_sourceOfFrame.value(text);
    });
}

Html HtmlWriter::frames(const std::vector<StringId>& frames, StringId headline) {
    const auto end = frames.begin() + static_cast<std::ptrdiff_t>(std::min(frames.size(), m_limits.frames));
    Html html;
    for (auto next = frames.begin(); next != end;) {
        const bool isLibrary = m_data.isLibrary(*next);
        Html run;
        std::int64_t count = 0;
        for (; next != end && m_data.isLibrary(*next) == isLibrary; ++next, ++count)
            run += Html::element("div", isLibrary ? "library" : "own",
                                 *next == headline ? words(m_data.text(*next)) : frameWithSource(*next));
        html +=
            isLibrary
                ? fold(words(Text::counted(count, Text::tr("%1 library frame"), Text::tr("%1 library frames"))), run)
                : run;
    }
    if (end != frames.end()) {
        m_shortened = true;
        html += Html::element("div", "library", words(Text::tr("Outer frames left out: %1").arg(frames.end() - end)));
    }
    return Html::element("div", "stack", html);
}

Html HtmlWriter::source(const Frame& frame) {
    if (m_sources == nullptr)
        return {};
    const auto excerpt = m_sources->excerpt(frame);
    if (!excerpt)
        return sourceNotFound();
    const bool isTrusted = excerpt->state != SourceExcerpt::State::Changed;
    const Text doubt =
        !isTrusted ? Text::tr("%1 has changed since the capture, or is another version, so its line %2 may not be the "
                              "one that ran.")
                         .arg(QFileInfo(excerpt->path).fileName())
                         .arg(frame.line)
        : excerpt->state == SourceExcerpt::State::Newer
            ? Text::tr("This file is newer than the capture, but its lines still fit the recorded stacks.")
            : Text();
    Html note = doubt.isEmpty() ? Html() : Html::element("p", "muted", words(doubt));
    if (excerpt->lines.isEmpty())
        return note;
    // The shared indentation would only cost width.
    qsizetype indent = std::numeric_limits<qsizetype>::max();
    for (const QString& line : excerpt->lines)
        if (const QString code = line.trimmed(); !code.isEmpty())
            indent = std::min(indent, line.indexOf(code));
    Html lines;
    int number = excerpt->firstLine;
    for (const QString& line : excerpt->lines) {
        const bool isCurrent = isTrusted && number == frame.line;
        const Html text =
            words((isCurrent ? "▸" : " ") + QString::number(number).rightJustified(4) + "  " + line.mid(indent));
        lines += (number++ > excerpt->firstLine ? Html::markup("\n") : Html()) +
                 (isCurrent ? Html::element("span", "current", text) : text);
    }
    return note +
           Html::element("pre", lines,
                         {{"class", "source"},
                          {"title", m_mask.isActive() ? QFileInfo(excerpt->path).fileName() : excerpt->path}}) +
           editLink(excerpt->path, isTrusted ? frame.line : excerpt->firstLine);
}

} // namespace npulens
