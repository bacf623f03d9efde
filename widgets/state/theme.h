#pragma once

#include <QPalette>
#include <QStringList>

namespace npulens {

enum class Theme { System, Light, Dark };
/// As for --theme and in the settings, in the order of Theme.
inline const QStringList themeNames{"system", "light", "dark"};

void applyTheme(Theme theme);
Theme currentTheme();

inline bool isDark(const QPalette& palette) {
    return palette.base().color().lightness() < 128;
}

/// The colours of secondary text, of links and of warnings, as in the report.
inline QColor mutedColour(const QPalette& palette) {
    return QColor::fromRgb(isDark(palette) ? 0x9DA8B1 : 0x5B6670);
}
inline QColor linkColour(const QPalette& palette) {
    return QColor::fromRgb(isDark(palette) ? 0x6CBCEC : 0x0068A5);
}
inline QColor caveatColour(const QPalette& palette) {
    return QColor::fromRgb(isDark(palette) ? 0xE6B450 : 0x8A5A00);
}

/// From `from` at 0 to `to` at 1.
QColor mixed(const QColor& from, const QColor& to, double share);

} // namespace npulens
