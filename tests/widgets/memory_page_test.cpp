#include "tests/support/harness.h"
#include "tests/support/snapshot_fixture.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/picture_view.h"
#include "widgets/common/table_pane.h"

#include <QAction>
#include <QHeaderView>
#include <QLabel>
#include <QSpinBox>
#include <QTableView>

namespace npulens {

class MemoryPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { m_ui.emplace(WindowDriver::Models::Untested); }
    void cleanup() { m_ui.reset(); }

    void aDroppedSnapshotSaysWhyMemoryRanOut() {
        openSnapshot();
        QCOMPARE(m_ui->session.page(), Page::Memory);
        QVERIFY(m_ui->find<QLabel>("snapshotWords")->text().contains("The cause is fragmentation"));
        QCOMPARE(bytesByLine(), QList<qint64>{40 << 20});
        m_ui->find<QTableView>("snapshot-lines")->selectRow(0);
        QVERIFY(m_ui->text("snapshotStack").contains("train.py:11"));

        m_ui->choose("snapshotMoment", 1);
        QCOMPARE(bytesByLine(), (QList<qint64>{40 << 20, 40 << 20}));
        QVERIFY(!m_ui->find<QAction>("export-blocks-by-phase")->isVisible());
        m_ui->triggerWithPath("export-memory-table", m_ui->path("lines.csv"));
        QCOMPARE(parseCsv(readFile(m_ui->path("lines.csv"))).size(), 2);
    }

    /// The first event reserves a segment, and the second allocates 8 MiB in it.
    void aClickOrANumberChoosesTheEvent() {
        openSnapshot();
        m_ui->find<QSpinBox>("snapshotEvent")->setValue(2);
        QCOMPARE(bytesByLine(), QList<qint64>{8 << 20});
        auto* picture = m_ui->find<PictureView>("snapshotPicture0");
        QTest::mouseClick(picture, Qt::LeftButton, {},
                          picture->origin() + picture->drawing().marks.front().box.center().toPoint());
        QCOMPARE(bytesByLine(), QList<qint64>());
        QCOMPARE(m_ui->find<QSpinBox>("snapshotEvent")->value(), 1);
    }

    void aCaptureAfterASnapshotKeepsItsFiguresInSight() {
        openSnapshot();
        const QString longName = "a_function_whose_name_is_much_longer_than_the_table_has_room_for_in_a_small_window";
        fixture::writeText({.steps = {{{.stack = {"net.py(3): " + longName}, .outputMegabytes = 30}}}},
                           m_ui->path("a_ascend_pt"));
        QVERIFY(m_ui->drop(m_ui->path("a_ascend_pt")));
        m_ui->window.resize(1024, 700);
        m_ui->showPage(Page::Memory);
        QVERIFY(!m_ui->find<QLabel>("snapshotWords")->isVisible());
        const auto* blocks = m_ui->find<QTableView>("aliveBlocks");
        QCOMPARE(blocks->model()->rowCount(), 2);
        QVERIFY(blocks->horizontalHeader()->length() <= blocks->viewport()->width());
    }

private:
    void openSnapshot() {
        fixture::writeSnapshots(m_ui->path("snapshots"));
        QVERIFY(m_ui->drop(m_ui->path("snapshots/fragmented.pickle")));
    }

    QList<qint64> bytesByLine() {
        m_ui->settle();
        const Table& table = static_cast<TablePane*>(m_ui->find<QTableView>("snapshot-lines")->parent())->table();
        const auto column = std::ranges::find(table.columns, "bytes", &Column::key) - table.columns.begin();
        QList<qint64> bytes;
        for (const Row& row : table.rows)
            bytes << std::get<std::int64_t>(row[column]);
        return bytes;
    }

    std::optional<WindowDriver> m_ui;
};

const WidgetTest<MemoryPageTest> memoryPageTests("memory_page");

} // namespace npulens

#include "memory_page_test.moc"
