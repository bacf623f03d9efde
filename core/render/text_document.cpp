#include "core/render/text_document.h"

#include "core/base/format.h"
#include "core/query/kernel_details.h"
#include "core/render/table_writers.h"
#include "core/result/finding_tables.h"

namespace npulens {

void TextDocument::write(const Result& result) {
    paragraph(result.warning);
    heading(result.title, 1);
    for (const Text& text : result.summary)
        paragraph(text);
    for (const Section& each : result.sections)
        section(result, each);
}

void TextDocument::section(const Result& result, const Section& section) {
    const auto hasWords = [&](const ResultBlock& block) {
        if (const auto* listing = std::get_if<Listing>(&block))
            // A table that stands alone shows its header even without rows.
            return (section.title.isEmpty() || !listing->table.rows.empty()) &&
                   (m_isMarkdown || listing->name != "notices");
        const auto* text = std::get_if<Text>(&block);
        return text != nullptr ? !text->isEmpty()
                               : std::holds_alternative<FindingList>(block) || std::holds_alternative<FactSheet>(block);
    };
    const int level = result.title.isEmpty() ? 1 : 2;
    if (std::ranges::any_of(section.blocks, hasWords))
        heading(section.title, level);
    const auto titled = [&](const Table& whole, std::size_t briefRows) {
        const std::size_t most = briefRows > 0 && !m_isMarkdown ? briefRows : m_mostRows;
        if (!section.title.isEmpty() && whole.title.in(m_language) != section.title.in(m_language))
            heading(whole.title, level + 1);
        table({whole.title,
               whole.columns,
               {std::min(whole.rows.size(), most), [&whole](std::size_t row) { return whole.rows[row]; }},
               {},
               whole.depthOf});
        paragraph(cutNote(whole.title, most, whole.rows.size()));
    };
    for (const ResultBlock& block : section.blocks) {
        if (!hasWords(block))
            continue;
        if (const auto* text = std::get_if<Text>(&block))
            paragraph(*text);
        else if (const auto* list = std::get_if<FindingList>(&block))
            advice(*result.data,
                   list->style == FindingList::Style::Verdict ? clusterVerdict(*list->advice) : *list->advice);
        else if (const auto* listing = std::get_if<Listing>(&block))
            titled(listing->table, section.title.isEmpty() ? 0 : listing->briefRows);
        else
            titled(std::get<FactSheet>(block).table, 0);
    }
}

void TextDocument::block(const QString& text) {
    m_sink((std::exchange(m_hasBegun, true) ? "\n" : "") + text.toUtf8());
}

QString TextDocument::safe(const Text& text) const {
    return (m_isMarkdown ? escapedMarkdown : printable)(m_mask(text.in(m_language)));
}

void TextDocument::heading(const Text& text, int level) {
    if (text.isEmpty())
        return;
    const QString line = safe(text);
    if (m_isMarkdown)
        block(QString(level + 1, '#') + ' ' + line + '\n');
    else
        block(line + '\n' + QString(std::min(terminalWidth(line), 100), level == 1 ? '=' : '-') + '\n');
}

void TextDocument::paragraph(const Text& text) {
    if (!text.isEmpty())
        block(safe(text) + '\n');
}

void TextDocument::code(const QStringList& lines) {
    QString indented;
    for (const QString& line : lines)
        indented += "    " + printable(m_mask(line)) + '\n';
    if (!indented.isEmpty())
        block(indented);
}

void TextDocument::table(const Table& table) {
    block({});
    if (m_isMarkdown)
        writeMarkdown(table, m_language, m_mask, m_sink);
    else
        writePlainText(table, m_language, m_sink);
}

void TextDocument::culprit(const Dataset& data, const Culprit& culprit) {
    const auto label = [&](GroupKey key) { return keyLabel(data, key, culprit.example); };
    heading(Text::list({label(GroupKey::Type), label(GroupKey::Dtype), callCount(culprit.statistics.count),
                        Text::literal(formatDuration(culprit.statistics.total))}),
            2);
    const StackId stack = data.at(&KernelTable::stack, culprit.example);
    QStringList ownFrames;
    for (const StringId frame : data.profile().stacks->frames(stack))
        if (!data.isLibrary(frame))
            ownFrames << data.text(frame);
    code(ownFrames.isEmpty() ? data.frames(stack) : ownFrames);
    paragraph(stack == StackId::None ? whyNoStack(data, culprit.example) : explainMarks(culprit.statistics));
    paragraph(Text::sentences({Text::tr("Why:"), Text::sentences(culprit.explanation.causes)}));
    for (const Remedy& each : culprit.explanation.remedies)
        remedy(each);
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

void TextDocument::advice(const Dataset& data, const Advice& advice) {
    for (const Finding& finding : advice.findings) {
        if (finding.severity == Severity::Note && !m_isMarkdown)
            continue;
        heading(Text::tr("%1: %2").arg(severityTitle(finding.severity)).arg(finding.title), 1);
        paragraph(Text::list({describeSaving(finding),
                              finding.ranks.empty() ? Text() : Text::tr("ranks %1").arg(formatRanges(finding.ranks)),
                              Text::literal(finding.id)}));
        for (const Text& text : finding.summary)
            paragraph(text);
        if (!finding.types.empty())
            table(culpritTable(data, finding));
        for (const Table& evidence : finding.evidence) {
            heading(evidence.title, 2);
            table(evidence);
        }
        for (const Remedy& each : finding.remedies)
            remedy(each);
        paragraph(finding.whySetAside);
        for (const Evidence& other : finding.setAside)
            paragraph(Text::list({keyLabel(data, GroupKey::Type, other.example), callCount(other.statistics.count),
                                  Text::literal(formatDuration(other.statistics.total))}));
        for (const CulpritType& type : finding.types)
            for (const Culprit& each : type.culprits)
                culprit(data, each);
    }
    const auto section = [this](const Text& title, const QStringList& lines) {
        if (!lines.isEmpty()) {
            heading(title, 1);
            block("- " + lines.join("\n- ") + '\n');
        }
    };
    QStringList lines;
    for (const Finding& note : advice.findings)
        if (note.severity == Severity::Note && !m_isMarkdown)
            lines << safe(Text::sentences(
                {Text::tr("%1: %2").arg(note.id).arg(note.title), Text::literal("–"), Text::sentences(note.summary)}));
    section(Text::tr("Notes"), std::exchange(lines, {}));
    for (const AcceptedPlace& accepted : advice.accepted)
        lines << safe(describeAccepted(accepted));
    section(Text::tr("Accepted"), std::exchange(lines, {}));
    for (const Passed& passed : advice.passed)
        lines << safe(Text::tr("%1: %2").arg(passed.id).arg(passed.summary));
    section(Text::tr("Found nothing"), std::exchange(lines, {}));
    for (const auto& [reason, ids] : notRunByReason(advice, m_language))
        lines << safe(Text::tr("%1: %2").arg(ids.join(", ")).arg(reason));
    section(Text::tr("Could not run"), lines);
    if (!advice.captureSnippet.isEmpty()) {
        paragraph(Text::tr("This capture records all that they need:"));
        code(advice.captureSnippet.split('\n'));
    }
}

} // namespace npulens
