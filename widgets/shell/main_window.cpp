#include "widgets/shell/main_window.h"

#include "core/result/result.h"
#include "widgets/common/snapshot.h"
#include "widgets/shell/banner.h"
#include "widgets/shell/export_menu.h"
#include "widgets/shell/file_menu.h"
#include "widgets/shell/filter_bar.h"
#include "widgets/shell/keyboard_focus.h"
#include "widgets/shell/load_status.h"
#include "widgets/shell/menus.h"
#include "widgets/shell/notices_dock.h"
#include "widgets/shell/page_list.h"
#include "widgets/shell/page_tabs.h"
#include "widgets/shell/rule_problems_banner.h"
#include "widgets/shell/run_banners.h"
#include "widgets/shell/welcome_page.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDir>
#include <QDragEnterEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>
#include <QStackedWidget>
#include <QStatusBar>

namespace npulens {
namespace {

QString droppedPath(const QDropEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    return urls.size() == 1 ? urls.first().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(Session& session)
    : m_session(session), m_exporter(new Exporter(session, this)), m_fileMenu(new FileMenu(session, this)),
      m_filterBar(new FilterBar(session)), m_notices(new NoticesDock(session)), m_banner(new Banner),
      m_sidebar(new QListWidget), m_pages(new QStackedWidget), m_ring(new FocusRing(this)) {
    for (const PageEntry& page : pageList())
        m_pageWidgets.push_back(page.make(session));
    setWindowIcon(QIcon(":/icons/npulens.png"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    const QSize frame(8, 40);
    resize(QSize(1400, 860).boundedTo(screen()->availableSize() - frame));
    restoreGeometry(preferences::layout("geometry").toByteArray());
    addToolBar(m_filterBar);
    m_filterBar->addAction(m_notices->countAction());
    m_filterBar->widgetForAction(m_notices->countAction())->setFocusPolicy(Qt::TabFocus);
    addDockWidget(Qt::BottomDockWidgetArea, m_notices);
    statusBar()->addPermanentWidget(new LoadStatus(session.jobs()));
    makeCentre();
    menuBar()->addMenu(m_fileMenu);
    menuBar()->addMenu(makeEditMenu(session, this));
    makeViewMenu();
    makeExportMenu();
    menuBar()->addMenu(makeHelpMenu(this));
    session.history().setSnapshots(
        [this] { return m_session.data() ? snapshotOf(*m_pages->currentWidget()) : History::Steps(); });

    connect(&session, &Session::failed, this, &MainWindow::showFailure);
    connect(&session, &Session::moved, this, &MainWindow::refresh);
    connect(&session, &Session::changed, this, &MainWindow::refresh);
    connect(&session, &Session::adviceChanged, this, &MainWindow::refresh);
    connect(&session.opened(), &OpenProfile::loadStateChanged, this, [this] {
        if (m_session.opened().isLoading() || !m_session.data())
            m_banner->setMessage({});
    });
    connect(&session.opened(), &OpenProfile::finished, this, [this] {
        const Profile& profile = m_session.data()->profile();
        m_banner->setMessage(partialWarning(profile.diagnostics));
        if (profile.path != samplePath)
            preferences::addRecentProfile(profile.path);
    });
    keepTranslated(this, [this] { refresh(); });
}

MainWindow::~MainWindow() {
    m_session.history().setSnapshots({});
}

void MainWindow::closeEvent(QCloseEvent* event) {
    // An export that the user asked for must not be lost without a word.
    m_closesAfterExports = m_exporter->isRunning();
    if (m_closesAfterExports) {
        statusBar()->showMessage(shown(Text::tr("The window will close when the export has finished.")));
        event->ignore();
        return;
    }
    preferences::setLayout("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

void MainWindow::makeCentre() {
    for (PageWidget* page : m_pageWidgets)
        m_pages->addWidget(page);
    m_pages->addWidget(new WelcomePage(m_session, m_fileMenu->openActions()));
    named(m_sidebar, "sidebar", Text::tr("Pages"));
    // When the notices open on a small screen, the pages give way and the window does not grow.
    m_pages->setMinimumHeight(300);
    m_tabs = new PageTabs(m_session, m_pageWidgets);
    for (const SidebarEntry& entry : sidebarEntries())
        m_sidebar->addItem(entry.name);
    m_sidebar->setFixedWidth(fontMetrics().horizontalAdvance("Operators") + 56);
    m_sidebar->setStyleSheet(
        "QListWidget { border: 0; border-right: 1px solid palette(mid); outline: 0; }"
        "QListWidget:focus { border-right: 2px solid palette(highlight); }"
        "QListWidget::item { padding: 9px 10px; border: 0; }"
        "QListWidget::item:selected { background: palette(highlight); color: palette(highlighted-text); }");
    connect(m_sidebar, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0 && static_cast<std::size_t>(row) != sidebarEntryOf(m_session.page()))
            m_session.go(m_tabs->pageOf(row), m_session.filter());
    });
    // Keys such as W and S should reach a chart without a click in it first.
    connect(m_sidebar, &QListWidget::clicked, this, [this] { m_pages->currentWidget()->setFocus(); });

    auto* centre = new QWidget;
    auto* grid = new QGridLayout(centre);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(0);
    grid->addWidget(makeRuleProblemsBanner(m_session), 0, 0, 1, 2);
    auto* banners = new QVBoxLayout;
    for (QWidget* banner :
         std::initializer_list<QWidget*>{m_banner, makeNotebookBanner(m_session), makeArrivalBanner(m_session)})
        banners->addWidget(banner);
    grid->addLayout(banners, 1, 0, 1, 2);
    grid->addWidget(m_sidebar, 2, 0, 2, 1);
    grid->addWidget(m_tabs, 2, 1);
    grid->addWidget(m_pages, 3, 1);
    grid->setRowStretch(3, 1);
    setCentralWidget(centre);
    centre->setFocus();
}

void MainWindow::makeViewMenu() {
    QMenu* menu = menuBar()->addMenu(QString());
    withText(menu->menuAction(), Text::tr("&View"));
    QAction* firstInBar = m_filterBar->actions().first();
    for (const int offset : {-1, 1}) {
        QAction* action =
            menu->addAction(style()->standardIcon(offset < 0 ? QStyle::SP_ArrowBack : QStyle::SP_ArrowForward),
                            QString(), offset < 0 ? QKeySequence::Back : QKeySequence::Forward, this,
                            [this, offset] { m_session.history().go(offset); });
        withText(action, offset < 0 ? Text::tr("Go back") : Text::tr("Go forward"))
            ->setObjectName(offset < 0 ? "back" : "forward");
        action->setEnabled(false);
        connect(&m_session, &Session::moved, action,
                [this, action, offset] { action->setEnabled(m_session.history().canGo(offset)); });
        m_filterBar->insertAction(firstInBar, action);
    }
    m_filterBar->setIconSize({16, 16});
    menu->addSeparator();
    for (int row = 0; row < std::ssize(sidebarEntries()); ++row)
        withText(menu->addAction(QString(), QKeySequence(sidebarEntries()[row].shortcut), this,
                                 [this, row] {
                                     m_sidebar->setCurrentRow(row);
                                     enterPage();
                                 }),
                 sidebarEntries()[row].title);
    menu->addSeparator();
    addKeyboardMoves(menu);
    const auto search = [this] {
        if (QLineEdit* own = m_pageWidgets[static_cast<std::size_t>(m_session.page())]->searchBox()) {
            own->setFocus();
            own->selectAll();
        } else {
            m_filterBar->focusSearch();
        }
    };
    withText(menu->addAction(QString(), QKeySequence::Find, this, search), Text::tr("Search"));
    menu->addAction(m_notices->countAction());
    menu->addSeparator();

    addThemeChoices(menu);
    menu->addSeparator();
    addLanguageChoices(menu);
}

void MainWindow::addKeyboardMoves(QMenu* menu) {
    for (const bool forward : {true, false}) {
        withText(menu->addAction(QString(), QKeySequence(forward ? "Ctrl+PgDown" : "Ctrl+PgUp"), this,
                                 [this, forward] {
                                     m_tabs->step(forward);
                                     enterPage();
                                 }),
                 forward ? Text::tr("Next tab") : Text::tr("Previous tab"));
        // Tab stops at each link of a document, and there may be hundreds.
        new QShortcut(QKeySequence(forward ? "F6" : "Shift+F6"), this,
                      [this, forward] { m_ring->moveToNextStop(forward); });
    }
    // Many laptops have no Menu key.
    new QShortcut(QKeySequence("Shift+F10"), this, [this] {
        if (QWidget* part = focusWidget()) {
            const QPoint middle = part->rect().center();
            QContextMenuEvent request(QContextMenuEvent::Keyboard, middle, part->mapToGlobal(middle));
            QApplication::sendEvent(part, &request);
        }
    });
}

void MainWindow::enterPage() {
    QWidget* page = m_pages->currentWidget();
    const bool hasMainPart = page->focusProxy() != nullptr && page->focusProxy()->isVisible();
    m_ring->moveTo(hasMainPart           ? page
                   : m_tabs->isVisible() ? m_tabs
                                         : tabStopsIn(*page).value(0, m_sidebar),
                   Qt::ShortcutFocusReason);
}

bool MainWindow::focusNextPrevChild(bool next) {
    return m_ring->moveToNextStop(next);
}

/// Outside a dialog, Qt presses a button only with the space bar.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (auto* button = qobject_cast<QAbstractButton*>(focusWidget()); isEnter && button != nullptr)
        button->click();
    else if (isEnter && m_sidebar->hasFocus())
        enterPage();
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::makeExportMenu() {
    auto* menu = new ExportMenu(m_session, *m_exporter, this);
    for (std::size_t row = 0; row < sidebarEntries().size(); ++row) {
        const SidebarEntry& entry = sidebarEntries()[row];
        for (const Page page : entry.pages) {
            const PageEntry& tab = pageList()[static_cast<std::size_t>(page)];
            menu->addExports(tab.name == entry.name ? entry.title : Text::tr("%1: %2").arg(entry.title).arg(tab.title),
                             m_pageWidgets[static_cast<std::size_t>(page)]->exports(),
                             [this, row, page] { return m_tabs->pageOf(row) == page; });
        }
    }
    menuBar()->addMenu(menu);
    const auto announce = [this](const Text& outcome) {
        statusBar()->showMessage(shown(outcome), 15'000);
        if (m_closesAfterExports)
            close();
    };
    connect(m_exporter, &Exporter::exported, this,
            [announce](const QString& path) { announce(Text::tr("Wrote %1").arg(QDir::toNativeSeparators(path))); });
    connect(m_exporter, &Exporter::cancelled, this, [announce] { announce(Text::tr("The export was cancelled.")); });
    connect(m_exporter, &Exporter::failed, this, [this](const Diagnostic& reason) {
        m_closesAfterExports = false;
        statusBar()->clearMessage();
        showFailure(reason);
    });
}

void MainWindow::showFailure(const Diagnostic& reason) {
    m_banner->setMessage(Text::lines({Text::literal(reason.place()), reason.message()}));
}

void MainWindow::refresh() {
    const auto data = m_session.data();
    setWindowTitle(data ? shown(profileTitle(data->profile())) + " – NPU Lens" : "NPU Lens");
    const Advice* advice = m_session.advice();
    const auto findings = advice == nullptr ? 0 : std::ranges::count_if(advice->findings, [](const Finding& finding) {
        return finding.severity != Severity::Note;
    });
    for (int row = 0; row < m_sidebar->count(); ++row) {
        const bool hasCount = m_tabs->pageOf(row) == Page::Advice && findings > 0;
        m_sidebar->item(row)->setText(shown(sidebarEntries()[row].title) +
                                      (hasCount ? "  " + QString::number(findings) : ""));
    }
    m_sidebar->setVisible(data != nullptr);
    m_sidebar->setCurrentRow(static_cast<int>(sidebarEntryOf(m_session.page())));
    // A suite, a list of runs and the rules open without a profile.
    m_pages->setCurrentIndex(data || m_session.page() == Page::Compare || m_session.page() == Page::Runs ||
                                     m_session.page() == Page::Rules
                                 ? static_cast<int>(m_session.page())
                                 : m_pages->count() - 1);
    m_tabs->refresh();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedPath(event).isEmpty()) {
        // Never a move, after which the source would delete the profile.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_session.opened().open(droppedPath(event));
}

} // namespace npulens
