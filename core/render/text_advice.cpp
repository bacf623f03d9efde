// The part of TextDocument that writes findings.
#include "core/render/text_document.h"

#include "core/base/format.h"
#include "core/query/kernel_details.h"
#include "core/result/finding_tables.h"

namespace npulens {
namespace {

/// How much a terminal gets without --all. docs/command-line.md repeats these.
namespace brief {
constexpr std::size_t wholeFindings = 10;
constexpr std::size_t headlines = 20;
constexpr std::size_t rows = 10;
constexpr std::size_t culprits = 5;
constexpr std::size_t remedies = 5;
constexpr std::size_t frames = 10;
constexpr std::size_t checksOfReason = 50;
} // namespace brief

} // namespace

void TextDocument::culprit(const Dataset& data, const Culprit& culprit) {
    const auto label = [&](GroupKey key) { return keyLabel(data, key, culprit.example); };
    heading(Text::list({label(GroupKey::Type), label(GroupKey::Dtype), callCount(culprit.statistics.count),
                        Text::literal(formatDuration(culprit.statistics.total))}),
            2);
    const StackId stack = data.at(&KernelTable::stack, culprit.example);
    QStringList frames;
    for (const StringId frame : data.profile().stacks->frames(stack))
        if (!data.isLibrary(frame))
            frames << data.text(frame);
    if (frames.isEmpty())
        frames = data.frames(stack);
    const std::size_t shown = shownOf(frames.size(), brief::frames);
    code(frames.first(static_cast<qsizetype>(shown)));
    paragraph(leftOut(Text::tr("Outer frames not shown: %1."), shown, frames.size()));
    paragraph(stack == StackId::None ? whyNoStack(data, culprit.example) : explainMarks(culprit.statistics));
    paragraph(Text::sentences({Text::tr("Why:"), Text::sentences(culprit.explanation.causes)}));
    remedies(culprit.explanation.remedies);
}

void TextDocument::remedy(const Remedy& remedy) {
    QStringList lines;
    for (const auto& [sample, mark] : {std::pair(remedy.code, ""), {remedy.before, "- "}, {remedy.after, "+ "}})
        for (const QString& line : sample.in(m_language).split('\n', Qt::SkipEmptyParts))
            lines << mark + line;
    paragraph(Text::sentences(
        {Text::tr("Try:"), remedy.text, Text::literal(remedy.url), lines.isEmpty() ? describeLimits(remedy) : Text()}));
    code(lines);
    paragraph(lines.isEmpty() ? Text() : describeLimits(remedy));
}

void TextDocument::remedies(const std::vector<Remedy>& all) {
    const std::size_t shown = shownOf(all.size(), brief::remedies);
    for (const Remedy& each : std::span(all).first(shown))
        remedy(each);
    paragraph(leftOut(Text::tr("Remedies not shown: %1."), shown, all.size()));
}

void TextDocument::finding(const Dataset& data, const Finding& finding) {
    heading(Text::tr("%1: %2").arg(severityTitle(finding.severity)).arg(finding.title), 1);
    const auto format = m_isBrief ? formatRangesBriefly : formatRanges;
    m_hasLeftOut = m_hasLeftOut || format(finding.ranks) != formatRanges(finding.ranks);
    paragraph(Text::list({describeSaving(finding), nameRanks(finding.ranks, format), Text::literal(finding.id)}));
    for (const Text& text : finding.summary)
        paragraph(text);
    if (!finding.types.empty()) {
        const Table culprits = culpritTable(data, finding);
        firstRows(culprits, shownOf(culprits.rows.size(), brief::rows));
    }
    for (const Table& evidence : finding.evidence) {
        heading(evidence.title, 2);
        firstRows(evidence, shownOf(evidence.rows.size(), brief::rows));
    }
    remedies(finding.remedies);

    paragraph(finding.whySetAside);
    const std::size_t shownAside = shownOf(finding.setAside.size(), brief::culprits);
    for (const Evidence& other : std::span(finding.setAside).first(shownAside))
        paragraph(Text::list({keyLabel(data, GroupKey::Type, other.example), callCount(other.statistics.count),
                              Text::literal(formatDuration(other.statistics.total))}));
    paragraph(leftOut(Text::tr("Not shown: %1 more."), shownAside, finding.setAside.size()));

    const std::vector<const Culprit*> costliest = costliestCulprits(finding);
    const std::size_t shown = shownOf(costliest.size(), brief::culprits);
    for (const Culprit* each : std::span(costliest).first(shown))
        culprit(data, *each);
    paragraph(leftOut(Text::tr("Kernel groups whose stacks and remedies are not shown: %1."), shown, costliest.size()));
}

void TextDocument::furtherFindings(std::span<const Finding* const> findings) {
    const std::size_t shown = shownOf(findings.size(), brief::headlines);
    std::vector<Text> headlines;
    for (const Finding* each : findings.first(shown))
        headlines.push_back(Text::list({Text::tr("%1: %2").arg(severityTitle(each->severity)).arg(each->title),
                                        describeSaving(*each), Text::literal(each->id)}));
    list(Text::tr("Further findings"), headlines);

    // Findings are ranked by their saving, so a severe one may be among the last.
    std::vector<Text> counts;
    for (const Severity severity : {Severity::High, Severity::Medium, Severity::Low})
        if (const auto count = std::ranges::count(findings.subspan(shown), severity, &Finding::severity); count > 0)
            counts.push_back(Text::tr("%1: %2").arg(severityTitle(severity)).arg(formatCount(count)));
    paragraph(leftOut(Text::tr("Findings not shown: %1 (%2)."), shown, findings.size()).arg(Text::list(counts)));
}

void TextDocument::advice(const Dataset& data, const Advice& advice) {
    std::vector<const Finding*> findings;
    std::vector<Text> lines;
    for (const Finding& each : advice.findings) {
        if (each.severity != Severity::Note || m_isMarkdown)
            findings.push_back(&each);
        else
            lines.push_back(Text::sentences(
                {Text::tr("%1: %2").arg(each.id).arg(each.title), Text::literal("–"), Text::sentences(each.summary)}));
    }
    const std::size_t whole = shownOf(findings.size(), brief::wholeFindings);
    for (const Finding* each : std::span(findings).first(whole))
        finding(data, *each);
    furtherFindings(std::span(findings).subspan(whole));
    list(Text::tr("Notes"), std::exchange(lines, {}));

    for (const AcceptedPlace& accepted : advice.accepted)
        lines.push_back(describeAccepted(accepted));
    list(Text::tr("Accepted"), std::exchange(lines, {}));
    for (const Passed& passed : advice.passed)
        lines.push_back(Text::tr("%1: %2").arg(passed.id).arg(passed.summary));
    list(Text::tr("Found nothing"), std::exchange(lines, {}));
    for (const auto& [reason, ids] : notRunByReason(advice, m_language)) {
        const std::size_t shown = shownOf(ids.size(), brief::checksOfReason);
        const Text checks = Text::list({Text::literal(ids.first(static_cast<qsizetype>(shown)).join(", ")),
                                        leftOut(Text::tr("and %1 more"), shown, ids.size())});
        lines.push_back(Text::tr("%1: %2").arg(checks).arg(reason));
    }
    list(Text::tr("Could not run"), lines);
    if (!advice.captureSnippet.isEmpty()) {
        paragraph(Text::tr("These capture settings record everything that they need:"));
        code(advice.captureSnippet.split('\n'));
    }
}

} // namespace npulens
