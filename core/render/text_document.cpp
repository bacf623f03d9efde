#include "core/render/text_document.h"

#include "core/base/format.h"
#include "core/render/table_writers.h"
#include "core/render/text_table.h"
#include "core/render/text_wrap.h"

namespace npulens {

void TextDocument::write(const Result& result) {
    paragraph(result.warning);
    heading(result.title, 1);
    for (const Text& text : result.summary)
        paragraph(text);
    for (const Section& each : result.sections)
        section(result, each);
    if (m_hasCutCells)
        paragraph(Text::tr("Long cells are cut at \"…\". Add --width 0 to see them whole."));
    if (m_hasLeftOut)
        paragraph(Text::tr("Some of this is left out. Add --all to see everything, or use --format json."));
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
        if (!section.title.isEmpty() && whole.title.in(m_language) != section.title.in(m_language))
            heading(whole.title, level + 1);
        firstRows(whole, briefRows > 0 && m_isBrief ? shownOf(whole.rows.size(), briefRows) : m_mostRows);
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
    if (m_isMarkdown) {
        block(QString(level + 1, '#') + ' ' + line + '\n');
        return;
    }
    const int rule = std::min(terminalWidth(line), m_width > 0 ? m_width : 100);
    block(wrappedProse(line, m_width).join('\n') + '\n' + QString(rule, level == 1 ? '=' : '-') + '\n');
}

void TextDocument::paragraph(const Text& text) {
    if (!text.isEmpty())
        block(wrappedProse(safe(text), m_width).join('\n') + '\n');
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
    else if (writePlainText(table, m_language, m_width, m_sink))
        m_hasCutCells = true;
}

void TextDocument::firstRows(const Table& whole, std::size_t most) {
    table({whole.title,
           whole.columns,
           {std::min(whole.rows.size(), most), [&whole](std::size_t row) { return whole.rows[row]; }},
           {},
           whole.depthOf});
    paragraph(cutNote(whole.title, most, whole.rows.size()));
}

void TextDocument::list(const Text& title, const std::vector<Text>& items) {
    if (items.empty())
        return;
    heading(title, 1);
    // The built-in checks alone never fill it.
    constexpr std::size_t briefItems = 50;
    const std::size_t shown = shownOf(items.size(), briefItems);
    QStringList lines;
    for (const Text& item : std::span(items).first(shown))
        lines += wrappedProse(safe(item), m_width, "- ", 2);
    block(lines.join('\n') + '\n');
    paragraph(leftOut(Text::tr("Not shown: %1 more."), shown, items.size()));
}

std::size_t TextDocument::shownOf(std::size_t count, std::size_t most) {
    if (!m_isBrief || count <= most)
        return count;
    m_hasLeftOut = true;
    return most;
}

Text TextDocument::leftOut(const Text& note, std::size_t shown, std::size_t count) {
    return shown < count ? note.arg(formatCount(static_cast<std::int64_t>(count - shown))) : Text();
}

} // namespace npulens
