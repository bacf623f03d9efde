#pragma once

#include "core/base/text.h"

#include <QObject>
#include <QTranslator>

namespace npulens {

/// The language of the window.
class UiLanguage : public QObject {
    Q_OBJECT

public:
    static UiLanguage& instance();
    static Language current() { return instance().m_language; }
    void set(Language language);

Q_SIGNALS:
    void changed();

private:
    Language m_language = Language::English;
    QTranslator m_qtTranslator; ///< For Qt's own dialogs and menus.
};

inline QString shown(const Text& text) {
    return text.in(UiLanguage::current());
}

/// Calls `apply` now, and after every change of language for as long as `owner` lives.
template <typename Apply>
void keepTranslated(QObject* owner, Apply apply) {
    apply();
    QObject::connect(&UiLanguage::instance(), &UiLanguage::changed, owner, std::move(apply));
}

/// For anything with setText().
template <typename Target>
Target* withText(Target* target, const Text& text) {
    keepTranslated(target, [target, text] { target->setText(shown(text)); });
    return target;
}

/// For tests, settings and screen readers.
template <typename Widget>
Widget* named(Widget* widget, const char* name, const Text& spoken) {
    widget->setObjectName(name);
    keepTranslated(widget, [widget, spoken] { widget->setAccessibleName(shown(spoken)); });
    return widget;
}

/// Qt guesses whether a tooltip is markup, so plain text must be made into markup to stay plain.
QString plainTooltip(const QString& text);

} // namespace npulens
