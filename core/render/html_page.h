#pragma once

#include "core/render/html.h"
#include "core/result/table.h"

#include <functional>

namespace npulens {

/// The frame of a self-contained page: its style, its script, a link to each section, and sortable tables.
class HtmlPage {
public:
    /// What a cell holds, given its text.
    using Content = std::function<Html(const Column& column, std::size_t row, const QString& text)>;

    explicit HtmlPage(Language language) : m_language(language) {}

    Html section(const QString& id, const Text& title, const Html& content);
    /// Its first `rows`.
    Html table(const Table& table, std::size_t rows, const Content& content) const;
    QByteArray finish(const Html& title, const Html& body) const;

private:
    Html words(const Text& text) const { return Html::text(text.in(m_language)); }

    Language m_language;
    Html m_navigation;
};

} // namespace npulens
