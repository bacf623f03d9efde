// Opens a folder of runs on the Runs page of the real window, twice with one notebook. Prints, in seconds: until the
// first rows are painted, until the first has its figures, and until all have them the second time. Then the number of
// rows.
#include "tests/bench/window/window_bench.h"

#include "widgets/common/table_pane.h"

#include <QApplication>
#include <QTableView>

#include <iostream>

namespace npulens {

bool benchRuns(const QString& folder, const QStringList& /*more*/) {
    const QTemporaryDir data;
    std::size_t rows = 0;
    for (const bool isFirstTime : {true, false}) {
        WindowDriver ui(WindowDriver::Models::Untested, data.filePath("notebook.sqlite"));
        ui.go(Page::Runs, {});
        const auto* pane = qobject_cast<TablePane*>(ui.find<QTableView>("runsTable")->parent());
        const auto rowsWithStep = [pane] {
            const Table& table = pane->table();
            const auto step = std::ranges::find(table.columns, "step_ns", &Column::key) - table.columns.begin();
            std::size_t count = 0;
            for (std::size_t row = 0; row < table.rows.size(); ++row)
                count += std::holds_alternative<std::int64_t>(table.rows.at(row, step)) ? 1 : 0;
            return count;
        };
        QElapsedTimer clock;
        const auto printTimeUntil = [&](const std::function<bool()>& isShown) {
            while (!isShown() && !ui.session.isIdle())
                QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            ui.window.repaint();
            std::cout << secondsOn(clock) << ' ';
            return isShown();
        };
        clock.start();
        ui.session.opened().open(folder);
        if (!isFirstTime) {
            if (!printTimeUntil([&] { return rowsWithStep() == rows; }))
                return false;
        } else if (printTimeUntil([pane] { return !pane->table().rows.empty(); }) &&
                   printTimeUntil([&] { return rowsWithStep() > 0; })) {
            while (!ui.settle()) {
            }
            rows = rowsWithStep();
        } else {
            return false;
        }
    }
    std::cout << rows << '\n';
    return true;
}

} // namespace npulens
