// Opens a cluster in the real window and prints, for each kind of choice, the median and the longest time in seconds
// from making it until the window has been painted.
#include "tests/widgets/window_driver.h"

#include <QApplication>
#include <QComboBox>
#include <QElapsedTimer>

#include <iostream>

int main(int argc, char** argv) {
    using namespace npulens;
    const QApplication application(argc, argv);
    WindowDriver ui(WindowDriver::Models::Untested);
    ui.session.go(Page::Cluster, {});
    if (argc != 2 || !ui.drop(QApplication::arguments()[1])) {
        std::cerr << "Usage: npulens-redraw CLUSTER_FOLDER\n";
        return 2;
    }
    for (const char* choice : {"clusterGroups", "steps", "metric"}) {
        std::vector<double> seconds;
        for (int change = 1; change <= 12; ++change) {
            QTest::qWait(20);
            QElapsedTimer timer;
            timer.start();
            // Every other change is back to everything, which is the most to draw.
            ui.choose(choice, change % 2 == 0 ? 0 : 1 + change / 2 % (ui.find<QComboBox>(choice)->count() - 1));
            // The first round lays out and replots, and the second paints what that changed.
            QApplication::processEvents();
            QApplication::processEvents();
            seconds.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e9);
        }
        std::ranges::sort(seconds);
        std::cout << choice << ' ' << seconds[seconds.size() / 2] << ' ' << seconds.back() << '\n';
    }
    return 0;
}
