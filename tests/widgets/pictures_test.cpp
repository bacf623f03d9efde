#include "tests/support/harness.h"
#include "tests/support/picture_fixture.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/picture_view.h"
#include "widgets/common/share_delegate.h"
#include "widgets/pages/result/result_page.h"
#include "widgets/pages/timeline/timeline_view.h"
#include "widgets/shell/page_list.h"

#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QTabBar>
#include <QTableView>
#include <QTest>

namespace npulens {

namespace {

Filter ofIndexPut() {
    return {.conditions = {Condition::parse("type=IndexPut")}};
}

Result runShowcase(const Context& context) {
    Picture points = fixture::rooflinePicture();
    std::get<PointChart>(points.chart).points[1].lead = Lead{.filter = ofIndexPut()};
    Picture lanes = fixture::pipelinePicture(4, 8);
    std::get<LaneChart>(lanes.chart).boxes[9].lead =
        Lead{Lead::Place::Timeline, {}, Text::literal("late"), {{1, {.kernels = {3}}}, {3, {.kernels = {4, 5}}}}};
    Picture grid = fixture::gridPicture(1024, 100, 51'234);
    std::get<GridChart>(grid.chart).leadOf = [](std::size_t row, std::size_t) {
        return Lead{Lead::Place::Here, {.ranks = {static_cast<std::int64_t>(row % 3)}}};
    };
    Table tree = fixture::treeTable();
    tree.leadOf = [](std::size_t row) {
        return row == 3 ? std::make_shared<const Lead>(Lead{.filter = ofIndexPut()}) : nullptr;
    };
    Section section{
        {}, {Text::literal(context.arguments.texts("scale").join('|')), Listing{"parts", tree}, Listing{"none", {}}}};
    for (const Picture& picture : {points, lanes, grid})
        section.blocks.emplace_back(std::make_shared<const Picture>(picture));
    return {.sections = {section}};
}

void requireColon(const QString& value) {
    if (!value.contains(':'))
        rejectValue("--scale", value, Text::literal("NAME:FACTOR"));
}

} // namespace

class PicturesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        m_ui.emplace(WindowDriver::Models::Untested);
        m_ui->trigger("openSample");
        // In the window, for its exporter.
        m_page.emplace(m_ui->session, m_analysis);
        m_page->setParent(&m_ui->window);
        m_page->resize(900, 600);
        m_page->show();
        QVERIFY(m_ui->settle());
    }
    void cleanup() {
        m_page.reset();
        m_ui.reset();
    }

    void aPointLeadsToItsKernelsInTheChosenStepsAndBackReturns() {
        const Filter oneStep{.steps = {*m_ui->session.data()->profile().steps().begin()}};
        m_ui->go(pageCalled("step"), oneStep);
        PictureView* view = picture(0);
        QCOMPARE(view->textAt(centreOf(view, 2)), "point 2");
        click(view, 2);
        QCOMPARE(m_ui->session.page(), pageCalled("step"));
        click(view, 1);
        QCOMPARE(m_ui->session.page(), Page::Operators);
        QVERIFY(m_ui->session.filter() == Filter({.steps = oneStep.steps, .conditions = ofIndexPut().conditions}));
        m_ui->trigger("back");
        QCOMPARE(m_ui->session.page(), pageCalled("step"));
        QVERIFY(m_ui->session.filter() == oneStep);
    }

    void keysChooseABoxAndOpenItsRanksInTheTimeline() {
        PictureView* view = picture(1);
        // The first box, its neighbour, the one after, and the one below that.
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_Down})
            QTest::keyClick(view, key);
        QCOMPARE(view->accessibleDescription(), "Stage 1, Odd, 1, 1.00 ms");
        QTest::keyClick(view, Qt::Key_Return);
        QVERIFY(m_ui->settle());
        QCOMPARE(m_ui->session.page(), Page::Timeline);
        const auto* timeline = m_ui->find<TimelineView>("timeline");
        QCOMPARE(timeline->ranks().size(), 2U);
        QCOMPARE(timeline->ranks()[1].index, 3U);
        QCOMPARE(timeline->highlights().count(), 3);
        QVERIFY(timeline->highlights().extent()->united(timeline->scale().view) == timeline->scale().view);
    }

    void zoomingInSeparatesCellsAndOneFiltersEveryPage() {
        PictureView* view = picture(2);
        QVERIFY(view->textAt(centreOf(view, 51'234)).contains("several"));
        for (int turn = 0; turn < 6; ++turn) {
            QWheelEvent wheel(centreOf(view, 51'234), {}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
            QApplication::sendEvent(view, &wheel);
        }
        QCOMPARE(view->textAt(centreOf(view, 51'234)), "Rank: 512, Layer: 34, 5.00 ms");

        const QPoint before = centreOf(view, 51'234);
        QTest::mousePress(view, Qt::LeftButton, {}, before);
        QTest::mouseMove(view, before + QPoint(40, 0));
        QTest::mouseRelease(view, Qt::LeftButton, {}, before + QPoint(40, 0));
        QVERIFY((centreOf(view, 51'234) - before - QPoint(40, 0)).manhattanLength() <= 1);
        QVERIFY(m_ui->session.filter().ranks.empty());

        click(view, 51'234);
        QVERIFY(m_ui->session.filter().ranks == std::set<std::int64_t>{512 % 3});
        QCOMPARE(m_ui->session.page(), Page::Overview);
        QCOMPARE(view->textAt(centreOf(view, 51'234)), "Rank: 512, Layer: 34, 5.00 ms");
    }

    void aPictureIsSavedAtTwiceItsSize() {
        PictureView* view = picture(1);
        WindowDriver::answerWithPath(m_ui->path("a.png"));
        view->findChild<QAction*>("saveChart")->trigger();
        QVERIFY(m_ui->settle());
        const QImage image(m_ui->path("a.png"));
        QCOMPARE(image.size(), view->size() * 2);
        QCOMPARE(image.pixelColor((centreOf(view, 0) - QPoint(15, 0)) * 2), QColor(0x56B4E9));
    }

    void aTreeFoldsSortsAmongSiblingsAndLeads() {
        auto* view = m_ui->find<QTableView>("showcase-parts");
        const auto names = [view] {
            QStringList all;
            for (int row = 0; row < view->model()->rowCount(); ++row)
                all << view->model()->index(row, 0).data().toString();
            return all.join(' ');
        };
        QVERIFY(!m_ui->find<QTabWidget>("showcase-tables")->tabBar()->isVisible());
        view->sortByColumn(1, Qt::DescendingOrder);
        QCOMPARE(names(), "optimizer model head layers mlp attention");
        const QModelIndex layers = view->model()->index(3, 0);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                          view->visualRect(layers).topLeft() + QPoint(ShareDelegate::indentOf(layers) - 6, 6));
        QCOMPARE(names(), "optimizer model head layers");
        view->setCurrentIndex(layers);
        QTest::keyClick(view, Qt::Key_Left);
        QTest::keyClick(view, Qt::Key_Left);
        QCOMPARE(names(), "optimizer model");
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Down, Qt::Key_Down, Qt::Key_Right})
            QTest::keyClick(view, key);
        view->findChild<QAction*>("copyAsText")->trigger();
        QVERIFY(QGuiApplication::clipboard()->text().contains(QRegularExpression("\n[ \u00a0]{4}mlp")));
        for (const int row : {5, 4}) {
            QCOMPARE(m_ui->session.page(), Page::Overview);
            QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                              view->visualRect(view->model()->index(row, 1)).center());
        }
        QCOMPARE(m_ui->session.page(), Page::Operators);
        QVERIFY(m_ui->session.filter() == ofIndexPut());
    }

    void aListTakesSeveralValuesAndNamesAWrongOne() {
        auto* field = m_page->findChild<QLineEdit*>("parameter-scale");
        const auto enter = [&](const QString& text) {
            field->setText(text);
            QTest::keyClick(field, Qt::Key_Return);
            QVERIFY(m_ui->settle());
        };
        enter("Add:2 \"Mat Mul:0.5\"");
        QCOMPARE(m_ui->find<QLabel>("showcase-words")->text(), "Add:2|Mat Mul:0.5");
        QCOMPARE(m_page->command().last(4), QStringList({"--scale", "Add:2", "--scale", "Mat Mul:0.5"}));
        enter("Add:2 Cast");
        const auto* message = m_page->findChild<QLabel*>("veilMessage");
        QVERIFY(message->isVisible() && message->text().contains("Cast") && message->text().contains("NAME:FACTOR"));
    }

    void tabsAreRememberedAndExportsAndCommandsFollowThem() {
        m_page.reset();
        const auto* tabs = m_ui->find<QTabBar>("pageTabs");
        QVERIFY(!tabs->isVisible());
        m_ui->showPage(pageCalled("host"));
        QCOMPARE(m_ui->find<QListWidget>("sidebar")->currentItem()->text(), "Operators");
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "Host time");
        m_ui->trigger("copyCommand");
        QCOMPARE(QGuiApplication::clipboard()->text(), "npulens-cli host --sample");
        const auto isOffered = [this](const char* name) {
            auto* exports = qobject_cast<QMenu*>(m_ui->find<QAction>(name)->associatedObjects().first());
            Q_EMIT qobject_cast<QMenu*>(exports->parent())->aboutToShow();
            return exports->menuAction()->isVisible();
        };
        QVERIFY(isOffered("export-host-table") && !isOffered("export-kernels-table"));

        m_ui->showPage(Page::Flame);
        m_ui->find<QListWidget>("sidebar")->setCurrentRow(static_cast<int>(sidebarEntryOf(Page::Operators)));
        QCOMPARE(m_ui->session.page(), pageCalled("host"));
        m_ui->find<QTabBar>("pageTabs")->setCurrentIndex(2);
        QVERIFY(m_ui->settle() && m_ui->find<QTableView>("cannCalls")->isVisible());
        m_ui->trigger("back");
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "Host time");
    }

    void releasedShortcutsOpenTheSamePages() {
        const QStringList released{"overview", "advice", "operators", "flame",
                                   "timeline", "memory", "cluster",   "compare"};
        for (qsizetype index = released.size(); index-- > 0;) {
            for (QAction* action : m_ui->window.findChildren<QAction*>())
                if (action->shortcut() == QKeySequence("Ctrl+" + QString::number(index + 1)))
                    action->trigger();
            QCOMPARE(pageNames().at(static_cast<int>(m_ui->session.page())), released[index]);
            QCOMPARE(pageCalled(released[index]), m_ui->session.page());
        }
    }

private:
    PictureView* picture(int index) const {
        auto* tabs = m_ui->find<QTabWidget>("showcase-pictures");
        tabs->setCurrentIndex(index);
        m_ui->settle();
        return static_cast<PictureView*>(tabs->currentWidget());
    }
    static QPoint centreOf(const PictureView* view, std::size_t item) {
        const auto& marks = view->drawing().marks;
        const auto index = std::ranges::find(marks, item, &Drawing::Mark::item) - marks.begin();
        return view->origin() + marks.at(index).box.center().toPoint();
    }
    void click(PictureView* view, std::size_t item) const {
        QTest::mouseClick(view, Qt::LeftButton, {}, centreOf(view, item));
        QVERIFY(m_ui->settle());
    }

    const Analysis m_analysis{
        .id = "showcase",
        .parameters =
            {{"scale", Parameter::Kind::List, Text::literal("Scale a type"), {}, "NAME:FACTOR", requireColon}},
        .run = runShowcase};
    std::optional<WindowDriver> m_ui;
    std::optional<ResultPage> m_page;
};

const WidgetTest<PicturesTest> picturesTests("pictures");

} // namespace npulens

#include "pictures_test.moc"
