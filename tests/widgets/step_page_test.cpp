#include "tests/support/harness.h"
#include "tests/support/parallel_fixture.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/table_pane.h"
#include "widgets/shell/page_list.h"

#include <QCheckBox>
#include <QPushButton>
#include <QSlider>
#include <QTableView>

namespace npulens {

class StepPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Each step takes 3.5 ms, of which rank 0 waits 2 ms for rank 1.
    void init() {
        m_ui.emplace(WindowDriver::Models::Untested);
        fixture::ParallelJob job(2);
        for (int step = 0; step < 3; ++step, job.nextStep()) {
            job.compute(0, "MatMul", 1000);
            job.compute(1, "MatMul", 3000);
            job.meet({"group_name_0", "dp", {0, 1}}, 500);
        }
        job.write(m_ui->path("job"));
        QVERIFY(m_ui->drop(m_ui->path("job")));
    }

    void cleanup() { m_ui.reset(); }

    void thePredictionFollowsSlidersAndTickBoxes() {
        m_ui->showPage(pageCalled("whatif"));
        QCOMPARE(predicted(), 3'500'000);
        m_ui->find<QSlider>("whatif-scale-comm")->setValue(0);
        QCOMPARE(predicted(), 3'000'000);
        m_ui->find<QCheckBox>("whatif-level")->click();
        QCOMPARE(predicted(), 2'000'000);
        m_ui->find<QPushButton>("whatif-reset")->click();
        QCOMPARE(predicted(), 3'500'000);
        m_ui->find<QCheckBox>("whatif-fix-slow-rank")->click();
        QVERIFY(std::abs(predicted() - 1'500'000) < 1000);
    }

    void aLongWaitLeadsToTheLateRank() {
        m_ui->showPage(pageCalled("path"));
        const auto lead = tableOf("path-waits").leadOf(0);
        m_ui->session.followLead(*lead);
        QVERIFY(m_ui->settle());
        QVERIFY(m_ui->find<QPushButton>("showPath")->isVisible());
        QVERIFY(lead->where.contains(1));
    }

private:
    const Table& tableOf(const char* name) const {
        return static_cast<const TablePane*>(m_ui->find<QTableView>(name)->parent())->table();
    }

    Ns predicted() const {
        m_ui->settle();
        return std::get<std::int64_t>(tableOf("whatif-step").rows[0][2]);
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<StepPageTest> stepPageTests("step_page");

} // namespace npulens

#include "step_page_test.moc"
