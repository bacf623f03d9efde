#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/heat_map_view.h"
#include "widgets/shell/page_list.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QTabWidget>
#include <QTableView>
#include <QTimer>

namespace npulens {

class ClusterPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { m_ui.emplace(); }
    void cleanup() { m_ui.reset(); }

    void takesTypedParallelSizesAndKeepsThemWhenOthersDoNotFit() {
        fixture::writeJob({.tensor = 2, .data = 2, .declaresGroups = false}, m_ui->path("job"));
        QVERIFY(m_ui->drop(m_ui->path("job")));
        m_ui->go(static_cast<Page>(pageNames().indexOf("layout")), {});
        const auto words = [this] { return m_ui->find<QLabel>("layout-words")->text(); };
        QVERIFY(words().contains("--layout"));
        const auto type = [this](const QString& sizes) {
            QTimer::singleShot(0, [sizes] {
                auto* dialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget());
                QVERIFY(dialog != nullptr);
                dialog->setTextValue(sizes);
                dialog->accept();
            });
            m_ui->trigger("parallelLayout");
            QVERIFY(m_ui->settle());
        };
        type("tp=2, dp=2");
        QVERIFY2(words().contains("TP 2 × DP 2, as you specified"), qPrintable(words()));
        m_ui->trigger("copyCommand");
        QVERIFY(QGuiApplication::clipboard()->text().contains("tp=2,dp=2"));
        type("tp=3");
        QVERIFY(m_ui->find<QLabel>("bannerText")->text().contains("the job has 4"));
        QVERIFY(words().contains("TP 2 × DP 2"));
    }

    void leadsFromTheVerdictToALinksOperatorsAndExportsThem() {
        openFaultyJob();
        QVERIFY(m_ui->text("sentence3").contains("rank 5"));
        m_ui->find<QAbstractButton>("sentenceEvidence3")->click();
        QVERIFY(m_ui->text("verdict").contains("The link 2 → 6 is slow"));
        auto* map = m_ui->find<HeatMapView>("heatMap");
        const auto centreOf = [map](int source, int target) {
            return map->centreOf(map->map().matrix().find({source}, {target}).value());
        };
        QVERIFY(map->textAt(centreOf(2, 6)).contains("8.00 GB/s"));
        QCOMPARE(map->textAt({centreOf(3, 7).x(), centreOf(2, 6).y()}), "No traffic recorded");

        QTest::mouseClick(map->plot(), Qt::LeftButton, {}, centreOf(3, 7));
        QVERIFY(m_ui->settle());
        QCOMPARE(cell("linkOperators", 0, 2), "20.00 GB/s");
        clickRow("linkOperators", 2);
        QCOMPARE(m_ui->find<QComboBox>("clusterGroups")->count(), 1 + 8);
        QCOMPARE((QStringList{cell("calls", 0, 0), cell("calls", 3, 0), cell("calls", 0, 3)}),
                 (QStringList{"3", "15", "400.00 us"}));
        QCOMPARE(cell("packets", 0, 1), "8.00 MB");
        QCOMPARE(exported("calls").at(1)["rank"], "7");

        m_ui->trigger("language-zh");
        QVERIFY(m_ui->text("verdict").contains("2 → 6 是慢链路"));
        m_ui->trigger("language-en");
        for (const char* table :
             {"links", "link-operators", "rank-times", "groups", "communication", "packets", "types"})
            QVERIFY2(!exported(table).empty(), table);
    }

    void theMatrixFollowsGroupStepAndMetric() {
        openFaultyJob();
        m_ui->showPage(Page::Cluster);
        m_ui->choose("metric", 1);
        m_ui->choose("clusterGroups", 1);
        m_ui->choose("steps", 2);
        const HeatMap& map = m_ui->find<HeatMapView>("heatMap")->map();
        QCOMPARE(std::ssize(map.matrix().axis), 4);
        QCOMPARE(map.valueText(map.matrix().find({0}, {1}).value()), "24.00 MB");
    }

    void choosingARankFiltersTheOtherPages() {
        openFaultyJob();
        m_ui->showPage(Page::Cluster);
        m_ui->find<QTabWidget>("clusterTabs")->setCurrentIndex(1);
        m_ui->choose("stepOrder", 2);
        auto* chart = m_ui->find<BarChartView>("rankChart");
        QVERIFY(chart->chart().bars[0].isMarked && !chart->chart().bars[1].isMarked);
        QTest::mouseClick(chart->plot(), Qt::LeftButton, {}, chart->centreOf(0));
        QVERIFY(m_ui->settle());
        QCOMPARE(m_ui->session.filter().ranks, std::set<std::int64_t>{5});
        QCOMPARE(std::ssize(chart->chart().bars), 16);
        QCOMPARE(std::ssize(exported("steps")), 2);
    }

    void aTypeLeadsToItsKernelsOnTheSlowestRank() {
        m_ui->trigger("openSample");
        QVERIFY(m_ui->waitForLoad());
        m_ui->showPage(Page::Cluster);
        QVERIFY(m_ui->text("verdict").startsWith("No outlier"));
        m_ui->find<QTabWidget>("clusterTabs")->setCurrentIndex(3);
        QVERIFY(m_ui->settle());
        const QString type = cell("types", 0, 0);
        const std::int64_t slowest = cell("types", 0, 3).toInt();
        clickRow("types", 0);
        QCOMPARE(m_ui->session.page(), Page::Operators);
        QCOMPARE(m_ui->session.filter().ranks, std::set{slowest});
        QVERIFY(m_ui->find<QLabel>("selectionSummary")->text().startsWith("Only " + type));
    }

private:
    void openFaultyJob() {
        fixture::writeJob({.compute = [](int rank, int) { return rank == 5 ? 3.0 : 2.0; },
                           .gigabytesPerSecond = [](int from, int to) { return from == 2 && to == 6 ? 8.0 : 20.0; }},
                          m_ui->path("job"));
        QVERIFY(m_ui->drop(m_ui->path("job")));
    }

    QString cell(const char* table, int row, int column) const {
        return m_ui->find<QTableView>(table)->model()->index(row, column).data().toString();
    }

    void clickRow(const char* table, int row) const {
        auto* view = m_ui->find<QTableView>(table);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                          view->visualRect(view->model()->index(row, 0)).center());
        QVERIFY(m_ui->settle());
    }

    std::vector<QMap<QString, QString>> exported(const QString& table) const {
        m_ui->triggerWithPath(qPrintable("export-" + table), m_ui->path(table + ".csv"));
        return parseCsv(readFile(m_ui->path(table + ".csv")));
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<ClusterPageTest> clusterPageTests("cluster_page");

} // namespace npulens

#include "cluster_page_test.moc"
