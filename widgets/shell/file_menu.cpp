#include "widgets/shell/file_menu.h"

#include "core/derive/cluster/rank_grid.h"
#include "core/derive/work/peak.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/document_view.h"
#include "widgets/common/source_editor.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QFileDialog>
#include <QInputDialog>

namespace npulens {
namespace {

QString lastFolder() {
    const QStringList recent = preferences::recentProfiles();
    return recent.isEmpty() ? QDir::currentPath() : QFileInfo(recent.first()).path();
}

} // namespace

FileMenu::FileMenu(Session& session, QWidget* parent) : QMenu(parent), m_session(session) {
    withText(menuAction(), Text::tr("&File"));
    const auto openFolder = [this, parent] {
        openUnlessEmpty(QFileDialog::getExistingDirectory(parent, shown(Text::tr("Open a profile")), lastFolder()));
    };
    const auto openFile = [this, parent] {
        openUnlessEmpty(QFileDialog::getOpenFileName(parent, shown(Text::tr("Open a profile")), lastFolder()));
    };
    m_openActions = {
        add(Text::tr("Open folder…"), "openFolder", openFolder, QKeySequence::Open),
        add(Text::tr("Open file or archive…"), "openFile", openFile, QKeySequence("Ctrl+Shift+O")),
        add(Text::tr("Open the synthetic sample"), "openSample", [this] { m_session.opened().open(samplePath); })};
    addRecentMenu();
    addSeparator();
    const QList<QAction*> needProfile{
        add(
            Text::tr("Reload"), "reload", [this] { m_session.opened().reload(); }, QKeySequence::Refresh),
        add(
            Text::tr("Close profile"), "closeProfile", [this] { m_session.close(); }, QKeySequence::Close),
        add(Text::tr("Make steps from a marker…"), "stepMarker", [this] { askForStepMarker(); }),
        add(Text::tr("Parallel layout…"), "parallelLayout", [this] { askForLayout(); }),
        add(Text::tr("Chip and peak…"), "chipAndPeak", [this] { askForPeak(); })};
    for (QAction* action : needProfile) {
        action->setEnabled(false);
        connect(&session, &Session::changed, action,
                [&session, action] { action->setEnabled(session.data() != nullptr); });
    }
    addGraphCaptureMenu();
    add(Text::tr("Locate sources…"), "locateSources", [this, parent] { askForSourceFolder(parent, m_session); });
    add(Text::tr("Editor…"), "editor", [parent] { askForEditor(parent); });
    add(Text::tr("Rules…"), "rules", [this] { m_session.go(Page::Rules, m_session.filter()); });
    addSeparator();
    add(
        Text::tr("Quit"), "quit", [parent] { parent->close(); }, QKeySequence("Ctrl+Q"))
        ->setMenuRole(QAction::QuitRole);
}

QAction* FileMenu::add(const Text& text, const char* name, const std::function<void()>& act, const QKeySequence& keys) {
    QAction* action = withText(addAction(QString(), keys, this, act), text);
    action->setObjectName(name);
    // A platform may have several, such as F5 and Ctrl+R.
    for (const auto standard : {QKeySequence::Refresh, QKeySequence::Close})
        if (keys == standard)
            action->setShortcuts(standard);
    return action;
}

void FileMenu::addRecentMenu() {
    QMenu* recent = addMenu(QString());
    recent->setObjectName("recent");
    withText(recent->menuAction(), Text::tr("Open recent"));
    connect(this, &QMenu::aboutToShow, recent, [this, recent] {
        recent->clear();
        for (const QString& path : preferences::recentProfiles())
            recent->addAction(QDir::toNativeSeparators(path).replace('&', "&&"), this,
                              [this, path] { m_session.opened().open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
}

void FileMenu::addGraphCaptureMenu() {
    QMenu* menu = addMenu(QString());
    withText(menu->menuAction(), Text::tr("Graph capture"));
    const auto use = [this](const QString& path) { m_session.opened().useGraphCapture(path); };
    const auto addChoice = [&](const Text& text, const char* name, bool ofFolder) {
        const auto choose = [this, use, ofFolder] {
            const QString title = shown(Text::tr("Open a profile of the graph capture"));
            const QString path = ofFolder ? QFileDialog::getExistingDirectory(parentWidget(), title, lastFolder())
                                          : QFileDialog::getOpenFileName(parentWidget(), title, lastFolder());
            if (!path.isEmpty())
                use(path);
        };
        withText(menu->addAction(QString(), this, choose), text)->setObjectName(name);
    };
    addChoice(Text::tr("Open folder…"), "graphCaptureFolder", true);
    addChoice(Text::tr("Open file or archive…"), "graphCaptureFile", false);
    QAction* none = withText(menu->addAction(QString(), this, [use] { use({}); }), Text::tr("Use none"));
    none->setObjectName("noGraphCapture");
    menu->setEnabled(false);
    connect(&m_session, &Session::changed, menu, [this, menu, none] {
        menu->setEnabled(m_session.data() != nullptr);
        none->setEnabled(!m_session.opened().options().graphCapture.isEmpty());
    });
}

void FileMenu::openUnlessEmpty(const QString& path) {
    if (!path.isEmpty())
        m_session.opened().open(path);
}

void FileMenu::askForLayout() {
    LoadOptions options = m_session.opened().options();
    bool accepted = false;
    const QString text = QInputDialog::getText(
        parentWidget(), shown(Text::tr("Parallel layout")),
        shown(Text::tr("Parallel sizes, if the job does not declare them, innermost first: tp=2,dp=4,pp=2")),
        QLineEdit::Normal, formatLayout(options.givenLayout), &accepted);
    if (!accepted)
        return;
    try {
        options.givenLayout = parseLayout(text);
        m_session.opened().reopen(options);
    } catch (const UsageError& error) {
        showProblem(parentWidget(), error.diagnostic());
    }
}

void FileMenu::askForStepMarker() {
    LoadOptions options = m_session.opened().options();
    bool accepted = false;
    options.trace.stepMarker =
        QInputDialog::getText(parentWidget(), shown(Text::tr("Steps")),
                              shown(Text::tr("The host operator, Python function or MSTX range that marks a step:")),
                              QLineEdit::Normal, options.trace.stepMarker, &accepted)
            .trimmed();
    if (accepted)
        m_session.opened().reopen(options);
}

void FileMenu::askForPeak() {
    LoadOptions options = m_session.opened().options();
    const QString ofCapture = shown(Text::tr("Detect from the capture"));
    QStringList choices{ofCapture};
    for (const Chip& chip : m_session.settings().rules.workRules->chips)
        choices << chip.id;
    const GivenPeak& given = options.givenPeak;
    const QString current = given.teraflops ? QString::number(*given.teraflops) : given.chip;
    if (!current.isEmpty() && !choices.contains(current))
        choices.insert(1, current);
    bool accepted = false;
    const QString answer =
        QInputDialog::getItem(parentWidget(), shown(Text::tr("Chip and peak")),
                              shown(Text::tr("Choose the chip, or type one rank's 16-bit peak in TFLOP/s:")), choices,
                              static_cast<int>(std::max<qsizetype>(0, choices.indexOf(current))), true, &accepted)
            .trimmed();
    if (!accepted || answer == current)
        return;
    const std::optional<double> teraflops = parseTeraflops(answer);
    options.givenPeak = {teraflops || answer == ofCapture ? QString() : answer, teraflops};
    m_session.opened().reopen(options);
}

} // namespace npulens
