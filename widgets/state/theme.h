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

/// From `from` at 0 to `to` at 1.
QColor mixed(const QColor& from, const QColor& to, double share);

} // namespace npulens
