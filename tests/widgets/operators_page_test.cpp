#include "tests/support/gpu_fixture.h"
#include "tests/support/harness.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/flame_view.h"
#include "widgets/common/table_actions.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/operators/group_tree_model.h"
#include "widgets/state/preferences.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QTabBar>
#include <QTableView>
#include <QTreeView>

namespace npulens {

class OperatorsPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { m_ui.emplace(); }

    void cleanup() { m_ui.reset(); }

    void oneSwitchHidesCommunicationOnBothPagesAndInTheCommand() {
        openJob();
        QCOMPARE(cell(0, GroupTreeModel::PerStepColumn), "900.00 us");
        QTest::keyClick(m_ui->find<QCheckBox>("hideCommunication"), Qt::Key_Space);
        QVERIFY(m_ui->settle());
        QCOMPARE(cell(0, GroupTreeModel::LabelColumn), "MatMul");
        QCOMPARE(cell(0, GroupTreeModel::TotalColumn), "160.00 us");
        QCOMPARE(cell(0, GroupTreeModel::PerStepColumn), "80.00 us");
        QCOMPARE(cell(0, GroupTreeModel::ShareColumn), "80.0%");
        QVERIFY(m_ui->find<QLabel>("selectionSummary")->text().contains("hidden. It is 90.0%"));

        m_ui->showPage(Page::Flame);
        QCOMPARE(m_ui->find<FlameView>("flame")->flame().total(), 200'000);
        QVERIFY(m_ui->find<QLabel>("flameHint")->text().contains("hidden"));
        m_ui->trigger("copyCommand");
        QVERIFY(QApplication::clipboard()->text().contains("--where 'class!=communication'"));
        QTest::keyClick(m_ui->find<QCheckBox>("flameCommunication"), Qt::Key_Space);
        QVERIFY(m_ui->settle());
        QCOMPARE(m_ui->find<FlameView>("flame")->flame().total(), 2'000'000);
    }

    void aLargeGroupHasItsOwnFiguresInAnyOrder() {
        // Qt's model tester would fetch more rows in the middle of a change.
        m_ui.emplace(WindowDriver::Models::Untested);
        QByteArray table = "Name,Type,Accelerator Core,Start Time(us),Duration(us)\nb,Add,AI_CORE,1,7\n";
        // A third each of 1, 2 and 3 us.
        for (int row = 0; row < 60'000; ++row)
            table +=
                "a,MatMul,AI_CORE," + QByteArray::number(10 + 4 * row) + ',' + QByteArray::number(1 + row % 3) + '\n';
        writeFile(m_ui->path("kernel_details.csv"), table);
        QVERIFY(m_ui->drop(m_ui->path("kernel_details.csv")));
        m_ui->showPage(Page::Operators);
        constexpr int medianColumn = GroupTreeModel::ShareColumn + 3;
        QCOMPARE(cell(0, GroupTreeModel::TotalColumn), "120.00 ms");
        QCOMPARE(cell(0, medianColumn), "2.00 us");
        tree()->sortByColumn(GroupTreeModel::TotalColumn, Qt::AscendingOrder);
        QCOMPARE(cell(0, medianColumn), "7.00 us");
        QCOMPARE(cell(1, GroupTreeModel::CountColumn), "60,000");
    }

    void theChartFollowsTheLevelAndAnyFrameShowsItsSource() {
        openJob();
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Right, Qt::Key_Down})
            QTest::keyClick(tree(), key);
        auto* chart = m_ui->find<BarChartView>("topChart");
        QCOMPARE(chart->chart().bars.size(), 2);
        QCOMPARE(english(chart->chart().bars[1].label), "job.py:3 forward");
        QCOMPARE(chart->chart().total(1), 60'000);
        QTest::mouseClick(chart->plot(), Qt::LeftButton, {}, chart->centreOf(1));
        QCOMPARE(tree()->currentIndex().data().toString(), "job.py:3 forward");

        QVERIFY(!m_ui->text("details").contains("train_once()"));
        QVERIFY(m_ui->followLink("details", "job.py(14): main"));
        QVERIFY(m_ui->text("details").contains("train_once()"));
        QTest::keyClick(tree(), Qt::Key_Home);
        QCOMPARE(chart->chart().bars.size(), 3);
    }

    void aColumnMovedFromTheMenuIsCopiedThereAndRememberedUntilTheReset() {
        openJob();
        const QString usual = copiedHeader(tree());
        QVERIFY(usual.startsWith("| Operator | Count | Total | Per step | Share |"));
        Q_EMIT tree()->customContextMenuRequested({});
        const QList<QAction*> columns = tree()->findChild<QMenu*>("moveColumns")->actions();
        QCOMPARE(columns[2]->text(), "Per step");
        columns[2]->menu()->actions()[2]->trigger();
        tree()->findChild<QMenu*>()->close();
        m_ui->go(Page::Operators, {.text = "MatMul"});
        QVERIFY(copiedHeader(tree()).startsWith("| Operator | Per step | Count | Total | Share |"));

        MainWindow next(m_ui->session);
        next.show();
        QVERIFY(m_ui->settle());
        auto* again = next.findChild<QTreeView*>("operatorTree");
        QVERIFY(copiedHeader(again).startsWith("| Operator | Per step | Count |"));
        Q_EMIT again->customContextMenuRequested({});
        again->findChild<QAction*>("resetColumns")->trigger();
        again->findChild<QMenu*>()->close();
        QCOMPARE(copiedHeader(again), usual);
    }

    void aDraggedColumnKeepsItsPlaceByKeyThroughSortingAndOtherTables() {
        // As an earlier version stored it.
        preferences::setLayout("columns/plain/hidden", QStringList{"d"});
        const auto tableOf = [](const QString& keys) {
            Table table;
            for (const QChar key : keys)
                table.columns.push_back({key, Text::literal(QString(key).repeated(4))});
            table.rows.push_back(Row(keys.size(), QString("x")));
            return table;
        };
        TablePane pane("plain");
        pane.setTable(tableOf("abcd"));
        pane.show();
        auto* view = pane.findChild<QTableView*>();
        const QHeaderView* header = view->horizontalHeader();
        const QPoint from(header->sectionPosition(2) + header->sectionSize(2) / 2, 5);
        QTest::mousePress(header->viewport(), Qt::LeftButton, {}, from);
        for (const QPoint to : {from - QPoint(30, 0), QPoint(2, 5)}) {
            QMouseEvent move(QEvent::MouseMove, to, header->mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
            QApplication::sendEvent(header->viewport(), &move);
        }
        QTest::mouseRelease(header->viewport(), Qt::LeftButton, {}, {2, 5});
        pane.sortBy(1, Qt::AscendingOrder);
        QCOMPARE(copiedHeader(view), "| cccc | aaaa | bbbb |");
        pane.setTable(tableOf("bec"));
        QCOMPARE(copiedHeader(view), "| cccc | eeee | bbbb |");
        pane.setTable(tableOf("abcd"));
        QCOMPARE(copiedHeader(view), "| cccc | aaaa | bbbb |");
    }

    void aGpuTraceShowsNoWordOfAscend() {
        writeFile(m_ui->path("gpu/a.pt.trace.json"), fixture::kinetoTrace({{"aten::mm", "gemm", 5000}}, 2));
        QVERIFY(m_ui->drop(m_ui->path("gpu")));
        m_ui->showPage(Page::Operators);
        QCOMPARE(m_ui->find<QTabBar>("pageTabs")->tabText(2), "Runtime calls");
        QVERIFY(!m_ui->find<QCheckBox>("aiCpuOnly")->isVisible());
        QVERIFY(m_ui->text("details").contains("gemm") && !m_ui->text("details").contains("Pipe"));
    }

    void theCannTabShowsTheTotalsOfACaptureWithoutItsTrace() {
        const QString results = m_ui->path("a_ascend_pt/ASCEND_PROFILER_OUTPUT/");
        writeFile(results + "kernel_details.csv", "Name,Type,Start Time(us),Duration(us)\na,A,1,30\n");
        writeFile(results + "api_statistic.csv", "Level,API Name,Time(us),Count\nacl,aclrtFree,12.5,5\n");
        QVERIFY(m_ui->drop(m_ui->path("a_ascend_pt")));
        m_ui->showPage(Page::Operators);
        QVERIFY(tree()->isColumnHidden(GroupTreeModel::PerStepColumn));
        m_ui->find<QTabBar>("pageTabs")->setCurrentIndex(2);
        QVERIFY(m_ui->settle());
        QCOMPARE(m_ui->find<QTableView>("cannCalls")->model()->index(0, 2).data().toString(), "12.50 us");
        QVERIFY(m_ui->find<QLabel>("cannHint")->text().contains("api_statistic.csv"));
    }

private:
    /// Two steps, each with 900 us of communication, 80 us of matmuls from two lines, and 20 us of Add.
    void openJob() {
        const QString file = m_ui->path("job.py");
        writeFile(file, "def forward():\n    a()\n    b()\n" + QByteArray(9, '\n') + "def main():\n    train_once()\n");
        const auto from = [&file](int line) {
            return QStringList{file + QString("(%1): forward").arg(line), file + "(14): main"};
        };
        const std::vector<fixture::Kernel> step{{.stack = from(2)},
                                                {.duration = 30'000, .stack = from(3)},
                                                {.type = "Add", .duration = 20'000, .stack = from(3)},
                                                {.type = "allReduce", .duration = 900'000, .core = "HCCL"}};
        fixture::writeText({.steps = {step, step}}, m_ui->path("job"));
        m_ui->drop(m_ui->path("job"));
        m_ui->showPage(Page::Operators);
    }

    QTreeView* tree() const { return m_ui->find<QTreeView>("operatorTree"); }
    QString cell(int row, int column) const { return tree()->model()->index(row, column).data().toString(); }

    static QString copiedHeader(const QWidget* view) {
        view->findChild<QAction*>(copyAsMarkdown)->trigger();
        return QApplication::clipboard()->text().section('\n', 0, 0);
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<OperatorsPageTest> operatorsPageTests("operators_page");

} // namespace npulens

#include "operators_page_test.moc"
