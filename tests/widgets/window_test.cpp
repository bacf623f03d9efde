#include "tests/support/harness.h"
#include "tests/support/tagger_job.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/pages/operators/group_tree_model.h"
#include "widgets/state/preferences.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <QApplication>
#include <QClipboard>
#include <QTableView>
#include <QTreeView>

namespace npulens {
namespace {

QStringList labelsBelow(const QTreeView* tree, const QModelIndex& parent = {}) {
    QStringList labels;
    for (int row = 0; row < tree->model()->rowCount(parent); ++row)
        labels << tree->model()->index(row, 0, parent).data().toString();
    return labels;
}

/// Of the tagger job's AI CPU kernels, from what its generator planned.
qint64 plannedTotal(const QString& type, const QString& outputDtypes) {
    qint64 total = 0;
    for (int rank = 0; rank < fixture::taggerRanks; ++rank)
        for (const auto& step : fixture::taggerRank(rank).steps)
            for (const fixture::Kernel& kernel : step)
                total += kernel.type == type && kernel.outputDtypes == outputDtypes ? kernel.duration : 0;
    return total;
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { m_ui.emplace(); }

    void cleanup() { m_ui.reset(); }

    void aLongTreeSortsWholeThoughItShowsItsRowsBitByBit() {
        constexpr int count = 21'000;
        QByteArray csv = "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n";
        // 7919 is prime, so the durations are 1 to `count` in another order.
        for (int row = 0; row < count; ++row)
            csv += QString("k,T%1,AI_CORE,%2,%1\n").arg(row * 7919 % count + 1).arg(row * 10'000).toUtf8();
        writeFile(m_ui->path("kernel_details.csv"), csv);
        const auto data = std::make_shared<const Dataset>(openProfile(m_ui->path("kernel_details.csv")));
        GroupTreeModel model;
        model.setKernels({data, {}, {GroupKey::Type}, {}});
        model.sort(GroupTreeModel::TotalColumn, Qt::AscendingOrder);
        QVERIFY(model.rowCount({}) < count);
        while (model.canFetchMore({}))
            model.fetchMore({});
        QCOMPARE(model.rowCount({}), count);
        for (int row = 0; row < count; ++row)
            QCOMPARE(model.index(row, 0, {}).data().toString(), QString("T%1").arg(row + 1));
    }

    void goesFromASlowOperatorToItsLineAndExportsIt() {
        m_ui->triggerWithPath("openFolder", m_ui->writeTaggerJob());
        QVERIFY(m_ui->waitForLoad());
        QVERIFY(m_ui->text("facts").contains("Synthetic"));
        m_ui->showPage(Page::Operators);
        QTest::mouseClick(m_ui->find<QCheckBox>("aiCpuOnly"), Qt::LeftButton, {}, {8, 10});
        QVERIFY(m_ui->settle());
        QTreeView* tree = this->tree();
        QCOMPARE(labelsBelow(tree), (QStringList{"IndexPut (AI CPU)", "NonZero (AI CPU)", "Cast (AI CPU)"}));

        QTest::keyClick(tree, Qt::Key_Right);
        QCOMPARE(labelsBelow(tree, tree->currentIndex()),
                 (QStringList{"train.py:16 forward (forward and backward)", "train.py:22 weighted_loss"}));
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_Down})
            QTest::keyClick(tree, key);
        QCOMPARE(tree->currentIndex().data().toString(), "DOUBLE;BOOL;DOUBLE → DOUBLE");
        QCOMPARE(tree->model()->rowCount(tree->currentIndex()), 12);
        const QString sourceLine = QString(readFile(path("tagger/train.py"))).split('\n')[21];
        for (const QString& part : {QString("An input is DOUBLE"), QString("torch.where"), sourceLine.trimmed()})
            QVERIFY2(m_ui->text("details").contains(part), qPrintable(part));

        m_ui->showPage(Page::Advice);
        QVERIFY(m_ui->text("advice").contains("Operators ran on the slow AI CPU"));
        m_ui->trigger("language-zh");
        QVERIFY(m_ui->text("advice").contains("算子"));
        QVERIFY(!m_ui->text("advice").contains("Operators ran"));
        QCOMPARE(preferences::language(), Language::Chinese);

        m_ui->triggerWithPath("export-report", path("report.html"));
        const QString report = readFile(path("report.html"));
        QVERIFY(report.contains("lang=\"zh-CN\"") && report.contains("train.py:22"));
        QVERIFY(!report.contains(sourceLine.trimmed()));
        m_ui->triggerWithPath("export-findings", path("findings.csv"));
        QVERIFY(QString(readFile(path("findings.csv"))).contains("调用栈 (stack)"));

        m_ui->trigger("language-en");
        m_ui->triggerWithPath("export-operators", path("operators.csv"));
        const auto rows = parseCsv(readFile(path("operators.csv")));
        QCOMPARE(std::ssize(rows), 4);
        QCOMPARE(rows[0]["total_ns"].toLongLong(), plannedTotal("IndexPut", "FLOAT"));
        QCOMPARE(rows[1]["total_ns"].toLongLong(), plannedTotal("IndexPut", "DOUBLE"));
    }

    void linksAndBarsLeadToRowsAndBack() {
        QVERIFY(m_ui->drop(m_ui->writeTaggerJob()));
        auto* chart = m_ui->find<BarChartView>("operatorChart");
        QTest::mouseClick(chart->plot(), Qt::LeftButton, {}, chart->centreOf(0));
        QVERIFY(m_ui->settle());
        QCOMPARE(labelsBelow(tree()), QStringList{"MatMulV2"});
        m_ui->trigger("back");
        QCOMPARE(m_ui->session.page(), Page::Overview);

        m_ui->showPage(Page::Advice);
        QVERIFY(!m_ui->text("advice").contains("_call_impl"));
        QVERIFY(m_ui->followLink("advice", "library frames"));
        QVERIFY(m_ui->text("advice").contains("_call_impl"));
        QVERIFY(m_ui->followLink("advice", "NonZero"));
        QCOMPARE(labelsBelow(tree()), QStringList{"NonZero (AI CPU)"});
    }

    void searchesFiltersAndSorts() {
        QVERIFY(m_ui->drop(m_ui->writeTaggerJob()));
        QTest::keyClicks(m_ui->find<QLineEdit>("search"), "gelu");
        QTRY_COMPARE(labelsBelow(tree()), (QStringList{"GeluGrad", "Gelu"}));
        tree()->sortByColumn(0, Qt::AscendingOrder);
        QCOMPARE(labelsBelow(tree()), (QStringList{"Gelu", "GeluGrad"}));
        QLineEdit* ranks = m_ui->find<QComboBox>("ranks")->lineEdit();
        ranks->selectAll();
        QTest::keyClicks(ranks, "1-2");
        QTest::keyClick(ranks, Qt::Key_Return);
        QVERIFY(m_ui->settle());
        QVERIFY(m_ui->find<QLabel>("selectionSummary")->text().startsWith("12 kernels"));
    }

    void filtersAdviceCopiesCodeAndReloadsRules() {
        QVERIFY(m_ui->drop(m_ui->writeTaggerJob()));
        m_ui->showPage(Page::Advice);
        m_ui->choose("adviceCategory", 1 + static_cast<int>(Category::Memory));
        QVERIFY(m_ui->followLink("advice", "Copy"));
        QVERIFY(QApplication::clipboard()->text().contains("p.profile("));
        QVERIFY(!m_ui->text("advice").contains("slow AI CPU"));
        m_ui->choose("adviceCategory", 0);

        const QString file = userRuleFolder() + "/mine.yaml";

        writeFile(file, "version: 1\nchecks: {mine: {match: {type: Gelu}, title: My own check}}");
        m_ui->find<QPushButton>("reloadRules")->click();
        QVERIFY(m_ui->text("advice").contains("My own check"));
        m_ui->choose("adviceSeverity", 3);
        QVERIFY(!m_ui->text("advice").contains("My own check"));
        writeFile(file, "version: 1\ncheks: {}");
        m_ui->find<QPushButton>("reloadRules")->click();
        QVERIFY(m_ui->find<QLabel>("rulesStatus")->text().contains("Did you mean checks?"));
        QVERIFY(m_ui->find<QLabel>("ruleProblems")->isVisible());
        QVERIFY(m_ui->find<QLabel>("ruleProblems")->text().contains("mine.yaml:2"));
        QVERIFY(QFile::remove(file));
        m_ui->find<QPushButton>("reloadRules")->click();
        QVERIFY(!m_ui->find<QLabel>("ruleProblems")->isVisible());
    }

    void aFailedOpenSaysWhyAndKeepsWhatWasOpen() {
        openSample();
        QDir().mkpath(path("empty"));
        QVERIFY(m_ui->drop(path("empty")));
        QCOMPARE(m_ui->session.data()->profile().path, samplePath);
        QVERIFY(m_ui->find<QLabel>("bannerText")->text().contains("No profiler results"));
    }

    void cancelStopsALoad() {
        m_ui->find<QAction>("openSample")->trigger();
        QVERIFY(m_ui->find<QPushButton>("cancel")->isVisible());
        QTest::mouseClick(m_ui->find<QPushButton>("cancel"), Qt::LeftButton);
        QVERIFY(m_ui->settle());
        QVERIFY(m_ui->session.data() == nullptr);
        QVERIFY(!m_ui->find<QAction>("export-report")->isEnabled());
    }

    void showsNoticesAndProfileTextAsTextAndLocatesSources() {
        fixture::writeText({.steps = {{{"<b>Odd</b>", 50'000, "AI_CPU", {"/far/net.py(1): <module>"}}}}}, path("job"));
        writeFile(path("job/ASCEND_PROFILER_OUTPUT/step_trace_time.csv"), "");
        writeFile(path("code/net.py"), "found_me = 1\n");
        QVERIFY(m_ui->drop(path("job")));
        QCOMPARE(preferences::recentProfiles(), QStringList{path("job")});
        m_ui->trigger("showNotices");
        QCOMPARE(m_ui->find<QTableView>("notices")->model()->index(0, 1).data().toString(), "unreadable-file");
        QVERIFY(m_ui->text("fixPlace1").contains("<b>Odd</b>"));
        m_ui->showPage(Page::Operators);
        QVERIFY(m_ui->text("details").contains("net.py:1 <module>"));
        m_ui->triggerWithPath("locateSources", path("code"));
        QVERIFY(m_ui->text("details").contains("found_me"));
    }

    void exportsHoldFullPathsOnlyOnRequest() {
        fixture::writeText({.steps = {{{"IndexPut", 50'000, "AI_CPU", {"/home/ann/net.py(1): f"}}}}}, path("job"));
        writeFile(path("job/ASCEND_PROFILER_OUTPUT/step_trace_time.csv"), "");
        QVERIFY(m_ui->drop(path("job")));
        m_ui->triggerWithPath("export-report", path("masked.html"));
        const QString masked = readFile(path("masked.html"));
        QVERIFY(masked.contains("~/net.py") && !masked.contains("/home/ann") && !masked.contains(path("job")));
        m_ui->trigger("fullPaths");
        m_ui->triggerWithPath("export-report", path("full.html"));
        const QString full = readFile(path("full.html"));
        QVERIFY(full.contains("/home/ann/net.py") && full.contains(path("job")));
    }

private:
    QString path(const QString& name) const { return m_ui->path(name); }
    QTreeView* tree() const { return m_ui->find<QTreeView>("operatorTree"); }

    void openSample() {
        m_ui->trigger("openSample");
        QVERIFY(m_ui->waitForLoad());
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<WindowTest> windowTests("window");

} // namespace npulens

#include "window_test.moc"
