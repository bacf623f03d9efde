#include "core/sql/query_store.h"
#include "tests/support/harness.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/table_pane.h"
#include "widgets/shell/page_list.h"
#include "widgets/state/preferences.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QCompleter>
#include <QFileInfo>
#include <QInputDialog>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>
#include <QTimer>
#include <QTreeWidget>

namespace npulens {

class QueryPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Two ranks and two steps, each with a MatMul of 50 us and a Cast of 7 us.
    void init() {
        m_ui.emplace(WindowDriver::Models::Untested);
        QVERIFY(preferences::queryFile().startsWith(m_ui->path("settings")));
        const std::vector<fixture::Kernel> step{{.ratios = {{"aic_mte2", 0.925}}}, {"Cast", 7'000, "AI_CPU"}};
        for (const int rank : {0, 1})
            fixture::writeText({.steps = {step, step}, .rank = rank},
                               m_ui->path(QString("job/r%1_ascend_pt").arg(rank)));
        QVERIFY(m_ui->drop(m_ui->path("job")));
    }

    void cleanup() { m_ui.reset(); }

    void anAnswerFollowsTheFilterAndIsDrawnExportedAndCopied() {
        m_ui->showPage(pageCalled("query"));
        QCOMPARE(number(0, 2), 200'000);
        QVERIFY(m_ui->find<QTableView>("queryRows")->width() > m_ui->find<BarChartView>("queryBars")->width());
        QCOMPARE(m_ui->find<BarChartView>("queryBars")->chart().total(1), 28'000);
        m_ui->choose("queryValue", 0);
        QCOMPARE(m_ui->find<BarChartView>("queryBars")->chart().total(1), 4);

        ask("SELECT sum(duration_ns) AS total_ns,\n  max(aic_mte2_ratio) AS ratio, 'a\n b' AS words FROM kernels");
        m_ui->go(pageCalled("query"), {.ranks = {1}, .steps = {6}, .text = "Cast"});
        QCOMPARE(number(0, 0), 57'000);
        const QByteArray csv = "\xEF\xBB\xBFtotal_ns,ratio,words\r\n57000,0.925,\"a\n b\"\r\n";
        m_ui->triggerWithPath("export-query", m_ui->path("a.csv"));
        QCOMPARE(readFile(m_ui->path("a.csv")), csv);
        QCOMPARE(outputOfCopiedCommand(), csv);
        ask("--note\nSELECT 1 AS a");
        QCOMPARE(outputOfCopiedCommand(), QByteArray("\xEF\xBB\xBF"
                                                     "a\r\n1\r\n"));
    }

    void aKernelsRowLeadsToTheTimeline() {
        m_ui->showPage(pageCalled("query"));
        ask("SELECT kernel_id, type FROM kernels WHERE rank = 1");
        auto* view = m_ui->find<QTableView>("queryRows");
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(view->model()->index(3, 0)).center());
        QVERIFY(m_ui->settle());
        QCOMPARE(m_ui->session.page(), Page::Timeline);
        m_ui->trigger("back");
        QCOMPARE(number(3, 0), 7);
    }

    void aMistakeClearsTheRowsAndIsPointedAt() {
        m_ui->showPage(pageCalled("query"));
        ask("SELECT '<b>', nmae FROM kernels");
        QVERIFY(status().endsWith("Did you mean name?"));
        QCOMPARE(editor()->textCursor().selectedText(), "nmae");
        QVERIFY(rows().rows.empty());
        ask("SELECT * FROM memory");
        QVERIFY(status().contains("profile_memory=True"));
    }

    void aRunawayQueryIsCancelledAndStaysSo() {
        m_ui->showPage(pageCalled("query"));
        editor()->setPlainText("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n");
        m_ui->find<QPushButton>("queryRun")->click();
        QVERIFY(!m_ui->session.isIdle());
        m_ui->find<QPushButton>("queryCancel")->click();
        QVERIFY(m_ui->settle());
        QCOMPARE(status(), "The query was cancelled.");
        m_ui->go(pageCalled("query"), {.ranks = {1}});
        QVERIFY(rows().rows.empty());
    }

    void namesAreCompletedAndListed() {
        m_ui->showPage(pageCalled("query"));
        const auto complete = [this](const QString& typed) {
            QTest::keyClicks(editor(), typed);
            QAbstractItemView* popup = editor()->findChild<QCompleter*>()->popup();
            QVERIFY(popup->isVisible());
            QTest::keyClick(popup, Qt::Key_Return);
        };
        editor()->clear();
        complete("SELECT aic_mte");
        complete(" FROM idle_cau");
        QCOMPARE(editor()->toPlainText(), "SELECT aic_mte2_ratio FROM idle_causes");
        const auto* schema = m_ui->find<QTreeWidget>("querySchema");
        QVERIFY(!schema->findItems("aic_mte2_ratio", Qt::MatchExactly | Qt::MatchRecursive).isEmpty());
    }

    void savedQueriesAndHistoryAreSharedWithAnotherWindow() {
        m_ui->showPage(pageCalled("query"));
        QVERIFY(!QFile::exists(preferences::queryFile()));
        ask("SELECT 42");
        QueryStore(preferences::queryFile()).save("theirs", "SELECT 7");
        QTimer::singleShot(0, [] {
            auto* dialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget());
            dialog->setTextValue("mine");
            dialog->accept();
        });
        m_ui->find<QPushButton>("querySave")->click();
        auto* saved = m_ui->find<QListWidget>("querySaved");
        QCOMPARE(saved->count(), 2);
        QCOMPARE(m_ui->find<QListWidget>("queryHistory")->item(0)->text(), "SELECT 42");
        Q_EMIT saved->itemActivated(saved->item(1));
        QCOMPARE(number(0, 0), 7);

        writeFile(preferences::queryFile(), "{");
        ask("SELECT 8");
        QCOMPARE(number(0, 0), 8);
        QVERIFY(m_ui->find<QLabel>("queryStoreProblem")->text().contains("damaged"));
    }

    void countersOfAProfileThatChangedAreRefused() {
        fixture::writeText({.steps = {{{}}}}, m_ui->path("job/r0_ascend_pt"));
        m_ui->showPage(pageCalled("query"));
        QCOMPARE(number(0, 2), 200'000);
        ask("SELECT aic_mte2_ratio FROM kernels");
        QVERIFY(status().contains("has changed since it was opened"));
    }

    void aClosedProfileIsReleased() {
        m_ui->showPage(pageCalled("query"));
        ask("SELECT kernel_id, duration_ns FROM kernels");
        m_ui->showPage(Page::Advice);
        const std::weak_ptr<const Dataset> data = m_ui->session.data();
        m_ui->trigger("closeProfile");
        QVERIFY(rows().rows.empty());
        QVERIFY(data.expired());
    }

private:
    QPlainTextEdit* editor() const { return m_ui->find<QPlainTextEdit>("queryText"); }
    QString status() const { return m_ui->find<QLabel>("queryStatus")->text(); }
    const Table& rows() const {
        return static_cast<const TablePane*>(m_ui->find<QTableView>("queryRows")->parent())->table();
    }

    std::int64_t number(std::size_t row, std::size_t column) const {
        m_ui->settle();
        return row < rows().rows.size() ? std::get<std::int64_t>(rows().rows.at(row, column)) : -1;
    }

    void ask(const QString& sql) const {
        editor()->setPlainText(sql);
        m_ui->find<QPushButton>("queryRun")->click();
        QVERIFY(m_ui->settle());
    }

    QByteArray outputOfCopiedCommand() const {
        m_ui->trigger("copyCommand");
        const QString line = QGuiApplication::clipboard()->text() + " --format csv --lang en";
        return runProgram("bash", {"-c", "PATH=$0:$PATH; " + line, QFileInfo(cliProgram()).path()}).output;
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<QueryPageTest> queryPageTests("query_page");

} // namespace npulens

#include "query_page_test.moc"
