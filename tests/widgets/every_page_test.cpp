#include "core/analyses/path/path_parts.h"
#include "core/derive/host/idle_reason.h"
#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/snapshot_fixture.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/chart_export.h"
#include "widgets/common/flame_view.h"
#include "widgets/common/heat_map_view.h"
#include "widgets/common/path_field.h"
#include "widgets/common/picture_view.h"
#include "widgets/pages/timeline/timeline_view.h"
#include "widgets/shell/page_list.h"
#include "widgets/state/ui_language.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QScrollArea>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>
#include <QTabWidget>
#include <QTableView>
#include <QTextBlock>
#include <QTextBrowser>

namespace npulens {
namespace {

const QSize smallWindow(1024, 700);

template <typename T>
QList<T*> visibleParts(const QWidget& within) {
    QList<T*> parts = within.findChildren<T*>();
    parts.removeIf([](const T* part) { return !part->isVisible(); });
    return parts;
}

QString describePart(const QWidget* part) {
    return QString("%1 %2 \"%3\"")
        .arg(part->metaObject()->className(), part->objectName(), part->property("text").toString().left(40));
}

/// Each link of a document has an address of its own.
QSet<QString> linksOf(const QTextBrowser& view) {
    QSet<QString> links;
    for (QTextBlock block = view.document()->begin(); block.isValid(); block = block.next())
        for (const QTextLayout::FormatRange& range : block.textFormats())
            if (range.format.isAnchor() && !range.format.anchorHref().isEmpty())
                links << range.format.anchorHref();
    return links;
}

QString chosenLinkOf(const QTextBrowser& view) {
    return view.textCursor().hasSelection() ? view.textCursor().charFormat().anchorHref() : QString();
}

} // namespace

/// What must hold on every page and tab, whatever the profile's numbers are.
class EveryPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        m_ui.emplace(WindowDriver::Models::Untested);
        m_ui->window.resize(smallWindow);
        m_ui->window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_ui->window));
    }

    void cleanup() { m_ui.reset(); }

    void nothingIsCutInASmallWindow() {
        openSampleWithBaseline();
        QStringList faults;
        for (const Language language : {Language::English, Language::Chinese}) {
            UiLanguage::instance().set(language);
            faults += faultsOfEveryTab([this] { return cutParts(); });
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void tabReachesEveryControlAndLinkWithAVisibleFocusAndComesRound() {
        QCOMPARE(faultsOfATabRound().join('\n'), QString());
        openSampleWithBaseline();
        const QStringList faults = faultsOfEveryTab([this] { return faultsOfATabRound(); });
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void keysAloneReachEveryPage() {
        openSampleWithBaseline();
        std::set<Page> reached;
        for (const SidebarEntry& entry : sidebarEntries()) {
            QTest::keySequence(&m_ui->window, QKeySequence(entry.shortcut));
            for (int tab = 0; tab < m_ui->find<QTabBar>("pageTabs")->count(); ++tab) {
                reached.insert(m_ui->session.page());
                QVERIFY2(m_ui->find<QWidget>("focusRing")->isVisible(), qPrintable(entry.name));
                press(Qt::Key_PageDown, Qt::ControlModifier);
            }
        }
        QCOMPARE(std::ssize(reached), pageNames().size());
    }

    void enterPressesAButtonAndFoldsAStackBothWays() {
        fixture::writeText({.steps = {{{"IndexPut",
                                        50'000,
                                        "AI_CPU",
                                        {"/lib/site-packages/torch/a.py(1): inner_one",
                                         "/lib/site-packages/torch/b.py(2): inner_two", "/src/net.py(3): forward"}}}}},
                           m_ui->path("job"));
        QVERIFY(m_ui->drop(m_ui->path("job")));
        press(Qt::Key_2, Qt::ControlModifier);
        const auto* advice = m_ui->find<QTextBrowser>("advice");
        for (int presses = 0; presses < 50 && !advice->textCursor().selectedText().startsWith("▸"); ++presses)
            press(Qt::Key_Tab);
        const QString folded = advice->toPlainText();
        press(Qt::Key_Return);
        QVERIFY(advice->toPlainText().size() > folded.size());
        press(Qt::Key_Return);
        QCOMPARE(advice->toPlainText(), folded);
        press(Qt::Key_F6);
        QVERIFY(!advice->hasFocus());

        press(Qt::Key_8, Qt::ControlModifier);
        m_ui->find<QWidget>("baselineItself")->setFocus();
        press(Qt::Key_Return);
        QVERIFY(m_ui->session.opened().canCompare());
    }

    void arrowsWalkThroughTheLinksOfTheMatrix() {
        // Each of the four ranks copies to itself and sends to the next one.
        fixture::writeJob({.tensor = 4, .data = 1}, m_ui->path("job"));
        QVERIFY(m_ui->drop(m_ui->path("job")));
        m_ui->showPage(Page::Cluster);
        auto* map = m_ui->find<HeatMapView>("heatMap");
        QStringList visited;
        connect(map, &HeatMapView::entryClicked, this, [&](std::size_t entry) {
            const LinkMatrix::Entry& link = map->map().matrix().entries[entry];
            visited << QString("%1-%2").arg(link.source).arg(link.target);
        });
        map->setFocus();
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_Left})
            press(key);
        QCOMPARE(visited, (QStringList{"0-0", "0-1", "1-1", "1-2", "1-1"}));
        auto* links = m_ui->find<QTableView>("links");
        QCOMPARE(links->currentIndex().siblingAtColumn(0).data().toString(), "1");
        links->setFocus();
        press(Qt::Key_F10, Qt::ShiftModifier);
        QVERIFY(links->findChild<QMenu*>()->isVisible());
    }

    void aDroppedFolderReplacesTheTextOfEveryPathField() {
        fixture::writeText({.steps = {{{"Add", 9'000}}}}, m_ui->path("before"));
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(m_ui->path("before"))});
        int fields = 0;
        for (QLineEdit* field : m_ui->window.findChildren<QLineEdit*>()) {
            if (dynamic_cast<PathField*>(field) == nullptr)
                continue;
            ++fields;
            field->setText("/an/earlier/path");
            QDragEnterEvent enter({5, 5}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::ShiftModifier);
            QApplication::sendEvent(field, &enter);
            QDropEvent drop({5, 5}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::ShiftModifier);
            QApplication::sendEvent(field, &drop);
            QCOMPARE(field->text(), m_ui->path("before"));
            QCOMPARE(drop.dropAction(), Qt::CopyAction);
        }
        QVERIFY(fields > 1 && m_ui->settle());
        QCOMPARE(m_ui->session.opened().baselinePath(), m_ui->path("before"));
        QVERIFY(m_ui->session.data() == nullptr);
    }

    void aPageWithNothingToShowSaysWhy() {
        writeFile(m_ui->path("kernel_details.csv"),
                  "Name,Type,Accelerator Core,Start Time(us),Duration(us)\na,Add,AI_CORE,1,30\n");
        QVERIFY(m_ui->drop(m_ui->path("kernel_details.csv")));
        m_ui->session.opened().useAsBaseline({});
        const QStringList faults = faultsOfEveryTab([this] {
            const QWidget& page =
                *m_ui->window.centralWidget()->findChild<QStackedWidget*>({}, Qt::FindDirectChildrenOnly);
            const bool hasWords = std::ranges::any_of(visibleParts<QLabel>(page), [](const QLabel* label) {
                return label->wordWrap() && !label->text().isEmpty();
            });
            const bool hasRows = std::ranges::any_of(visibleParts<QAbstractItemView>(page),
                                                     [](const auto* view) { return view->model()->rowCount() > 0; });
            const bool hasOther =
                !visibleParts<QTextBrowser>(page).isEmpty() || !visibleParts<FlameView>(page).isEmpty();
            QStringList blanks(hasWords || hasRows || hasOther ? 0 : 1, "the page is blank");
            for (const char* table :
                 {"operations", "groups", "changedHostOperators", "changedMemory", "changedFindings"})
                if (const auto* view = m_ui->find<QTableView>(table);
                    view->isVisible() && view->model()->rowCount() == 0 &&
                    (visibleParts<QLabel>(*view).isEmpty() || view->findChild<QLabel*>()->text().isEmpty()))
                    blanks << QString(table) + " is blank";
            return blanks;
        });
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void theQueryPageOpensOnAQueryThatTheProfileCanAnswer() {
        writeFile(m_ui->path("any.json"), R"([{"ph":"X","name":"ask","pid":"a","tid":"b","ts":10,"dur":40}])");
        fixture::writeSnapshots(m_ui->path("snapshots"));
        fixture::writeText({.steps = {{{"Add", 9'000}}}}, m_ui->path("job"));
        for (const auto& [path, firstCell] :
             {std::pair("any.json", "ask"), {"snapshots/fragmented.pickle", "train.py"}, {"job", "Add"}}) {
            QVERIFY(m_ui->drop(m_ui->path(path)));
            m_ui->go(pageCalled("query"), {});
            QVERIFY2(m_ui->find<QTableView>("queryRows")->model()->index(0, 0).data().toString().contains(firstCell),
                     qPrintable(m_ui->find<QLabel>("queryStatus")->text()));
        }
    }

    void theChartOfASmallJobLeavesItsRoomToTheTables() {
        fixture::writeText({.steps = {{{"Add", 9'000}, {"MatMul", 50'000}}}}, m_ui->path("job"));
        QVERIFY(m_ui->drop(m_ui->path("job")));
        m_ui->go(pageCalled("path"), {});
        const auto* picture = m_ui->find<PictureView>("path-picture-0");
        QVERIFY(!picture->drawing().marks.empty());
        QVERIFY(picture->height() - picture->origin().y() - picture->drawing().height < 30);
    }

    void theHostHasOneColourOnThePathAndIdleTabs() {
        QCOMPARE(idleCauseColour(IdleCause::Host), pathKindColour(PathKind::Host));
        for (std::size_t cause = 0; cause < idleCauseCount; ++cause)
            for (const PathKind kind : {PathKind::Compute, PathKind::Communication})
                QVERIFY(idleCauseColour(static_cast<IdleCause>(cause)) != pathKindColour(kind));
    }

    void theRulerDrawsNoLabelThatItWouldCut() {
        fixture::writeText({.steps = {{{"MatMul", 5'000'000}}}}, m_ui->path("job"));
        QVERIFY(m_ui->drop(m_ui->path("job")));
        m_ui->showPage(Page::Timeline);
        auto* view = m_ui->find<TimelineView>("timeline");
        const auto hasInk = [view](const QRect& area) {
            const QImage strip = view->grab(area).toImage();
            for (int pixel = 0; pixel < strip.width() * strip.height(); ++pixel)
                if (qGray(strip.pixel(pixel % strip.width(), pixel / strip.width())) < 110)
                    return true;
            return false;
        };
        // As the view moves, each label crosses the right edge.
        const QRect ruler = view->rulerRect();
        for (int shift = 0; shift < 40; ++shift) {
            view->setView(view->scale().panned(3));
            QVERIFY(hasInk(ruler));
            QVERIFY(!hasInk({ruler.right(), ruler.top(), 1, ruler.height()}));
        }
    }

    void theToolbarNamesRanksThatTheProfileLacks() {
        fixture::writeJob({.tensor = 4, .data = 1}, m_ui->path("job"));
        QVERIFY(m_ui->drop(m_ui->path("job")));
        QLineEdit* ranks = m_ui->find<QComboBox>("ranks")->lineEdit();
        for (const auto& [typed, lacking] : {std::pair("2,9", "9"), {"7", "7"}}) {
            ranks->setText(typed);
            QTest::keyClick(ranks, Qt::Key_Return);
            QCOMPARE(m_ui->session.filter().ranks, std::set<std::int64_t>{2});
            QVERIFY(m_ui->window.statusBar()->currentMessage().contains(QString("does not have %1.").arg(lacking)));
        }
    }

private:
    void openSampleWithBaseline() {
        m_ui->trigger("openSample");
        QVERIFY(m_ui->waitForLoad());
        m_ui->session.opened().useAsBaseline({.ranks = {0}});
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(m_ui->window.windowHandle(), key, modifiers);
        QVERIFY(m_ui->settle());
    }

    /// Shows each tab inside `within` once.
    void visitTabs(const QWidget& within, const std::function<void()>& visit) {
        m_ui->settle();
        QList<QTabWidget*> outermost;
        for (QTabWidget* tabs : visibleParts<QTabWidget>(within))
            if (std::ranges::none_of(outermost, [tabs](const QWidget* other) { return other->isAncestorOf(tabs); }))
                outermost << tabs;
        // The tables of a comparison have a bar of their own.
        auto* changes = m_ui->find<QTabBar>("changeTabs");
        for (int tab = changes->count() - 1; changes->isVisible() && &within == &m_ui->window && tab >= 0; --tab) {
            if (changes->isTabVisible(tab)) {
                changes->setCurrentIndex(tab);
                m_ui->settle();
                visit();
            }
        }
        if (outermost.isEmpty())
            visit();
        for (QTabWidget* tabs : std::as_const(outermost)) {
            for (int tab = 0; tab < tabs->count(); ++tab) {
                if (tabs->isTabEnabled(tab) && tabs->isTabVisible(tab)) {
                    tabs->setCurrentIndex(tab);
                    visitTabs(*tabs->currentWidget(), visit);
                }
            }
        }
    }

    QStringList faultsOfEveryTab(const std::function<QStringList()>& faultsInView) {
        QStringList faults;
        for (int page = 0; page < pageNames().size(); ++page) {
            m_ui->go(static_cast<Page>(page), {});
            visitTabs(m_ui->window, [&] {
                for (const QString& fault : faultsInView())
                    faults << pageNames()[page] + ": " + fault;
            });
        }
        faults.removeDuplicates();
        return faults;
    }

    QStringList cutParts() const {
        const QWidget& window = m_ui->window;
        QStringList faults;
        if (const QSize needed = window.minimumSizeHint().expandedTo(window.size()); needed != smallWindow)
            faults << QString("the window needs %1 x %2").arg(needed.width()).arg(needed.height());
        for (const QTabBar* tabs : visibleParts<QTabBar>(window))
            if (tabs->width() < tabs->sizeHint().width())
                faults << "the tabs after " + tabs->tabText(0) + " do not fit";
        for (const char* table : {"runsTable", "aliveBlocks", "rankTimes", "links"})
            if (const auto* view = m_ui->find<QTableView>(table);
                view->isVisible() && view->horizontalHeader()->length() > view->viewport()->width())
                faults << QString(table) + " scrolls sideways";
        for (const QWidget* part : visibleParts<QWidget>(window)) {
            const auto* label = qobject_cast<const QLabel*>(part);
            if ((label == nullptr && !part->inherits("QAbstractButton")) ||
                part->property("text").toString().size() < 2 || part->parent()->inherits("QTabBar") ||
                part->parent()->inherits("QLineEdit"))
                continue;
            const bool isCut = label != nullptr && label->wordWrap()
                                   ? label->height() < label->heightForWidth(label->width())
                                   : part->width() < part->sizeHint().width();
            if (isCut || part->geometry().right() >= part->parentWidget()->width())
                faults << describePart(part) + " is cut";
        }
        return faults;
    }

    /// Presses Tab from the first control until the focus is back there.
    QStringList faultsOfATabRound() {
        QWidget& window = m_ui->window;
        QSet<QWidget*> unreached;
        QHash<QWidget*, QSet<QString>> links;
        for (QWidget* part : visibleParts<QWidget>(window)) {
            const bool isControl =
                std::ranges::any_of(std::array{"QPushButton", "QCheckBox", "QComboBox", "QSlider", "QTabBar",
                                               "QTableView", "QTreeView", "QListView", "QTextEdit", "QPlainTextEdit"},
                                    [part](const char* kind) { return part->inherits(kind); }) ||
                (part->inherits("QLineEdit") && part->focusProxy() == nullptr) ||
                part->findChild<QAction*>(saveChart, Qt::FindDirectChildrenOnly) != nullptr;
            if (isControl && part->isEnabled())
                unreached << part;
            if (const auto* view = qobject_cast<QTextBrowser*>(part))
                links[part] = linksOf(*view);
        }
        QStringList faults;
        QWidget* first = m_ui->find<QWidget>(m_ui->session.data() ? "sidebar" : "copySnippet");
        first->setFocus();
        const QWidget* ring = m_ui->find<QWidget>("focusRing");
        int presses = 0;
        do {
            QTest::keyClick(window.windowHandle(), Qt::Key_Tab);
            QWidget* now = window.focusWidget();
            unreached.remove(now);
            if (const auto* view = qobject_cast<QTextBrowser*>(now))
                links[now].remove(chosenLinkOf(*view));
            const auto isRinged = [&] {
                return ring->isVisible() &&
                       QRect(now->mapTo(&window, QPoint()), now->size()).contains(ring->geometry());
            };
            // A combo box resizes itself on a timer after it is filled, and the ring follows an event later.
            if (!QTest::qWaitFor(isRinged))
                faults << describePart(now) + " shows no focus";
        } while (window.focusWidget() != first && ++presses < 1000);
        if (window.focusWidget() != first)
            faults << describePart(window.focusWidget()) + " traps the focus";
        for (const QWidget* part : std::as_const(unreached))
            faults << describePart(part) + " is not reached";
        for (auto each = links.cbegin(); each != links.cend(); ++each)
            if (!each->isEmpty())
                faults << describePart(each.key()) + " has links that are not reached";
        return faults;
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<EveryPageTest> everyPageTests("every_page");

} // namespace npulens

#include "every_page_test.moc"
