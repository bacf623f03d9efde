#include "core/render/html.h"

#include <algorithm>

namespace npulens {

Html Html::text(const QString& plain) {
    const auto isPlain = [](QChar c) {
        return c.unicode() >= ' ' && c != '<' && c != '>' && c != '&' && c != '"' && c != '\'';
    };
    if (std::ranges::all_of(plain, isPlain))
        return Html(plain);
    QString escaped = plain.toHtmlEscaped().replace('\'', "&#39;");
    for (QChar& c : escaped)
        if (c.unicode() < ' ' && c != '\n' && c != '\t')
            c = QChar::ReplacementCharacter;
    return Html(escaped);
}

Html Html::data(const char* name, const QByteArray& json) {
    return element("script", Html(QString::fromUtf8(harmlessJson(json))),
                   {{"type", "application/json"}, {"data-name", name}});
}

Html Html::element(const char* tag, const Html& content, Attributes attributes) {
    // A page is made of a hundred thousand of these, so each takes one allocation.
    const QLatin1String name(tag);
    QString markup;
    markup.reserve(content.m_markup.size() + 2 * name.size() + 5 + 24 * std::ssize(attributes));
    markup.append('<').append(name);
    for (const auto& [key, value] : attributes)
        markup.append(' ').append(QLatin1String(key)).append(u"=\"").append(text(value).m_markup).append('"');
    markup.append('>').append(content.m_markup).append(u"</").append(name).append('>');
    return Html(std::move(markup));
}

} // namespace npulens
