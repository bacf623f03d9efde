#include "widgets/state/preferences.h"

#include <QFileInfo>
#include <QSettings>

namespace npulens::preferences {
namespace {

constexpr int formatVersion = 1;
constexpr qsizetype longestList = 10;

QSettings settings() {
    return {QSettings::IniFormat, QSettings::UserScope, "npulens", "npulens"};
}

void store(const QString& key, const QVariant& value) {
    QSettings file = settings();
    if (!file.contains("version"))
        file.setValue("version", formatVersion);
    file.setValue(key, value);
}

void moveToFront(const char* key, const QString& item) {
    QStringList items = settings().value(key).toStringList();
    items.removeAll(item);
    items.prepend(item);
    store(key, items.mid(0, longestList));
}

} // namespace

std::optional<Language> language() {
    return parseLanguage(settings().value("language").toString());
}

void setLanguage(Language language) {
    store("language", languageCode(language));
}

Theme theme() {
    return static_cast<Theme>(std::max<qsizetype>(0, themeNames.indexOf(settings().value("theme").toString())));
}

void setTheme(Theme theme) {
    store("theme", themeNames[static_cast<int>(theme)]);
}

QStringList recentProfiles() {
    return settings().value("recent_profiles").toStringList();
}

void addRecentProfile(const QString& path) {
    moveToFront("recent_profiles", path);
}

QStringList sourceFolders() {
    return settings().value("source_folders").toStringList();
}

void addSourceFolder(const QString& path) {
    moveToFront("source_folders", path);
}

QStringList ruleFiles() {
    QStringList paths = settings().value("rule_files").toStringList();
    paths.removeAll(QString());
    return paths;
}

void setRuleFiles(const QStringList& paths) {
    store("rule_files", paths.isEmpty() ? QVariant(QString()) : QVariant(paths));
}

QString editor() {
    return settings().value("editor").toString();
}

void setEditor(const QString& command) {
    store("editor", command);
}

bool exportsFullPaths() {
    return settings().value("full_paths").toString() == "true";
}

void setExportsFullPaths(bool full) {
    store("full_paths", full);
}

QString queryFile() {
    return QFileInfo(settings().fileName()).path() + "/queries.json";
}

QVariant layout(const QString& part) {
    return settings().value("layout/" + part);
}

void setLayout(const QString& part, const QVariant& state) {
    store("layout/" + part, state);
}

} // namespace npulens::preferences
