#include "widgets/state/theme.h"

#include "widgets/state/system_colours.h"
#include "widgets/state/ui_language.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleFactory>
#include <QStyleOption>
#include <QToolTip>
#include <QWidget>

namespace npulens {
namespace {

Theme chosen = Theme::System;
Theme applied = Theme::System;

const SystemColours& systemColours() {
    static const SystemColours* colours = [] {
        auto* made = new SystemColours(qApp);
        QObject::connect(made, &SystemColours::changed, made, [] { applyTheme(chosen); });
        return made;
    }();
    return *colours;
}

/// Fusion draws a box's outline darker than the window, where a dark theme cannot show it.
class OutlinedFusion : public QProxyStyle {
public:
    OutlinedFusion() : QProxyStyle("fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox || !isDark(option->palette))
            return;
        painter->save();
        painter->setPen(option->palette.placeholderText().color());
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

QPalette paletteOf(bool dark) {
    const QColor window(dark ? 0x2B2F33 : 0xEFEFEF);
    const QColor base(dark ? 0x1B1E21 : 0xFFFFFF);
    const QColor text(dark ? 0xE3E7EA : 0x000000);
    QPalette palette(text, window, window.lighter(150), window.darker(150), mixed(window, text, 0.22), text, Qt::white,
                     base, window);
    palette.setColor(QPalette::AlternateBase, mixed(base, text, 0.04));
    palette.setColor(QPalette::Highlight, QColor(dark ? 0x24699B : 0x2678B2));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, mixed(base, text, 0.55));
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::ToolTipText, text);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, mixed(window, text, 0.4));
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    static const QString systemStyle = QApplication::style()->name();
    chosen = theme;
    if (theme == Theme::System && systemColours().prefersDark())
        theme = Theme::Dark;
    if (std::exchange(applied, theme) == theme)
        return;
    // The native styles of Windows and macOS ignore a palette.
    QApplication::setStyle(theme == Theme::System ? QStyleFactory::create(systemStyle) : new OutlinedFusion);
    QApplication::setPalette(theme == Theme::System ? QPalette() : paletteOf(theme == Theme::Dark));
    QToolTip::setPalette(QApplication::palette());
    // A style sheet keeps the colours that it was set with, and so does a page's rich text.
    for (QWidget* widget : QApplication::allWidgets())
        if (const QString sheet = widget->styleSheet(); !sheet.isEmpty())
            widget->setStyleSheet(sheet);
    QCoreApplication::sendPostedEvents();
    Q_EMIT UiLanguage::instance().changed();
}

Theme currentTheme() {
    return chosen;
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto part = [share](int one, int other) { return qRound(one + (other - one) * share); };
    return {part(from.red(), to.red()), part(from.green(), to.green()), part(from.blue(), to.blue())};
}

} // namespace npulens
