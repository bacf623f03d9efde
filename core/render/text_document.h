#pragma once

#include "core/render/render.h"

namespace npulens {

/// A result for a terminal or as Markdown, without its charts.
class TextDocument {
public:
    /// Only Markdown is masked, since a terminal is the user's own.
    TextDocument(Format format, const RenderOptions& options, const Sink& sink)
        : m_isMarkdown(format == Format::Markdown), m_language(options.language),
          m_mask(m_isMarkdown ? options.mask : PathMask::none()), m_mostRows(options.mostRows),
          m_width(m_isMarkdown ? 0 : options.width), m_isBrief(!m_isMarkdown && !options.showsAll), m_sink(sink) {}

    void write(const Result& result);

private:
    void section(const Result& result, const Section& section);
    /// Leaves an empty line after what came before.
    void block(const QString& text);
    void heading(const Text& text, int level);
    void paragraph(const Text& text);
    void code(const QStringList& lines);
    void table(const Table& table);
    /// With only so many of its rows, and a note if it has more.
    void firstRows(const Table& whole, std::size_t most);
    void list(const Text& title, const std::vector<Text>& items);
    void advice(const Dataset& data, const Advice& advice);
    void finding(const Dataset& data, const Finding& finding);
    void furtherFindings(std::span<const Finding* const> findings);
    void culprit(const Dataset& data, const Culprit& culprit);
    void remedy(const Remedy& remedy);
    void remedies(const std::vector<Remedy>& all);
    /// How many of `count` things to show, if brief text has room for `most`.
    std::size_t shownOf(std::size_t count, std::size_t most);
    /// `note` with the number that is left out, or nothing if all are shown.
    static Text leftOut(const Text& note, std::size_t shown, std::size_t count);
    QString safe(const Text& text) const;

    bool m_isMarkdown;
    Language m_language;
    PathMask m_mask;
    std::size_t m_mostRows;
    int m_width;
    bool m_isBrief;
    const Sink& m_sink;
    bool m_hasBegun = false;
    bool m_hasLeftOut = false;
    bool m_hasCutCells = false;
};

} // namespace npulens
