#include "widgets/shell/menus.h"

#include "widgets/common/table_actions.h"
#include "widgets/shell/copy_summary.h"
#include "widgets/state/command_words.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QStatusBar>

namespace npulens {
namespace {

/// Gives what to tell the user.
Text copyCommand(const Session& session, const QWidget& window) {
    if (session.filter().time || (session.page() == Page::Compare && session.opened().baselineFilter().time))
        return Text::tr("Nothing was copied: the command line has no time range.");
    QStringList arguments;
    for (const QWidget* part : window.findChildren<QWidget*>())
        if (const auto* source = dynamic_cast<const HasCommand*>(part); source != nullptr && part->isVisible())
            arguments = source->command();
    if (arguments.isEmpty())
        return Text::tr("Nothing was copied: the command line has no equivalent of this view.");
    const QString line = shellLine(arguments);
    QGuiApplication::clipboard()->setText(line);
    return Text::tr("Copied: %1").arg(line);
}

} // namespace

void addActionsInView(QMenu* menu, QWidget* window, const Text& title, const char* name) {
    QMenu* parts = menu->addMenu(QString());
    parts->setObjectName(QString(name) + "Menu");
    withText(parts->menuAction(), title);
    QObject::connect(menu, &QMenu::aboutToShow, parts, [window, parts, name] {
        parts->clear();
        for (QAction* action : window->findChildren<QAction*>(name))
            if (const auto* part = qobject_cast<QWidget*>(action->parent()); part->isVisible() && action->isEnabled())
                parts->addAction(
                    parts->fontMetrics().elidedText(part->accessibleName(), Qt::ElideRight, 500).replace('&', "&&"),
                    action, &QAction::trigger);
        parts->setEnabled(!parts->isEmpty());
    });
}

QMenu* makeEditMenu(Session& session, QMainWindow* window) {
    auto* menu = new QMenu(window);
    withText(menu->menuAction(), Text::tr("&Edit"));
    menu->addAction(new CopySummaryAction(session, window));
    addActionsInView(menu, window, Text::tr("Copy table as text"), copyAsText);
    addActionsInView(menu, window, Text::tr("Copy table as Markdown"), copyAsMarkdown);
    QAction* command = menu->addAction(QString(), QKeySequence("Ctrl+Shift+L"), window, [&session, window] {
        window->statusBar()->showMessage(shown(copyCommand(session, *window)), 15'000);
    });
    withText(command, Text::tr("Copy as command"))->setObjectName("copyCommand");
    return menu;
}

QMenu* makeHelpMenu(QWidget* window) {
    auto* menu = new QMenu(window);
    withText(menu->menuAction(), Text::tr("&Help"));
    const auto add = [menu, window](const char* name, const Text& title, const std::vector<Text>& paragraphs) {
        QAction* action = menu->addAction(QString(), window, [window, title, paragraphs] {
            QStringList texts;
            for (const Text& paragraph : paragraphs)
                texts << shown(paragraph);
            QMessageBox::about(window, shown(title), texts.join("\n\n"));
        });
        withText(action, title)->setObjectName(name);
        return action;
    };
    add("keys", Text::tr("Keys"),
        {Text::tr("Tab goes to the next control or link, and F6 skips the links. Enter presses a button. Ctrl with "
                  "Page Up or Page Down changes the tab, and Shift+F10 stands in for the Menu key."),
         Text::tr("Tables: right-click or press the Menu key to copy, sort and choose columns. Enter opens a row."),
         Text::tr(
             "Charts: the arrow keys choose a bar or a frame, Enter opens a bar, and the Save key saves the chart."),
         Text::tr("Charts of points, lanes and cells: W and S zoom, or only the rows with Shift. A, D, Page Up and "
                  "Page Down pan, and Home fits all."),
         Text::tr("Timeline and memory: W and S zoom, A and D pan, the arrow keys select, F fits the selection, M "
                  "measures it, and Home fits all. Space folds a lane and P pins it."),
         Text::tr("Timeline: Ctrl+Up and Ctrl+Down choose a lane, and with Shift they move it. H hides it, and U shows "
                  "the hidden ones. B sets a flag, and [ and ] jump between flags.")})
        ->setShortcut(QKeySequence::HelpContents);
    add("about", Text::tr("About NPU Lens"),
        {Text::literal("NPU Lens " NPULENS_VERSION),
         Text::tr("NPU Lens shows where an Ascend NPU job spends its time, and what to change."),
         Text::tr("It uses %1, and through QCustomPlot is under the GNU GPL, version 3.")
             .arg(QString("Qt (LGPL-3.0), QCustomPlot (GPL-3.0), simdjson (Apache-2.0), yaml-cpp (MIT), libarchive, "
                          "libxlsxwriter, CLI11 (BSD), SQLite"))})
        ->setMenuRole(QAction::AboutRole);
    return menu;
}

void addThemeChoices(QMenu* menu) {
    const std::array titles{Text::tr("System theme"), Text::tr("Light theme"), Text::tr("Dark theme")};
    auto* themes = new QActionGroup(menu);
    for (int index = 0; index < themeNames.size(); ++index) {
        QAction* action = menu->addAction(QString(), menu, [theme = static_cast<Theme>(index)] {
            preferences::setTheme(theme);
            applyTheme(theme);
        });
        withText(action, titles[index])->setObjectName("theme-" + themeNames[index]);
        themes->addAction(action)->setCheckable(true);
        action->setChecked(currentTheme() == static_cast<Theme>(index));
    }
}

void addLanguageChoices(QMenu* menu) {
    auto* languages = new QActionGroup(menu);
    for (const Language language : {Language::English, Language::Chinese}) {
        // Each in its own language, so that it can be found from the other.
        QAction* action = menu->addAction(language == Language::English ? "English" : "简体中文", menu, [language] {
            preferences::setLanguage(language);
            UiLanguage::instance().set(language);
        });
        action->setObjectName("language-" + languageCode(language));
        languages->addAction(action)->setCheckable(true);
        keepTranslated(action, [action, language] { action->setChecked(UiLanguage::current() == language); });
    }
}

} // namespace npulens
