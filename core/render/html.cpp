#include "core/render/html.h"

namespace npulens {

Html Html::text(const QString& plain) {
    QString escaped = plain.toHtmlEscaped().replace('\'', "&#39;");
    for (QChar& c : escaped)
        if (c.unicode() < ' ' && c != '\n' && c != '\t')
            c = QChar::ReplacementCharacter;
    return Html(escaped);
}

Html Html::element(const char* tag, const Html& content, Attributes attributes) {
    QString markup = QString("<") + tag;
    for (const auto& [name, value] : attributes)
        markup += QString(" ") + name + "=\"" + text(value).m_markup + '"';
    return Html(markup + '>' + content.m_markup + "</" + tag + '>');
}

} // namespace npulens
