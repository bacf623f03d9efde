#pragma once

#include "core/render/render.h"

namespace npulens {

/// A result for a terminal or as Markdown, without its charts.
class TextDocument {
public:
    /// Only Markdown is masked, since a terminal is the user's own.
    TextDocument(Format format, const RenderOptions& options, const Sink& sink)
        : m_isMarkdown(format == Format::Markdown), m_language(options.language),
          m_mask(m_isMarkdown ? options.mask : PathMask::none()), m_mostRows(options.mostRows), m_sink(sink) {}

    void write(const Result& result);

private:
    void section(const Result& result, const Section& section);
    /// Leaves an empty line after what came before.
    void block(const QString& text);
    void heading(const Text& text, int level);
    void paragraph(const Text& text);
    void code(const QStringList& lines);
    void table(const Table& table);
    void advice(const Dataset& data, const Advice& advice);
    void culprit(const Dataset& data, const Culprit& culprit);
    void remedy(const Remedy& remedy);
    QString safe(const Text& text) const;

    bool m_isMarkdown;
    Language m_language;
    PathMask m_mask;
    std::size_t m_mostRows;
    const Sink& m_sink;
    bool m_hasBegun = false;
};

} // namespace npulens
