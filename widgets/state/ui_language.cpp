#include "widgets/state/ui_language.h"

#include "core/base/format.h"

#include <QCoreApplication>
#include <QLibraryInfo>

namespace npulens {

UiLanguage& UiLanguage::instance() {
    static UiLanguage language;
    return language;
}

void UiLanguage::set(Language language) {
    if (language == m_language)
        return;
    m_language = language;
    QCoreApplication::removeTranslator(&m_qtTranslator);
    if (language == Language::Chinese &&
        m_qtTranslator.load("qtbase_zh_CN", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(&m_qtTranslator);
    Q_EMIT changed();
}

QString plainTooltip(const QString& text) {
    constexpr qsizetype longest = 3000;
    return "<p style='white-space:pre-wrap'>" + elided(text, longest).toHtmlEscaped() + "</p>";
}

} // namespace npulens
