#include "core/base/format.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"
#include "tests/support/tuning_day.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/table_model.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>

namespace npulens {

class RunsPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        m_disk.emplace();
        start();
    }
    void cleanup() { m_ui.reset(); }

    void aDayOfTuning() {
        const std::array<std::int64_t, 6> kernels{10'000'000, 10'001'000, 9'000'000, 9'000'500, 9'900'000, 8'000'000};
        const QStringList labels{"as it came", "again", "fused", "again fused", "a bad idea", "overlapped"};
        capture(0, kernels[0]);
        QVERIFY(m_ui->drop(path("day")));
        for (int run = 0; run < 6; ++run) {
            if (run > 0) {
                capture(run, kernels.at(run));
                QTRY_VERIFY_WITH_TIMEOUT(m_ui->find<QPushButton>("compareArrival")->isVisible(), 60'000);
                // Neither the arrival nor a reload changes the candidate, and the copied command stays on it.
                m_ui->trigger("reload");
                QCOMPARE(kernelOf(m_ui->session.data()), kernels.at(run - 1));
                m_ui->showPage(Page::Overview);
                QCOMPARE(runCopiedCommand()["run"].toInt(), 2);

                click("compareArrival");
                QCOMPARE(m_ui->session.page(), Page::Compare);
                QCOMPARE(kernelOf(m_ui->session.opened().baseline()), kernels.at(run - 1));
                QCOMPARE(kernelOf(m_ui->session.data()), kernels.at(run));
            }
            m_ui->showPage(Page::Runs);
            chooseRow(0);
            type("runLabel", labels[run] + '\r');
        }
        QCOMPARE(column("verdict").join('|').remove(QRegularExpression(R"([\d. ]+%)")),
                 "-|+|Within noise|-|Within noise|");

        chooseRow(5);
        click("pinRun");
        chooseRow(3);
        click("runAsBaseline");
        chooseRow(1);
        click("openRun");
        m_ui->showPage(Page::Compare);
        const QJsonObject compared = runCopiedCommand();
        QCOMPARE(compared["kernels"][0]["change_ns"].toInteger(), 900'000);
        m_ui->triggerWithPath("export-report", path("report.html"));
        const QByteArray report = readFile(path("report.html"));
        QVERIFY(report.contains(formatDuration(kernels[4]).toUtf8()));
        QVERIFY(report.contains("a bad idea vs fused</h1>"));
        QVERIFY(report.contains(formatChange(kernels[4] - kernels[2]).toUtf8()));
        // The command line goes by the pin.
        QCOMPARE(runCli({"report", path("day"), "--lang", "en", "-o", path("pinned.html")}).status, 0);
        QVERIFY(readFile(path("pinned.html")).contains("overlapped vs as it came</h1>"));
        QCOMPARE(runCli({"report", path("day"), "--no-baseline", "--label", "", "-o", path("alone.html")}).status, 0);
        QVERIFY(!readFile(path("alone.html")).contains("as it came"));
        QCOMPARE(m_ui->session.inputs().notes->of(m_ui->session.data()->profile()).label, "a bad idea");

        m_ui->showPage(Page::Runs);
        type("runNote", "Typed just before closing");
        const QStringList roles{"", "Candidate", "", "Baseline", "", "Pinned"};
        QCOMPARE(column("role"), roles);
        const QStringList steps = column("step_ns");
        m_ui->window.close();

        start();
        QVERIFY(m_ui->drop(path("day")));
        QCOMPARE(kernelOf(m_ui->session.data()), kernels[4]);
        QCOMPARE(kernelOf(m_ui->session.opened().baseline()), kernels[2]);
        QCOMPARE(m_ui->find<QComboBox>("runs")->currentText(), "a bad idea");
        m_ui->showPage(Page::Runs);
        QCOMPARE(column("label"), QStringList(labels.rbegin(), labels.rend()));
        QCOMPARE(column("role"), roles);
        QCOMPARE(column("step_ns"), steps);
        QCOMPARE(m_ui->find<QPlainTextEdit>("runNote")->toPlainText(), "Typed just before closing");

        // The next morning's capture is set against the pin.
        m_ui.reset();
        capture(12, 7'000'000);
        start();
        QVERIFY(m_ui->drop(path("day")));
        QCOMPARE(kernelOf(m_ui->session.data()), 7'000'000);
        QCOMPARE(kernelOf(m_ui->session.opened().baseline()), kernels[0]);
    }

    void aLabelFromAnotherProgramJoinsTheNoteThatIsBeingTyped() {
        capture(0, 1'000'000);
        QVERIFY(m_ui->drop(path("day")));
        m_ui->showPage(Page::Runs);
        const QString id = m_ui->session.data()->profile().runs[0].id;
        type("runNote", "from here");
        QCOMPARE(runCli({"runs", path("day"), "--label", "from there"}).status, 0);
        QTRY_COMPARE(m_ui->find<QLineEdit>("runLabel")->text(), "from there");
        QTRY_COMPARE(Notebook().notes().of(id), (RunNote{"from there", "from here"}));
    }

    void aBaselineElsewhereComesBackUntilItIsCleared() {
        capture(0, 1'000'000);
        capture(1, 2'000'000);
        fixture::writeRunAtHour(path("after"), 9, 3'000'000);
        QVERIFY(m_ui->drop(path("after")));
        m_ui->showPage(Page::Compare);
        type("baselinePath", path("day") + '\r');
        QVERIFY(m_ui->settle());
        m_ui->choose("baselineRuns", 1);
        capture(2, 4'000'000);
        start();
        QVERIFY(m_ui->drop(path("after")));
        QCOMPARE(kernelOf(m_ui->session.opened().baseline()), 1'000'000);

        m_ui->showPage(Page::Compare);
        m_ui->find<QLineEdit>("baselinePath")->selectAll();
        type("baselinePath", "\b\r");
        start();
        QVERIFY(m_ui->drop(path("after")));
        QVERIFY(m_ui->session.opened().baseline() == nullptr);
    }

    void aFolderOfArchivesIsListedWithoutAProfile() {
        capture(0, 1'000'000);
        QDir().mkpath(path("packed"));
        runProgram("tar", {"czf", path("packed/a.tar.gz"), "-C", path("day"), "."});
        click("openRuns");
        type("runsFolder", path("packed") + '\r');
        QVERIFY(m_ui->settle());
        chooseRow(0);
        click("openRun");
        QCOMPARE(kernelOf(m_ui->session.data()), 1'000'000);
        QCOMPARE(column("role"), QStringList{"Candidate"});

        type("runLabel", "packed\r");
        WindowDriver::answerWithPath(path("sent.sqlite"));
        click("exportNotebook");
        start("theirs.sqlite");
        QVERIFY(m_ui->drop(path("day")));
        m_ui->showPage(Page::Runs);
        WindowDriver::answerWithPath(path("sent.sqlite"));
        click("importNotebook");
        QCOMPARE(column("label"), QStringList{"packed"});
    }

    void aBadNotebookIsToldOfAndProfilesStillOpen() {
        capture(0, 1'000'000);
        writeFile(path("bad/damaged"), "not a database, whatever else it may be");
        Notebook(path("bad/newer")).annotate("a", "a", {});
        fixture::SqlFile(path("bad/newer")).run("PRAGMA user_version = 9");
        const auto before = snapshotOf(path("bad"));
        for (const auto& [name, words] : {std::pair("bad/damaged", "is damaged"), std::pair("bad/newer", "version 9"),
                                          std::pair("bad/damaged/below", "cannot be written")}) {
            start(name);
            QVERIFY(m_ui->drop(path("day")));
            m_ui->showPage(Page::Runs);
            QCOMPARE(column("ranks"), QStringList{"2"});
            type("runLabel", "lost\r");
            const auto* message = m_ui->find<QLabel>("notebookProblem");
            QVERIFY2(message->isVisible() && message->text().contains(words), qPrintable(message->text()));
            QCOMPARE(column("label"), QStringList{"–"});
        }
        m_ui.reset();
        QCOMPARE(snapshotOf(path("bad")), before);
    }

private:
    QString path(const QString& name) const { return m_disk->filePath(name); }

    void start(const QString& notebook = "notebook.sqlite") {
        m_ui.emplace(WindowDriver::Models::Tested, path(notebook));
        m_ui->session.runFolder().setPause(std::chrono::milliseconds(50));
    }

    void capture(int run, std::int64_t kernel) const { fixture::writeRunAtHour(path("day"), run, kernel); }

    static std::int64_t kernelOf(const std::shared_ptr<const Dataset>& data) {
        return data ? data->profile().ranks[0].kernels.duration[0] : 0;
    }

    void click(const char* button) const {
        QVERIFY2(m_ui->find<QPushButton>(button)->isVisible() && m_ui->find<QPushButton>(button)->isEnabled(), button);
        m_ui->find<QPushButton>(button)->click();
        QVERIFY(m_ui->settle());
    }

    void type(const char* field, const QString& keys) const {
        m_ui->find<QWidget>(field)->setFocus();
        QTest::keyClicks(m_ui->find<QWidget>(field), keys);
    }

    void chooseRow(int row) const {
        const auto* table = m_ui->find<QTableView>("runsTable");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(row, 0)).center());
        QVERIFY(m_ui->settle());
    }

    QStringList column(const QString& key) const {
        m_ui->settle();
        const QAbstractItemModel* model = m_ui->find<QTableView>("runsTable")->model();
        QStringList cells;
        for (int place = 0; place < model->columnCount(); ++place)
            for (int row = 0; row < model->rowCount(); ++row)
                if (model->headerData(place, Qt::Horizontal, columnKeyRole) == key)
                    cells << model->index(row, place).data().toString();
        return cells;
    }

    QJsonObject runCopiedCommand() const {
        m_ui->trigger("copyCommand");
        return runProgram("bash", {"-c", "PATH=$0:$PATH; " + QGuiApplication::clipboard()->text() + " --format json",
                                   QFileInfo(cliProgram()).path()})
            .json();
    }

    std::optional<QTemporaryDir> m_disk;
    std::optional<WindowDriver> m_ui;
};

const WidgetTest<RunsPageTest> runsPageTests("runs_page");

} // namespace npulens

#include "runs_page_test.moc"
