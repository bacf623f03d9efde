#pragma once

#include "core/render/html.h"

#include <QSet>

namespace npulens {

/// The frame of a page in one language: its title, a link to each section, and the words of its script.
class HtmlPage {
public:
    explicit HtmlPage(Language language) : m_language(language) {}

    Html section(QString id, const Text& title, const Html& content);
    /// With a button for `other`, if that is given.
    Html finish(const QString& title, const Html& about, const Html& body, std::optional<Language> other) const;

private:
    Html words(const Text& text) const { return Html::text(text.in(m_language)); }

    Language m_language;
    Html m_navigation;
    QSet<QString> m_ids;
};

/// A self-contained file, with its style and script. `otherPage` and `timelineData` may be empty.
QByteArray htmlDocument(Language language, const QString& title, const Html& page, const Html& otherPage,
                        const QByteArray& timelineData);

} // namespace npulens
