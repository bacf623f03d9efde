#include "core/base/format.h"
#include "tests/support/harness.h"
#include "tests/support/parallel_fixture.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/pages/overview/answer_panel.h"
#include "widgets/shell/page_list.h"

#include <QCheckBox>
#include <QClipboard>
#include <QPushButton>
#include <QTextBrowser>

namespace npulens {

class OverviewPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        m_ui.emplace(WindowDriver::Models::Untested);
        m_ui->window.resize(1024, 700);
    }

    void cleanup() { m_ui.reset(); }

    void theThreeProblemsOfARealJobNeedNoClickAndTheirEvidenceOne() {
        const QString profile = NPULENS_SHARED_DIR "/profiles/four-ranks";
        if (!QFileInfo::exists(profile))
            QSKIP("The real profiles are missing.");
        QVERIFY(m_ui->drop(profile));
        QCOMPARE(m_ui->window.size(), QSize(1024, 700));
        for (const char* name : {"sentence1", "sentence2", "sentence3", "waterfall", "together"})
            QVERIFY2(isWhollyInView(name), name);
        QVERIFY(m_ui->text("sentence3").contains("last pipeline stage"));
        QStringList ids;
        for (int index = 0; index < 3; ++index) {
            const QByteArray number = QByteArray::number(index + 1);
            for (const char* part : {"fixTitle", "fixPlace", "fixGain"})
                QVERIFY2(isWhollyInView(part + number), part + number);
            const Fix fix = answer()->fixes[index];
            ids << fix.finding->id;

            click("fixTitle" + number);
            QCOMPARE(m_ui->session.page(), Page::Advice);
            const auto* advice = m_ui->find<QTextBrowser>("advice");
            const QTextCursor title = advice->document()->find(english(fix.finding->title));
            QVERIFY(advice->viewport()->rect().contains(advice->cursorRect(title)));
            m_ui->trigger("back");

            click("fixEvidence" + number);
            QCOMPARE(pageList()[static_cast<std::size_t>(m_ui->session.page())].analysis->id, fix.evidence.analysis);
            m_ui->trigger("back");
        }
        ids.sort();
        QCOMPARE(ids, (QStringList{"exposed-communication", "stage-imbalance", "unfused-loss"}));
    }

    void tickedFixesAreReplayedTogetherByKeyboard() {
        openJobWithTwoFaults();
        // The third fix hides the transfer of 0.5 ms.
        QCOMPARE(answer()->fixes.at(2).finding->id, "exposed-communication");
        QVERIFY2(showsChange(6'500'000, 2'000'000), qPrintable(m_ui->text("together")));
        QCOMPARE(answer()->fixes[0].finding->id, "aicpu-operator");
        QVERIFY(tabTo("fixTick1"));
        QTest::keyClick(m_ui->window.focusWidget(), Qt::Key_Space);
        QVERIFY2(showsChange(6'500'000, 4'000'000), qPrintable(m_ui->text("together")));
        QVERIFY(tabTo("fixEvidence1"));
        QTest::keyClick(m_ui->window.focusWidget(), Qt::Key_Return);
        QCOMPARE(m_ui->session.page(), Page::Operators);
        m_ui->trigger("back");
        QVERIFY(tabTo("waterfall"));
        QTest::keyClick(m_ui->window.focusWidget(), Qt::Key_Down);
        QTest::keyClick(m_ui->window.focusWidget(), Qt::Key_Return);
        QVERIFY(m_ui->session.filter().conditions == std::vector{Condition::parse("class=aicpu")});
    }

    void theButtonTheMenuAndTheCommandGiveOneSummary() {
        openJobWithTwoFaults();
        const QString printed = runCli({"info", m_ui->path("job"), "--summary", "--lang", "en"}).output;
        QVERIFY(printed.contains("A step takes 6.5"));
        m_ui->find<QPushButton>("copySummaryButton")->click();
        QCOMPARE(QGuiApplication::clipboard()->text(), printed);
        QGuiApplication::clipboard()->clear();
        m_ui->showPage(Page::Operators);
        m_ui->trigger("copySummary");
        QCOMPARE(QGuiApplication::clipboard()->text(), printed);
    }

    void anOutdatedAnswerGivesWayAtOnce() {
        openJobWithTwoFaults();
        m_ui->session.go(Page::Overview, {.steps = {2}});
        QVERIFY(!m_ui->find<QWidget>("sentence1")->isVisible());
        QVERIFY(m_ui->find<QLabel>("answerStatus")->text().contains("Working"));
        QVERIFY(m_ui->text("sentenceDetail1").contains("single step, number 2"));
        QVERIFY(m_ui->text("facts").contains("1 step (number 2)"));
    }

    void aJobWithoutKernelsHasNoBlankCard() {
        fixture::writeJob({}, m_ui->path("job"));
        QVERIFY(m_ui->drop(m_ui->path("job")));
        QVERIFY(m_ui->find<BarChartView>("stepChart")->isVisible());
        for (const char* name : {"breakdownChart", "operatorChart", "coreChart"})
            QVERIFY2(!m_ui->find<BarChartView>(name)->isVisible(), name);
    }

private:
    /// A rank computes for 2 ms on the AI CPU and 2 ms on the cube, but rank 2 takes 3 ms for each. A step takes 6.5
    /// ms.
    void openJobWithTwoFaults() {
        fixture::ParallelJob job(4);
        for (int step = 0; step < 3; ++step, job.nextStep()) {
            for (int rank = 0; rank < 4; ++rank) {
                job.computeOnAiCpu(rank, "IndexPut", rank == 2 ? 3000 : 2000);
                job.compute(rank, "MatMul", rank == 2 ? 3000 : 2000);
            }
            job.meet({"group_name_0", "dp", {0, 1, 2, 3}}, 500);
        }
        job.write(m_ui->path("job"));
        QVERIFY(m_ui->drop(m_ui->path("job")));
    }

    const Answer* answer() const { return static_cast<AnswerPanel*>(m_ui->find<QWidget>("answer"))->answer(); }

    bool showsChange(Ns before, Ns after) const {
        return m_ui->text("together").contains(formatDuration(before) + " → " + formatDuration(after));
    }

    bool isWhollyInView(const char* name) const {
        const auto* part = m_ui->find<QWidget>(name);
        return part->isVisible() && part->visibleRegion() == QRegion(part->rect()) &&
               part->heightForWidth(part->width()) <= part->height();
    }

    void click(const char* name) const {
        QTest::mouseClick(m_ui->find<QWidget>(name), Qt::LeftButton, {}, {4, 4});
        QVERIFY(m_ui->settle());
    }

    bool tabTo(const char* name) {
        for (int presses = 0; presses < 60 && m_ui->window.focusWidget() != m_ui->find<QWidget>(name); ++presses)
            QTest::keyClick(m_ui->window.focusWidget(), Qt::Key_Tab);
        return m_ui->window.focusWidget() == m_ui->find<QWidget>(name);
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<OverviewPageTest> overviewPageTests("overview_page");

} // namespace npulens

#include "overview_page_test.moc"
