#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/group_by_bar.h"
#include "widgets/common/picture_view.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>
#include <QTextBrowser>

namespace npulens {

class ComparePageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { m_ui.emplace(); }
    void cleanup() { m_ui.reset(); }

    void comparesGatesAndExports() {
        write("old", 100'000);
        write("new", 130'000);
        QVERIFY(m_ui->drop(m_ui->path("new")));
        m_ui->showPage(Page::Compare);
        type("baselinePath", "old");
        QTRY_COMPARE(cell("changedKernels", 0, 1), "+30.00 us");
        m_ui->triggerWithPath("export-comparison", m_ui->path("changes.html"));
        QVERIFY(readFile(m_ui->path("changes.html")).contains("+30.00 us"));

        m_ui->find<QTabWidget>("compareTabs")->setCurrentIndex(1);
        QTRY_VERIFY(m_ui->find<QLabel>("gateVerdict")->text().startsWith("Failed"));
        m_ui->triggerWithPath("export-junit", m_ui->path("gate.xml"));
        QVERIFY(readFile(m_ui->path("gate.xml")).contains("<failure"));
        m_ui->trigger("language-zh");
        QTRY_VERIFY(m_ui->find<QLabel>("gateVerdict")->text().startsWith("未通过"));
        m_ui->trigger("language-en");
    }

    void aRowLeadsToItsStackAndToBothTimelines() {
        for (const auto& [side, duration] : {std::pair("old", 100'000), {"new", 130'000}})
            fixture::writeText(
                {.steps = {3,
                           {{"MatMul", duration, "AI_CORE", {"/x/net.py(3): project"}},
                            {"Add", duration / 10, "AI_CORE", {QString("/x/%1.py(9): shift").arg(side)}}}}},
                m_ui->path(side));
        QVERIFY(m_ui->drop(m_ui->path("new")));
        m_ui->showPage(Page::Compare);
        type("baselinePath", "old");
        const auto* stacks = m_ui->find<QTextBrowser>("changeStacks");
        QTRY_VERIFY(stacks->toPlainText().contains("project"));

        const auto* table = m_ui->find<QTableView>("changedKernels");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(1, 0)).center());
        QTRY_VERIFY(stacks->toPlainText().contains("old.py:9") && stacks->toPlainText().contains("new.py"));
        auto* timelines = m_ui->find<PictureView>("bothTimelines");
        QTRY_VERIFY(timelines->isVisible() && timelines->accessibleName().startsWith("Add"));
        QVERIFY(m_ui->settle());
        QStringList marked;
        QPoint ofCandidate;
        for (const Drawing::Mark& mark : timelines->drawing().marks) {
            const QPoint centre = timelines->origin() + mark.box.center().toPoint();
            if (const QString text = timelines->textAt(centre); text.startsWith("Add, ") && !marked.contains(text)) {
                marked << text;
                ofCandidate = text.contains("13.00") ? centre : ofCandidate;
            }
        }
        marked.sort();
        QCOMPARE(marked, (QStringList{"Add, 10.00 us", "Add, 13.00 us"}));
        QTest::mouseClick(timelines, Qt::LeftButton, {}, ofCandidate);
        QCOMPARE(m_ui->session.page(), Page::Timeline);
    }

    void hiddenValuesShowOnlyInTheirTable() {
        for (const QString side : {"old", "new"})
            fixture::writeText({.steps = {{{"MatMul"}}}, .environment = {{"HF_TOKEN", "s3cret-" + side}}},
                               m_ui->path(side));
        QVERIFY(m_ui->drop(m_ui->path("new")));
        m_ui->showPage(Page::Compare);
        type("baselinePath", "old");
        QTRY_COMPARE(cell("changedSetup", 0, 1), "(hidden)");
        m_ui->find<QCheckBox>("showPrivateValues")->setChecked(true);
        QCOMPARE(cell("changedSetup", 0, 1), "s3cret-old");
        m_ui->triggerWithPath("export-comparison", m_ui->path("changes.html"));
        const QByteArray page = readFile(m_ui->path("changes.html"));
        QVERIFY(page.contains("HF_TOKEN") && !page.contains("s3cret"));
    }

    void givenTokensHoldForBothTabsUntilTheirSideChanges() {
        write("old", 100'000);
        write("older", 100'000);
        write("new", 130'000);
        QVERIFY(m_ui->drop(m_ui->path("new")));
        m_ui->showPage(Page::Compare);
        type("baselinePath", "old");
        QTRY_COMPARE(cell("changedKernels", 0, 1), "+30.00 us");
        for (const auto& [field, tokens] : {std::pair("baselineTokens", "1000"), {"candidateTokens", "2000"}}) {
            QTest::keyClicks(m_ui->find<QLineEdit>(field), tokens);
            QTest::keyClick(m_ui->find<QLineEdit>(field), Qt::Key_Return);
        }
        QTRY_COMPARE(cell("changedKernels", 0, 1), "-70.00 us");
        m_ui->find<QTabWidget>("compareTabs")->setCurrentIndex(1);
        QTRY_VERIFY(m_ui->find<QLabel>("gateVerdict")->text().contains("per token"));
        type("baselinePath", "older");
        QTRY_COMPARE(m_ui->find<QLineEdit>("baselineTokens")->text(), QString());
        QCOMPARE(m_ui->find<QLineEdit>("candidateTokens")->text(), "2000");
    }

    void comparesTwoClustersByRankAndByLink() {
        fixture::writeJob({.tensor = 2, .data = 1}, m_ui->path("old"));
        fixture::writeJob(
            {.tensor = 2, .data = 1, .gigabytesPerSecond = [](int from, int) { return from == 1 ? 5.0 : 20.0; }},
            m_ui->path("new"));
        QVERIFY(m_ui->drop(m_ui->path("new")));
        m_ui->showPage(Page::Compare);
        type("baselinePath", "old");
        // Six transfers of 8 MB take 1.6 ms each instead of 0.4.
        QTRY_COMPARE(cell("changedRanks", 0, 2), "+7.20 ms");
        QCOMPARE(cell("changedLinks", 0, 5), "4.00×");
        auto* tabs = m_ui->find<QTabBar>("changeTabs");
        for (int tab = 0; tab < tabs->count(); ++tab)
            if (tabs->tabText(tab) == "Links")
                tabs->setCurrentIndex(tab);
        auto* picture = m_ui->find<PictureView>("changedLinkPicture");
        QTRY_VERIFY(picture->isVisible());
        QVERIFY(!picture->drawing().marks.empty());
    }

    void comparesTheSlowestRankWithTheFastest() {
        for (const int rank : {0, 1, 2})
            write(QString("job/r%1_ascend_pt").arg(rank), std::array{50'000, 90'000, 40'000}[rank], rank);
        QVERIFY(m_ui->drop(m_ui->path("job")));
        m_ui->showPage(Page::Compare);
        m_ui->find<QPushButton>("slowestRank")->click();
        QTRY_COMPARE(cell("changedKernels", 0, 1), "+50.00 us");
    }

    void reloadingRulesRebuildsBothSides() {
        for (const auto& [side, duration] : {std::pair("old", 100'000), {"new", 130'000}})
            fixture::writeText({.steps = {{{"MatMul",
                                            duration,
                                            "AI_CORE",
                                            {"/x/site-packages/acme/ops.py(7): dot", "/x/net.py(3): forward"}}}}},
                               m_ui->path(side));
        QVERIFY(m_ui->drop(m_ui->path("new")));
        m_ui->showPage(Page::Compare);
        m_ui->find<GroupByBar>("changeKeys")->setKeys({GroupKey::Line});
        type("baselinePath", "old");
        QVERIFY(m_ui->settle());
        QVERIFY(cell("changedKernels", 0, 0).contains("ops.py"));

        writeFile(m_ui->path("rules.yaml"), "version: 1\nlibraries: {packages: [acme]}");
        m_ui->session.opened().useRules({m_ui->path("rules.yaml")});
        QVERIFY(m_ui->settle());
        QVERIFY(cell("changedKernels", 0, 0).contains("net.py"));
        QCOMPARE(cell("changedKernels", 0, 1), "+30.00 us");
        QCOMPARE(cell("changedKernels", 1, 0), QString());
    }

    void aCellOfASuiteOpensItsComparison() {
        writeFile(m_ui->path("suite.yaml"), "pytorch_model: [a, b]");
        write("old/pytorch/a", 100'000);
        write("new/pytorch/a", 80'000);
        write("old/pytorch/b", 100'000);
        m_ui->find<QPushButton>("openSuite")->click();
        m_ui->find<QTabWidget>("compareTabs")->setCurrentIndex(2);
        type("suiteFile", "suite.yaml");
        QCOMPARE((QStringList{cell("suiteGrid", 0, 1), cell("suiteGrid", 0, 2)}), (QStringList{"N", "Y"}));
        type("suiteBaselines", "old");
        type("suiteCandidates", "new");
        QTRY_COMPARE(cell("suiteGrid", 1, 2), "missing");
        QVERIFY(cell("suiteGrid", 0, 2).endsWith(QString::number(105.0 / 85, 'f', 3)));
        const auto* grid = m_ui->find<QTableView>("suiteGrid");
        QTest::mouseClick(grid->viewport(), Qt::LeftButton, {}, grid->visualRect(grid->model()->index(0, 2)).center());
        QTRY_COMPARE(cell("changedKernels", 0, 1), "-20.00 us");
    }

private:
    void write(const QString& folder, Ns duration, int rank = 0) const {
        fixture::writeText({.steps = {{{"MatMul", duration}, {"Add", 5'000}}}, .rank = rank}, m_ui->path(folder));
    }

    void type(const char* field, const QString& file) const {
        auto* edit = m_ui->find<QLineEdit>(field);
        edit->setText(m_ui->path(file));
        QTest::keyClick(edit, Qt::Key_Return);
    }

    QString cell(const char* table, int row, int column) const {
        const QAbstractItemModel* model = m_ui->find<QTableView>(table)->model();
        return row < model->rowCount() ? model->index(row, column).data().toString() : QString();
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<ComparePageTest> comparePageTests("compare_page");

} // namespace npulens

#include "compare_page_test.moc"
