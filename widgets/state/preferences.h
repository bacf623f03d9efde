#pragma once

#include "core/text/text.h"
#include "widgets/state/theme.h"

#include <QStringList>

/// What the window remembers between runs. docs/window.md gives the format and its version.
namespace npulens::preferences {

std::optional<Language> language();
void setLanguage(Language language);

Theme theme();
void setTheme(Theme theme);

/// Newest first.
QStringList recentProfiles();
void addRecentProfile(const QString& path);

/// Newest first.
QStringList sourceFolders();
void addSourceFolder(const QString& path);

} // namespace npulens::preferences
