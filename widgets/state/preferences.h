#pragma once

#include "core/base/text.h"
#include "widgets/state/theme.h"

#include <QStringList>
#include <QVariant>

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

/// Those that the user has added, in their order.
QStringList ruleFiles();
void setRuleFiles(const QStringList& paths);

/// A command with {file} and {line}. Empty until the user sets one.
QString editor();
void setEditor(const QString& command);

/// Whether exports keep home folders and the user's own paths.
bool exportsFullPaths();
void setExportsFullPaths(bool full);

/// The file of saved queries and their history, beside the settings.
QString queryFile();

/// How a part of the window was left, such as "splitters/timeline". Invalid if it never was.
QVariant layout(const QString& part);
void setLayout(const QString& part, const QVariant& state);

} // namespace npulens::preferences
