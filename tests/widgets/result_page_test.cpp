#include "core/catalog/catalog.h"
#include "tests/support/harness.h"
#include "tests/support/sample/sample.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/result/result_page.h"
#include "widgets/shell/page_list.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>
#include <QThread>

namespace npulens {
namespace {

int plannedKernels(int rank) {
    std::size_t count = 0;
    for (const fixture::sample::Operator& call : fixture::sample::programOf(rank))
        count += call.tasks.size();
    return static_cast<int>(count);
}

std::atomic<int> rowsMadeOnGuiThread = 0;
constexpr std::int64_t longRows = 100'000;

/// The numbers below longRows, shuffled.
Result runLongAnalysis(const Context& /*context*/) {
    const auto make = [](std::size_t row) {
        rowsMadeOnGuiThread += QThread::currentThread() == QCoreApplication::instance()->thread() ? 1 : 0;
        return Row{static_cast<std::int64_t>(row) * 7919 % longRows};
    };
    return {.sections = {sectionOf(
                "numbers",
                {Text::literal("Numbers"), {{"n", Text::literal("N"), Column::Kind::Id}}, TableRows(longRows, make)})}};
}

} // namespace

class ResultPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        m_ui.emplace(WindowDriver::Models::Untested);
        m_ui->trigger("openSample");
    }

    void cleanup() { m_ui.reset(); }

    void releasedPagesKeepTheirNamesAndPlaces() {
        QCOMPARE(pageNames().first(8).join(' '), "overview advice operators flame timeline memory cluster compare");
        for (const Analysis& analysis : catalog())
            QCOMPARE(std::ranges::count(pageList(), &analysis, &PageEntry::analysis), 1);
    }

    void anyAnalysisShowsTheRowsThatItsCommandGives() {
        QStringList compared;
        for (const Analysis& analysis : catalog()) {
            ResultPage page(m_ui->session, analysis);
            page.show();
            QVERIFY(m_ui->settle());
            QVERIFY2(std::ranges::any_of(page.findChildren<QTabWidget*>(), &QWidget::isVisible) ||
                         page.findChild<QLabel*>(analysis.id + "-words")->isVisible(),
                     qPrintable(analysis.id));
            const QJsonObject tables = runProgram(cliProgram(), page.command() << "--format"
                                                                               << "json")
                                           .json()["tables"]
                                           .toObject();
            for (const QString& name : tables.keys()) {
                const auto* view = page.findChild<QTableView*>(analysis.id + '-' + name);
                QVERIFY2(view != nullptr, qPrintable(analysis.id + ' ' + name));
                // A tree may be folded.
                const Table& table = static_cast<const TablePane*>(view->parent())->table();
                QCOMPARE(table.depthOf ? std::ssize(table.rows) : view->model()->rowCount(),
                         tables[name].toArray().size());
                compared << analysis.id;
            }
        }
        QVERIFY(compared.contains("host") && compared.contains("memory"));
        m_ui->go(pageCalled("kernels"), {.ranks = {1}});
        QCOMPARE(rowsOf("kernels-kernels"), plannedKernels(1));
        m_ui->showPage(pageCalled("steps"));
        QCOMPARE(rowsOf("steps-steps"), fixture::sample::steps);
    }

    void parametersAndConditionsReachTheRowsTheCommandAndTheExports() {
        const Filter narrow{.ranks = {1}, .conditions = {Condition::parse("type=SwiGlu")}};
        m_ui->go(pageCalled("kernels"), narrow);
        type("parameter-longest", "2");
        QCOMPARE(rowsOf("kernels-kernels"), 2);
        QCOMPARE(copiedCommand(), "npulens-cli kernels --sample --rank 1 --longest 2 --where type=SwiGlu");
        m_ui->triggerWithPath("export-kernels-table", m_ui->path("a.csv"));
        QCOMPARE(readFile(m_ui->path("a.csv")).count("\r\n"), 3);
        QVERIFY(readFile(m_ui->path("a.csv")).contains("task_id"));
        m_ui->triggerWithPath("export-kernels-table", m_ui->path("a.json"));
        QCOMPARE(QJsonDocument::fromJson(readFile(m_ui->path("a.json")))["tables"]["kernels"].toArray().size(), 2);
        m_ui->triggerWithPath("export-kernels-table", m_ui->path("a.pdf"));
        QVERIFY(m_ui->find<QLabel>("bannerText")->text().contains(".pdf") && !QFile::exists(m_ui->path("a.pdf")));

        m_ui->find<QPushButton>("kernels-showAll")->click();
        type("parameter-longest", "many");
        QVERIFY(std::ranges::any_of(m_ui->window.findChildren<QLabel*>("veilMessage"), [](const QLabel* message) {
            return message->isVisible() && message->text().contains("many");
        }));
        type("parameter-longest", "");
        QCOMPARE(rowsOf("kernels-kernels"), plannedKernels(1));
        m_ui->trigger("back");
        QCOMPARE(rowsOf("kernels-kernels"), 2);
        QCOMPARE(m_ui->find<QLineEdit>("parameter-longest")->text(), "2");
    }

    void aCaptureThatLacksWhatIsNeededSaysWhatToCapture() {
        writeFile(m_ui->path("bare/kernel_details.csv"),
                  "Name,Type,Accelerator Core,Start Time(us),Duration(us)\nAdd,Add,AI_CORE,1,2\n");
        QVERIFY(m_ui->drop(m_ui->path("bare")));
        m_ui->showPage(pageCalled("host"));
        const auto* words = m_ui->find<QLabel>("host-words");
        QVERIFY(words->isVisible() && words->text().contains("ProfilerActivity.CPU"));
        m_ui->triggerWithPath("export-host-table", m_ui->path("a.csv"));
        QVERIFY(m_ui->find<QLabel>("bannerText")->text().contains("ProfilerActivity.CPU") &&
                !QFile::exists(m_ui->path("a.csv")));
    }

    void aLongTableIsSortedOffTheGuiThread() {
        const Analysis analysis{.id = "long", .run = runLongAnalysis};
        ResultPage page(m_ui->session, analysis);
        page.show();
        QVERIFY(m_ui->settle());
        auto* view = page.findChild<QTableView*>("long-numbers");
        view->sortByColumn(0, Qt::AscendingOrder);
        m_ui->session.jobs().cancel(*m_ui->session.jobs().running().back());
        QCOMPARE(view->horizontalHeader()->sortIndicatorSection(), -1);
        view->sortByColumn(0, Qt::DescendingOrder);
        QVERIFY(m_ui->settle());
        for (const int row : {0, 1, 54'321})
            QCOMPARE(view->model()->index(row, 0).data().toInt(), longRows - 1 - row);
        QVERIFY(rowsMadeOnGuiThread < 1000);
    }

    void theMemoryPageAndTheHostTabsHaveCommands() {
        m_ui->go(Page::Memory, {.ranks = {2}});
        QCOMPARE(copiedCommand(), "npulens-cli memory --sample --rank 2");
        m_ui->showPage(Page::Operators);
        m_ui->find<QTabWidget>("operatorTabs")->setCurrentIndex(2);
        QVERIFY(m_ui->settle());
        QCOMPARE(copiedCommand(), "npulens-cli host --sample --rank 2 --table runtime");
    }

    void theFirstFilterLeavesAllRanksLoadedAndMustExist() {
        m_ui->session.opened().open(samplePath, {}, {.ranks = {1}});
        QVERIFY(m_ui->waitForLoad());
        QCOMPARE(std::ssize(m_ui->session.data()->profile().ranks), fixture::sample::ranks);
        QVERIFY(m_ui->session.filter().ranks == std::set<std::int64_t>{1});
        m_ui->session.opened().open(samplePath, {}, {.ranks = {9}});
        QVERIFY(m_ui->settle());
        QVERIFY(m_ui->find<QLabel>("bannerText")->text().contains("There is no rank 9."));
    }

private:
    int rowsOf(const char* table) const { return m_ui->find<QTableView>(table)->model()->rowCount(); }

    void type(const char* field, const QString& text) const {
        m_ui->find<QLineEdit>(field)->setText(text);
        QTest::keyClick(m_ui->find<QLineEdit>(field), Qt::Key_Return);
        QVERIFY(m_ui->settle());
    }

    QString copiedCommand() const {
        m_ui->trigger("copyCommand");
        return QGuiApplication::clipboard()->text();
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<ResultPageTest> resultPageTests("result_page");

} // namespace npulens

#include "result_page_test.moc"
