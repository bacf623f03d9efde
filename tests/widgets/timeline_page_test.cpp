#include "tests/support/collectives.h"
#include "tests/support/harness.h"
#include "tests/support/schedule.h"
#include "tests/support/tagger_job.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/flame_view.h"
#include "widgets/pages/memory/memory_chart.h"
#include "widgets/pages/timeline/timeline_flags.h"
#include "widgets/pages/timeline/timeline_view.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>

namespace npulens {

class TimelinePageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        m_ui.emplace();
        QVERIFY(m_ui->drop(m_ui->writeTaggerJob()));
    }

    void cleanup() { m_ui.reset(); }

    void zoomsAndPansByWheelKeysAndOverview() {
        TimelineView* view = timeline();
        const TimeRange all = view->scale().view;
        const QPoint point = view->contentRect().center();
        const Ns under = view->scale().timeAt(point.x() - view->contentRect().left());
        QWheelEvent wheel(point, point, {}, {0, 480}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(view, &wheel);
        const TimeRange zoomed = view->scale().view;
        QVERIFY(zoomed.length() < all.length() / 4);
        QVERIFY(std::abs(view->xOf(under) - point.x()) <= 1);
        QTest::keyClick(view, Qt::Key_D);
        QVERIFY(view->scale().view.start > zoomed.start);
        QTest::keyClick(view, Qt::Key_A);
        QCOMPARE(view->scale().view, zoomed);
        QTest::keyClick(view, Qt::Key_S);
        QVERIFY(view->scale().view.length() > zoomed.length());
        QTest::mouseClick(view, Qt::LeftButton, {}, {view->contentRect().left() + 1, 8});
        QCOMPARE(view->scale().view.start, all.start);
        m_ui->choose("fitStep", 1);
        QCOMPARE(view->scale().view, framed({m_plan.steps[1].host.start, m_plan.steps[1].host.end}));
        m_ui->showPage(Page::Memory);
        QCOMPARE(m_ui->find<MemoryChart>("memoryChart")->scale().view, view->scale().view);
    }

    void aKernelShowsItsLaunchAndAGapTheHost() {
        TimelineView* view = timeline();
        clickAt("Compute stream", m_plan.launches[2].device.start + 500'000);
        QVERIFY(m_ui->text("sliceDetails").contains("train.py:16 forward"));
        QCOMPARE(view->arrows().size(), 4);
        QCOMPARE(view->arrows().front().x1(), view->xOf(m_plan.launches[2].innerOperator.start));
        QTest::keyClick(view, Qt::Key_Left);
        QTest::keyClick(view, Qt::Key_F);
        QCOMPARE(view->scale().view, framed({m_plan.launches[1].device.start, m_plan.launches[1].device.end}));
        press("fitAll");
        clickAt("Compute stream", m_plan.steps[1].host.start - 400'000);
        QVERIFY(m_ui->text("sliceDetails").contains("the gap is host-bound"));
    }

    void searchesAndStepsThroughTheMatches() {
        TimelineView* view = timeline();
        auto* search = m_ui->find<QLineEdit>("timelineSearch");
        QTest::keyClicks(search, "aten::gelu");
        QVERIFY(m_ui->settle());
        QCOMPARE(label("matchCount"), "Found: 3");
        QTest::keyClick(search, Qt::Key_Return);
        QCOMPARE(view->spanOf(*view->selection()).start, m_plan.launches[1].outerOperator.start);
        press("previousMatch");
        QCOMPARE(label("matchCount"), "3 of 3");
    }

    void foldsPinsAndFiltersLanes() {
        TimelineView* view = timeline();
        QTest::mouseClick(view, Qt::LeftButton, {}, view->titleRect(entry("Python, main thread")).center());
        QVERIFY(entry("Python, main thread").height > 5);
        QTest::mouseClick(view, Qt::LeftButton, {}, view->titleRect(entry("Idle")).topRight() + QPoint(-5, 5));
        QTest::keyClicks(m_ui->find<QLineEdit>("laneFilter"), "cann");
        QCOMPARE(view->entries().size(), 3);
        QCOMPARE(view->entries().front().title, "Idle");
    }

    void aDraggedRangeFiltersEveryPage() {
        TimelineView* view = timeline();
        const int y = view->contentRect().center().y();
        QTest::mousePress(view, Qt::LeftButton, {}, {view->xOf(m_plan.launches[2].device.start + 100'000), y});
        const QPoint end(view->xOf(m_plan.launches[2].device.start + 900'000), y);
        QMouseEvent move(QEvent::MouseMove, end, end, Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(view, &move);
        QTest::mouseRelease(view, Qt::LeftButton, {}, end);
        const Ns length = view->measured()->length();
        QVERIFY(std::abs(length - 800'000) < 80'000);
        press("filterByRange");
        m_ui->choose("ranks", 1);
        m_ui->showPage(Page::Flame);
        QCOMPARE(m_ui->find<FlameView>("flame")->flame().total(), length);
        m_ui->showPage(Page::Overview);
        QVERIFY(m_ui->text("facts").contains("chosen range"));
        for (const Page page : {Page::Advice, Page::Memory, Page::Cluster, Page::Operators})
            m_ui->showPage(page);
        QVERIFY(label("selectionSummary").startsWith("1 kernel,"));
        QVERIFY(m_ui->followLink("details", "Show in timeline"));
        QCOMPARE(view->spanOf(*view->selection()).start, m_plan.launches[2].device.start);
        m_ui->trigger("clearRange");
        QCOMPARE(m_ui->session.data(), m_ui->session.wholeData());
    }

    void findingsGroupsAndHostCallsLeadToAllTheirOccurrences() {
        auto* view = m_ui->find<TimelineView>("timeline");
        m_ui->showPage(Page::Advice);
        QVERIFY(m_ui->followLink("advice", "Show in timeline"));
        QCOMPARE(m_ui->window.focusWidget(), view);
        QCOMPARE(m_ui->session.page(), Page::Timeline);
        QCOMPARE(view->highlights().count(),
                 std::ranges::count(m_plan.launches, "AI_CPU",
                                    [](const fixture::Launch& launch) { return launch.kernel.core; }));
        QVERIFY(m_ui->followLink("sliceDetails", "Show in Operators"));
        QVERIFY(label("selectionSummary").startsWith("Only IndexPut"));

        m_ui->find<QTabWidget>("operatorTabs")->setCurrentIndex(2);
        QVERIFY(m_ui->settle());
        m_ui->find<QTableView>("cannCalls")->selectRow(0);
        press("cannToTimeline");
        QCOMPARE(view->highlights().count(), std::ssize(m_plan.launches));
    }

    void showsSeveralRanksAndAlignsThem() {
        TimelineView* view = timeline();
        chooseRanks("0,2");
        QCOMPARE(view->ranks().size(), 2);
        QVERIFY(label("timelineHint").contains("clocks are aligned"));
        clickAt("dp group", m_plan.launches[14].device.start + 700'000);
        QVERIFY(m_ui->followLink("sliceDetails", "Align the ranks"));
        QCOMPARE(view->ranks()[1].shift,
                 m_plan.launches[14].device.end - fixture::schedule(fixture::taggerRank(2)).launches[14].device.end);
        QVERIFY(entry("Rank 2").title.contains("estimate"));
    }

    void stacksRanksOnTheEstimatedClockUntilToldOtherwise() {
        fixture::Capture capture{.steps = {fixture::withCollectives({{}})}};
        for (int rank = 0; rank < 3; ++rank, capture.start += 5'000'000) {
            capture.rank = rank;
            fixture::writeText(capture, m_ui->path(QString("job/rank%1_ascend_pt").arg(rank)));
        }
        QVERIFY(m_ui->drop(m_ui->path("job")));
        TimelineView* view = timeline();
        chooseRanks("0-2,9");
        QVERIFY(label("timelineHint").contains("lacks these ranks: 9."));
        QCOMPARE(view->ranks()[2].shift, -10'000'000);
        QVERIFY(!hasLane("Idle"));
        QTest::keyClick(view, Qt::Key_C);
        QVERIFY(hasLane("Idle"));
        press("unalign");
        QCOMPARE(view->ranks()[2].shift, 0);
        QVERIFY(label("timelineHint").contains("its own clock"));
        press("realign");
        QCOMPARE(view->ranks()[2].shift, -10'000'000);

        clickAt("Compute stream", view->spanOf({0, *view->ranks()[0].timeline->kernels[0]}).start + 20'000);
        QTest::keyClick(view, Qt::Key_P, Qt::ShiftModifier);
        QCOMPARE(view->entries()[2].title, "Rank 2, Compute stream");
    }

    void hidesAndMovesLanesByKeysAndByDragging() {
        TimelineView* view = timeline();
        const auto titleAt = [view](int place) { return view->entries()[place].title; };
        const QStringList before{titleAt(1), titleAt(2), titleAt(3)};
        for (int press = 0; press < 2; ++press)
            QTest::keyClick(view, Qt::Key_Down, Qt::ControlModifier);
        QTest::keyClick(view, Qt::Key_Down, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QStringList({titleAt(2), titleAt(1), titleAt(3)}), before);
        QTest::keyClick(view, Qt::Key_H);
        QVERIFY(!hasLane(before[0]));
        QVERIFY(label("timelineHint").contains("Hidden lanes: 1"));
        QTest::keyClick(view, Qt::Key_U);
        QCOMPARE(titleAt(2), before[0]);
        QVERIFY(m_ui->settle());

        const QPoint end = view->titleRect(view->entries()[1]).center();
        QTest::mousePress(view, Qt::LeftButton, {}, view->titleRect(entry("Idle")).center());
        QMouseEvent move(QEvent::MouseMove, end, end, Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(view, &move);
        QTest::mouseRelease(view, Qt::LeftButton, {}, end);
        QCOMPARE(titleAt(1), "Idle");
        QTest::keyClick(view, Qt::Key_U, Qt::ShiftModifier);
        QCOMPARE(titleAt(1), before[0]);
    }

    void aRangeShowsItsStatisticsTakesAFlagAndIsExported() {
        TimelineView* view = timeline();
        const TimeRange range{m_plan.launches[2].device.start + 100'000, m_plan.launches[2].device.start + 900'000};
        view->setMeasured(range);
        QVERIFY(m_ui->settle());
        const QString details = m_ui->text("sliceDetails").simplified();
        QVERIFY2(details.contains(m_plan.launches[2].kernel.type + " 1 800.00 us 100.0%"), qPrintable(details));

        QTest::keyClick(view, Qt::Key_B);
        QTest::keyClicks(m_ui->find<QLineEdit>("flagName"), "slow <b>part\r");
        m_ui->triggerWithPath("export-trace", m_ui->path("part.json"));
        QVERIFY(readFile(m_ui->path("part.json")).contains("slow <b>part"));
        QVERIFY(m_ui->drop(m_ui->path("part.json")));
        QCOMPARE(m_ui->session.page(), Page::Timeline);
        QCOMPARE(m_ui->session.data()->profile().ranks[0].kernels.duration, QList<Ns>{800'000});
        QVERIFY(view->flags().all().empty());

        QVERIFY(m_ui->drop(m_ui->writeTaggerJob()));
        timeline();
        QCOMPARE(view->flags().all().at(0).first, "slow <b>part");
        QTest::keyClick(view, Qt::Key_BracketRight);
        QCOMPARE(view->measured(), range);
        QTest::keyClick(view, Qt::Key_Delete);
        QVERIFY(view->flags().all().empty());
    }

    void anotherProgramsTraceOpensOnTheTimeline() {
        writeFile(m_ui->path("any.json"), R"([
            {"ph":"X","name":"ask","pid":"a","tid":"client","ts":1700000000000000,"dur":40,"args":{"url":"<i>x"}},
            {"ph":"X","name":"answer","pid":"a","tid":"server","ts":1700000000000050,"dur":40},
            {"ph":"s","name":"f","id":1,"pid":"a","tid":"client","ts":1700000000000010},
            {"ph":"f","name":"f","id":1,"pid":"a","tid":"server","ts":1700000000000045}])");
        QVERIFY(m_ui->drop(m_ui->path("any.json")));
        QCOMPARE(m_ui->session.page(), Page::Timeline);
        auto* view = m_ui->find<TimelineView>("timeline");
        QCOMPARE(view->origin(), 1'700'000'000'000'000'000);
        clickAt("client", view->origin() + 20'000);
        QVERIFY(m_ui->text("sliceDetails").contains("<i>x"));
        QCOMPARE(view->arrows().size(), 1);
        QVERIFY(m_ui->followLink("sliceDetails", "To answer"));
        QCOMPARE(view->spanOf(*view->selection()).start, view->origin() + 50'000);
    }

    void theFlameZoomsSearchesAndExports() {
        m_ui->showPage(Page::Flame);
        auto* flame = m_ui->find<FlameView>("flame");
        const std::uint32_t widest = flame->flame().nodes[0].children.front();
        QTest::mouseClick(flame, Qt::LeftButton, {}, flame->rectOf(widest).center());
        QCOMPARE(flame->rectOf(widest).width(), flame->rectOf(0).width());
        QVERIFY(label("flameDescription").contains("train.py(35)"));
        QTest::keyClicks(m_ui->find<QLineEdit>("flameSearch"), "nowhere");
        QVERIFY(label("flameMatched").contains("0 ns"));
        m_ui->choose("flameSource", 1);
        m_ui->triggerWithPath("export-stacks", m_ui->path("a.txt"));
        QVERIFY(readFile(m_ui->path("a.txt")).contains("Tagger_0;Linear_0;backward;MatMulV2 "));
        m_ui->choose("flameSource", 2);
        QVERIFY(flame->flame().total() > 0);
    }

    void aMomentOfTheMemoryChartListsItsBlocks() {
        m_ui->showPage(Page::Memory);
        auto* chart = m_ui->find<MemoryChart>("memoryChart");
        QCOMPARE(chart->peak()->value, (100 + 4 * 128) << 20);
        const Ns moment = m_plan.launches[2].outerOperator.start;
        chart->setView({moment - 50'000, moment + 50'000});
        QTest::mouseClick(chart, Qt::LeftButton, {}, {chart->xOf(moment), chart->contentRect().center().y()});
        QVERIFY(m_ui->settle());
        auto* blocks = m_ui->find<QTableView>("aliveBlocks");
        QCOMPARE(blocks->model()->rowCount(), 3);
        blocks->selectRow(1);
        QVERIFY(m_ui->text("blockStack").contains("train.py:15"));
    }

    void emptyPagesNameTheSettingThatFillsThem() {
        writeFile(m_ui->path("p/step_trace_time.csv"), "Step,Computing,Communication(Not Overlapped),Free\n1,5,1,1\n");
        QVERIFY(m_ui->drop(m_ui->path("p")));
        for (const auto& [page, hint, setting] : {std::tuple(Page::Timeline, "timelineHint", "ProfilerActivity.CPU"),
                                                  {Page::Flame, "flameHint", "ProfilerActivity.NPU"},
                                                  {Page::Memory, "memoryHint", "profile_memory=True"}}) {
            m_ui->showPage(page);
            QVERIFY2(label(hint).contains(setting), hint);
        }
    }

private:
    TimelineView* timeline() {
        m_ui->showPage(Page::Timeline);
        return m_ui->find<TimelineView>("timeline");
    }

    void chooseRanks(const QString& list) {
        QLineEdit* ranks = m_ui->find<QComboBox>("timelineRanks")->lineEdit();
        ranks->selectAll();
        QTest::keyClicks(ranks, list + '\r');
        QVERIFY(m_ui->settle());
    }

    bool hasLane(const QString& title) const {
        return std::ranges::count(m_ui->find<TimelineView>("timeline")->entries(), title, &LaneEntry::title) > 0;
    }

    LaneEntry entry(const QString& title) const {
        for (const LaneEntry& each : m_ui->find<TimelineView>("timeline")->entries())
            if (each.title.startsWith(title))
                return each;
        qFatal("There is no lane %s", qPrintable(title));
    }

    void clickAt(const QString& lane, Ns time) const {
        auto* view = m_ui->find<TimelineView>("timeline");
        QTest::mouseClick(view, Qt::LeftButton, {}, {view->xOf(time), view->titleRect(entry(lane)).top() + 4});
    }

    void press(const char* name) const {
        for (QPushButton* button : m_ui->window.findChildren<QPushButton*>(name))
            if (button->isVisible()) {
                QTest::mouseClick(button, Qt::LeftButton);
                QVERIFY(m_ui->settle());
                return;
            }
        QFAIL(name);
    }

    QString label(const char* name) const { return m_ui->find<QLabel>(name)->text(); }

    std::optional<WindowDriver> m_ui;
    const fixture::Schedule m_plan = fixture::schedule(fixture::taggerRank(0));
};

const WidgetTest<TimelinePageTest> timelinePageTests("timeline_page");

} // namespace npulens

#include "timeline_page_test.moc"
