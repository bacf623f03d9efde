#include "tests/support/harness.h"
#include "tests/support/tagger_job.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/chart_export.h"
#include "widgets/common/flame_view.h"
#include "widgets/common/group_by_bar.h"
#include "widgets/common/table_actions.h"
#include "widgets/pages/timeline/timeline_view.h"
#include "widgets/shell/page_list.h"
#include "widgets/state/command_words.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>
#include <QTabWidget>
#include <QTableView>
#include <QTextDocumentFragment>
#include <QTimer>
#include <QTreeView>

#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusVariant>
#endif

namespace npulens {
namespace {

QString clipboard() {
    return QGuiApplication::clipboard()->text();
}

template <typename T>
QList<T*> inView(const QWidget& window) {
    QList<T*> parts = window.findChildren<T*>();
    parts.removeIf([](const T* part) { return !part->isVisible(); });
    return parts;
}

void visitTabs(QWidget& within, const std::function<void()>& visit) {
    const QList<QTabWidget*> all = inView<QTabWidget>(within);
    if (all.isEmpty()) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        visit();
    }
    for (int tab = 0; !all.isEmpty() && tab < all.first()->count(); ++tab) {
        all.first()->setCurrentIndex(tab);
        visitTabs(*all.first()->currentWidget(), visit);
    }
}

} // namespace

class DesktopTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { m_ui.emplace(); }
    void cleanup() { m_ui.reset(); }

    void theWelcomePageOffersRecentProfilesAndASnippet() {
        m_ui->find<QAbstractButton>("copySnippet")->click();
        QVERIFY(clipboard().contains("with_stack=True"));
        const QString profile = openTaggerJob();
        m_ui->trigger("closeProfile");
        QVERIFY(m_ui->session.data() == nullptr);
        auto* recent = m_ui->find<QListWidget>("recentProfiles");
        QVERIFY(recent->isVisible());
        QTest::mouseClick(recent->viewport(), Qt::LeftButton, {}, recent->visualItemRect(recent->item(0)).center());
        QVERIFY(m_ui->waitForLoad());
        QCOMPARE(m_ui->session.data()->profile().path, profile);
    }

    void everyPageIsTranslatedNamedAndExplainedAndFitsASmallScreen() {
        openTaggerJob();
        m_ui->session.opened().useAsBaseline({.ranks = {0}});
        QSet<QString> faults;
        for (const Language language : {Language::English, Language::Chinese}) {
            UiLanguage::instance().set(language);
            for (int page = 0; page < pageNames().size(); ++page) {
                m_ui->showPage(static_cast<Page>(page));
                visitTabs(m_ui->window, [&] {
                    QVERIFY(m_ui->settle());
                    faults += faultsInView(language);
                });
            }
            // What a 1366 x 768 screen leaves beside a panel, the bars and the list of pages.
            const auto* pages =
                m_ui->window.centralWidget()->findChild<QStackedWidget*>({}, Qt::FindDirectChildrenOnly);
            for (int page = 0; page < pages->count(); ++page) {
                const QSize needed = pages->widget(page)->minimumSizeHint();
                if (needed.width() > 1200 || needed.height() > 600)
                    faults << QString("page %1 needs %2 x %3").arg(page).arg(needed.width()).arg(needed.height());
            }
        }
        QCOMPARE(faults.values().join('\n'), QString());
    }

    void backForwardAndReloadKeepTheSelection() {
        openTaggerJob();
        m_ui->showPage(Page::Operators);
        auto* tree = m_ui->find<QTreeView>("operatorTree");
        const QModelIndex top = tree->model()->index(2, 0);
        tree->expand(top);
        tree->setCurrentIndex(tree->model()->index(0, 0, top));
        const auto selected = [tree] {
            return QStringList{tree->currentIndex().parent().data().toString(), tree->currentIndex().data().toString()};
        };
        const QStringList first = selected();
        m_ui->go(Page::Operators, {.ranks = {1}, .text = "IndexPut"});
        tree->setCurrentIndex(tree->model()->index(0, 0));
        const QStringList second = selected();
        QVERIFY(first != second);
        m_ui->trigger("back");
        QCOMPARE(selected(), first);
        reload();
        QCOMPARE(selected(), first);
        m_ui->trigger("forward");
        QCOMPARE(selected(), second);
        QCOMPARE(m_ui->session.filter().text, "IndexPut");

        m_ui->go(Page::Flame, {});
        auto* flame = m_ui->find<FlameView>("flame");
        QTest::keyClick(flame, Qt::Key_Down);
        QTest::keyClick(flame, Qt::Key_Down);
        const Ns zoomed = flame->flame().nodes[flame->focus()].total;
        reload();
        QCOMPARE(flame->flame().nodes[flame->focus()].depth, 2);
        QCOMPARE(flame->flame().nodes[flame->focus()].total, zoomed);

        m_ui->showPage(Page::Timeline);
        auto* timeline = m_ui->find<TimelineView>("timeline");
        timeline->goTo({0, {1, 0, 1}});
        QTest::keyClick(timeline, Qt::Key_F);
        const TimeRange view = timeline->scale().view;
        reload();
        QTRY_VERIFY(timeline->selection() == (Pick{0, {1, 0, 1}}));
        QVERIFY(timeline->scale().view == view);
    }

    void reloadDropsWhatAChangedProfileNoLongerHas() {
        const QString profile = openTaggerJob();
        m_ui->go(Page::Operators,
                 {.ranks = {0, 3}, .text = "Index", .conditions = {Condition::parse("type=IndexPut")}});
        QVERIFY(QDir(profile + "/rank3_ascend_pt").removeRecursively());
        reload();
        QVERIFY(m_ui->session.page() == Page::Operators);
        QVERIFY(m_ui->session.filter() ==
                (Filter{.ranks = {0}, .text = "Index", .conditions = {Condition::parse("type=IndexPut")}}));
    }

    void theLayoutOutlastsTheWindow() {
        openTaggerJob();
        m_ui->showPage(Page::Operators);
        const std::vector keys{GroupKey::Core, GroupKey::Shape};
        m_ui->find<GroupByBar>("operatorKeys")->setKeys(keys);
        m_ui->window.resize(790, 700);
        QVERIFY(m_ui->settle());
        auto* tree = m_ui->find<QTreeView>("operatorTree");
        const int width = tree->columnWidth(0);
        drag(tree->header()->viewport(), {width - 1, 5}, {-60, 0});
        QCOMPARE(tree->columnWidth(0), width - 60);
        Q_EMIT tree->customContextMenuRequested({});
        tree->findChild<QMenu*>("chooseColumns")->actions().last()->trigger();
        tree->findChild<QMenu*>()->close();
        auto* splitter = m_ui->find<QSplitter>("treeAndChart");
        drag(splitter->handle(1), {5, 1}, {0, -80});
        QTRY_VERIFY(preferences::layout("splitters/treeAndChart").isValid());
        const QList<int> sizes = splitter->sizes();
        m_ui->window.close();

        MainWindow next(m_ui->session);
        next.show();
        QCOMPARE(next.height(), 700);
        QVERIFY(next.findChild<GroupByBar*>("operatorKeys")->keys() == keys);
        tree = next.findChild<QTreeView*>("operatorTree");
        QCOMPARE(tree->columnWidth(0), width - 60);
        QVERIFY(tree->isColumnHidden(tree->header()->count() - 1));
        QTRY_VERIFY(std::abs(next.findChild<QSplitter*>("treeAndChart")->sizes()[0] - sizes[0]) < 20);
    }

    void aTableCopiesAsItIsSorted() {
        writeFile(m_ui->path("kernel_details.csv"),
                  "Name,Type,Accelerator Core,Start Time(us),Duration(us)\na,A|*x*,AI_CORE,1,30\nb,B,AI_CORE,100,10\n");
        QVERIFY(m_ui->drop(m_ui->path("kernel_details.csv")));
        m_ui->showPage(Page::Operators);
        auto* tree = m_ui->find<QTreeView>("operatorTree");
        tree->sortByColumn(2, Qt::AscendingOrder);
        tree->findChild<QAction*>(copyAsMarkdown)->trigger();
        const QStringList lines = clipboard().split('\n');
        QVERIFY(lines[0].startsWith("| Operator | Count | Total | Share |"));
        QVERIFY(lines[2].startsWith("| B | 1 | 10.00 us | 25.0% |"));
        QVERIFY(lines[3].startsWith(R"(| A\|\*x\* | 1 | 30.00 us | 75.0% |)"));
        tree->findChild<QAction*>(copyAsText)->trigger();
        QVERIFY(clipboard().contains("\nA|*x*         1  30.00 us"));

        openTaggerJob();
        m_ui->showPage(Page::Advice);
        m_ui->find<QWidget>("advice")->findChild<QAction*>(copyAsMarkdown)->trigger();
        QVERIFY(clipboard().contains(
            "| Operator, place and dtypes | Count | Total | Max | Saves at most, per step |\n| --- | ---: |"));
    }

    void chartsSaveAndAnswerToKeys() {
        openTaggerJob();
        for (const auto& [page, name] : {std::pair{Page::Overview, "coreChart"},
                                         {Page::Flame, "flame"},
                                         {Page::Timeline, "timeline"},
                                         {Page::Memory, "memoryChart"},
                                         {Page::Cluster, "heatMap"}}) {
            m_ui->showPage(page);
            const auto* chart = m_ui->find<QWidget>(name);
            for (const char* suffix : {".pdf", ".png"}) {
                WindowDriver::answerWithPath(m_ui->path(name) + suffix);
                chart->findChild<QAction*>(saveChart)->trigger();
                QVERIFY(m_ui->settle());
            }
            QVERIFY(readFile(m_ui->path(name) + ".pdf").contains("/FontDescriptor"));
            const QImage picture(m_ui->path(name) + ".png");
            QCOMPARE(picture.size(), chart->size() * 2);
            QVERIFY(!picture.copy(picture.rect().adjusted(0, 100, 0, 0)).allGray());
        }
        m_ui->showPage(Page::Overview);
        auto* chart = m_ui->find<BarChartView>("operatorChart");
        const auto second = chart->chart().bars[1].filter;
        QTest::keyClick(chart, Qt::Key_Down);
        QTest::keyClick(chart, Qt::Key_Return);
        QVERIFY(m_ui->session.page() == Page::Operators && m_ui->session.filter() == second);
    }

    void theCopiedCommandGivesWhatTheWindowShows() {
        openTaggerJob();
        m_ui->go(Page::Operators, {.ranks = {1, 2}, .cores = {"AI_CPU"}, .text = "indexput"});
        m_ui->find<GroupByBar>("operatorKeys")->setKeys({GroupKey::Dtype});
        const auto run = [this](const QString& more) {
            m_ui->trigger("copyCommand");
            return runProgram("bash", {"-c", "cd \"$1\"; PATH=$0:$PATH; " + clipboard() + more,
                                       QFileInfo(cliProgram()).path(), m_ui->path("")});
        };
        const QJsonArray rows = run(" --format json").json()["rows"].toArray();
        const QAbstractItemModel* tree = m_ui->find<QTreeView>("operatorTree")->model();
        QCOMPARE(rows.size(), tree->rowCount());
        QCOMPARE(rows[0]["total_ns"].toInteger(),
                 tree->index(0, 2).data(Qt::ToolTipRole).toString().remove(',').remove(" ns").toLongLong());
        m_ui->session.opened().useAsBaseline({.ranks = {0}});
        for (const Page page : {Page::Overview, Page::Advice, Page::Flame, Page::Cluster, Page::Compare}) {
            m_ui->go(page, {.ranks = {1}});
            QCOMPARE(run({}).status, 0);
        }
        QVERIFY(clipboard().contains("--baseline-rank 0") && clipboard().contains("--candidate-rank 1"));
        m_ui->showPage(Page::Timeline);
        m_ui->trigger("copyCommand");
        QVERIFY(m_ui->window.statusBar()->currentMessage().startsWith("Nothing was copied"));

        const QString hostile = "a b'c\"$(x)`y`;\n\x1b[2J\\ ~*";
        QVERIFY(!shellLine({hostile}).contains('\x1b'));
        QCOMPARE(runProgram("bash", {"-c", "npulens-cli() { printf %s \"$1\"; }; " + shellLine({hostile})}).output,
                 hostile.toUtf8());
    }

    void aSourceLineOpensInTheEditor() {
        const QString profile = openTaggerJob();
        writeFile(m_ui->path("editor"), "printf '%s\\n' \"$@\" >\"$0.new\"; mv \"$0.new\" \"$0.called\"");
        preferences::setEditor("sh " + m_ui->path("editor") + " +{line} {file}");
        m_ui->go(Page::Operators, {.text = "IndexPut"});
        const QString line = QRegularExpression(R"(train\.py:(\d+))").match(m_ui->text("details")).captured(1);
        QVERIFY(m_ui->followLink("details", "Open in the editor"));
        QTRY_VERIFY(QFile::exists(m_ui->path("editor.called")));
        QCOMPARE(readFile(m_ui->path("editor.called")), ('+' + line + '\n' + profile + "/train.py\n").toUtf8());
    }

    void theEditorGetsNoVariableOfATarballsLauncher() {
        openTaggerJob();
        writeFile(m_ui->path("editor"), "echo \"$BUNDLED\" >\"$0.new\"; mv \"$0.new\" \"$0.called\"");
        preferences::setEditor("sh " + m_ui->path("editor"));
        m_ui->go(Page::Operators, {.text = "IndexPut"});
        qputenv("BUNDLED", "of the tarball");
        qputenv("NPULENS_OUTER_BUNDLED", "=of the user");
        const bool hasFollowed = m_ui->followLink("details", "Open in the editor");
        qunsetenv("BUNDLED");
        qunsetenv("NPULENS_OUTER_BUNDLED");
        QVERIFY(hasFollowed);
        QTRY_COMPARE(QFile::exists(m_ui->path("editor.called")) ? readFile(m_ui->path("editor.called")) : "",
                     "of the user\n");
    }

#ifdef QT_DBUS_LIB
    void theThemeFollowsTheDesktop() {
        QDBusConnection desktop = QDBusConnection::connectToBus(QDBusConnection::SessionBus, "desktop");
        if (!desktop.registerService("org.freedesktop.portal.Desktop"))
            QSKIP("It needs a bus of its own, from dbus-run-session.");
        applyTheme(Theme::System);
        for (const uint scheme : {1U, 2U}) {
            desktop.send(QDBusMessage::createSignal("/org/freedesktop/portal/desktop",
                                                    "org.freedesktop.portal.Settings", "SettingChanged")
                         << "org.freedesktop.appearance"
                         << "color-scheme" << QVariant::fromValue(QDBusVariant(scheme)));
            QTRY_COMPARE(isDark(m_ui->window.palette()), scheme == 1);
        }
    }
#endif

private:
    QString openTaggerJob() {
        QString job = m_ui->path("it's a $(profile)");
        fixture::writeTaggerJob(job);
        m_ui->drop(job);
        return job;
    }

    void reload() {
        const auto before = m_ui->session.wholeData();
        m_ui->trigger("reload");
        QVERIFY(m_ui->waitForLoad() && m_ui->session.wholeData() != before);
    }

    static void drag(QWidget* widget, QPoint from, QPoint by) {
        QTest::mousePress(widget, Qt::LeftButton, {}, from);
        QMouseEvent move(QEvent::MouseMove, from + by, widget->mapToGlobal(from + by), Qt::NoButton, Qt::LeftButton,
                         {});
        QApplication::sendEvent(widget, &move);
        QTest::mouseRelease(widget, Qt::LeftButton, {}, from + by);
    }

    QSet<QString> faultsInView(Language language) const {
        QSet<QString> faults;
        const auto expectWords = [&](const QString& text, const QString& where) {
            const bool isEnglish =
                text.contains(QRegularExpression("[a-z]{3}")) &&
                !text.contains(QRegularExpression(R"(\p{Han}|^(Rank|Step|Stage|Kernel|Host|Dtype|Shape|English)\b)"));
            if (text.isEmpty() || (language == Language::Chinese && isEnglish))
                faults << where + ": \"" + text + '"';
        };
        for (QWidget* part : inView<QWidget>(m_ui->window))
            if ((part->focusPolicy() & Qt::TabFocus) != 0 && part->focusProxy() == nullptr &&
                !part->inherits("QScrollArea") && !part->inherits("QTabBar"))
                expectWords(part->inherits("QAbstractButton")
                                ? QAccessible::queryAccessibleInterface(part)->text(QAccessible::Name)
                                : part->accessibleName(),
                            QString(part->metaObject()->className()) + ' ' + part->objectName());
        for (const QTabBar* tabs : inView<QTabBar>(m_ui->window))
            expectWords(tabs->tabText(tabs->currentIndex()), "tab");
        for (const QMenu* menu : m_ui->window.findChildren<QMenu*>())
            for (const QAction* action : menu->actions())
                if (!action->isSeparator())
                    expectWords(action->text(), "menu item");
        for (const QHeaderView* header : inView<QHeaderView>(m_ui->window))
            for (int column = 0; column < header->count(); ++column)
                expectWords(QTextDocumentFragment::fromHtml(
                                header->model()->headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString())
                                .toPlainText(),
                            "column " + header->model()->headerData(column, Qt::Horizontal).toString());
        return faults;
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<DesktopTest> desktopTests("desktop");

} // namespace npulens

#include "desktop_test.moc"
