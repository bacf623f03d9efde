#pragma once

#include "core/render/path_mask.h"
#include "core/result/finding.h"
#include "core/result/table.h"

namespace npulens {

/// Headings, paragraphs and tables for a terminal or as Markdown.
class TextDocument {
public:
    enum class Style { Plain, Markdown };

    /// Only Markdown is masked, since a terminal is the user's own.
    TextDocument(Style style, Language language, const PathMask& mask)
        : m_style(style), m_language(language), m_mask(style == Style::Markdown ? mask : PathMask::none()) {}

    void heading(const Text& text, int level);
    void paragraph(const Text& text);
    void code(const QStringList& lines);
    void table(const Table& table);
    void advice(const Dataset& data, const Advice& advice);

    QByteArray toUtf8() const { return m_blocks.join('\n').toUtf8(); }

private:
    void culprit(const Dataset& data, const Culprit& culprit);
    QString safe(const Text& text) const;

    Style m_style;
    Language m_language;
    PathMask m_mask;
    QStringList m_blocks;
};

} // namespace npulens
