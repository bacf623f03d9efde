#include "tests/support/harness.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

namespace npulens {

class ReportDialogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        m_ui.emplace();
        for (const int rank : {0, 1}) {
            const QString name = QString("/r%1_ascend_pt").arg(rank);
            fixture::writeText({.steps = {{{"MatMul", 100'000}}, {{"MatMul", 100'000}}}, .rank = rank},
                               m_ui->path("old") + name);
            const std::vector<fixture::Kernel> step{{"MatMul", 130'000}, {"IndexPut", 900'000, "AI_CPU"}};
            fixture::writeText({.steps = {step, step}, .rank = rank}, m_ui->path("new") + name);
        }
        QVERIFY(m_ui->drop(m_ui->path("new")));
    }
    void cleanup() { m_ui.reset(); }

    void theReportHoldsWhatWasChosenAndTheCommandGivesTheSame() {
        m_ui->session.opened().openBaseline(m_ui->path("old"));
        m_ui->go(Page::Compare, {.ranks = {1}});
        const QString html = exported([this] {
            auto* findings = m_ui->find<QListWidget>("reportFindings");
            QVERIFY(findings->item(0)->text().contains("AI CPU"));
            findings->setCurrentRow(0);
            QTest::keyClick(findings, Qt::Key_Space);
            QTest::keyClicks(m_ui->find<QLineEdit>("reportLabel"), "--fused");
            m_ui->find<QPlainTextEdit>("reportNotes")->setPlainText("It's slower.\nSee $HOME <now>");
            m_ui->find<QComboBox>("reportLanguages")->setCurrentIndex(2);
            m_ui->find<QPushButton>("copyReportCommand")->click();
        });
        for (const char* part : {"<h1>--fused vs old", "+30.00 us", "See $HOME &lt;now&gt;", "left out findings: 1 of",
                                 R"(lang="zh-CN")", R"(<html lang="en")"})
            QVERIFY2(html.contains(part), part);
        QVERIFY(!html.contains("finding-aicpu-operator"));

        const QString line = QGuiApplication::clipboard()->text();
        const Outcome outcome = runProgram(
            "bash", {"-c", R"(cd "$1" && "$0")" + line.sliced(line.indexOf(' ')), cliProgram(), m_ui->path({})});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QVERIFY(QString(readFile(m_ui->path("report.html"))) == html);
    }

    void notesStayForTheNextExportOfTheSameProfile() {
        exported([this] {
            QVERIFY(!m_ui->find<QCheckBox>("reportCompares")->isEnabled());
            m_ui->find<QPlainTextEdit>("reportNotes")->setPlainText("Only of this run");
        });
        QVERIFY(exported([] {}).contains("Only of this run"));
        QVERIFY(m_ui->drop(m_ui->path("old")));
        QVERIFY(!exported([] {}).contains("Only of this run"));
    }

    void aNoteThatWasStruckOutStaysOut() {
        const Profile& profile = m_ui->session.wholeData()->profile();
        QVERIFY(m_ui->session.notebook().change(
            [&profile](const Notebook& file) { file.annotate(profile.runs[profile.run].id, "fused", "Only for me"); }));
        QVERIFY(exported([] {}).contains("Only for me"));
        exported([this] { m_ui->find<QPlainTextEdit>("reportRunNote")->clear(); });
        const QString html = exported([] {});
        QVERIFY(html.contains("<h1>fused</h1>") && !html.contains("Only for me"));
    }

    void aRunIsNotComparedWithItself() {
        m_ui->session.opened().useAsBaseline({});
        QVERIFY(m_ui->settle());
        QVERIFY(exported([] {}).contains("<h1>new</h1>"));
    }

    void theComparisonCanBeLeftOut() {
        m_ui->session.opened().openBaseline(m_ui->path("old"));
        QVERIFY(m_ui->settle());
        const QString html = exported([this] {
            m_ui->find<QCheckBox>("reportCompares")->click();
            m_ui->find<QComboBox>("reportLanguages")->setCurrentIndex(1);
        });
        QVERIFY(html.contains(R"(<html lang="zh-CN")") && !html.contains(R"(id="comparison")"));
    }

private:
    /// `fillIn` runs while the dialog is open.
    QString exported(const std::function<void()>& fillIn) {
        QTimer::singleShot(0, [this, &fillIn] {
            fillIn();
            WindowDriver::answerWithPath(m_ui->path("window.html"));
        });
        QFile::remove(m_ui->path("window.html"));
        m_ui->trigger("export-report");
        return readFile(m_ui->path("window.html"));
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<ReportDialogTest> reportDialogTests("report_dialog");

} // namespace npulens

#include "report_dialog_test.moc"
