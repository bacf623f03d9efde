#pragma once

#include "core/advisor/finding.h"
#include "core/report/table.h"

namespace npulens {

/// Headings, paragraphs and tables for a terminal or as Markdown.
class TextDocument {
public:
    enum class Style { Plain, Markdown };

    TextDocument(Style style, Language language) : m_style(style), m_language(language) {}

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
    QStringList m_blocks;
};

} // namespace npulens
