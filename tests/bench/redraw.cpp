// Opens a cluster in the real window and paints its page. Then, for each combo box named, prints the median and the
// longest time in seconds from changing it until the window has been painted.
#include "tests/widgets/window_driver.h"

#include <QApplication>
#include <QComboBox>
#include <QElapsedTimer>

#include <iostream>

int main(int argc, char** argv) {
    using namespace npulens;
    const QApplication application(argc, argv);
    // The first round lays out and replots, and the second paints what that changed.
    const auto paint = [] {
        QApplication::processEvents();
        QApplication::processEvents();
    };
    WindowDriver ui(WindowDriver::Models::Untested);
    ui.session.go(Page::Cluster, {});
    if (argc < 2 || !ui.drop(QApplication::arguments()[1])) {
        std::cerr << "Usage: npulens-redraw CLUSTER_FOLDER [CHOICE...]\n";
        return 2;
    }
    paint();
    for (const char* choice : std::span(argv, argc).subspan(2)) {
        std::vector<double> seconds;
        for (int change = 1; change <= 12; ++change) {
            QTest::qWait(20);
            QElapsedTimer timer;
            timer.start();
            // Every other change is back to everything, which is the most to draw.
            ui.choose(choice, change % 2 == 0 ? 0 : 1 + change / 2 % (ui.find<QComboBox>(choice)->count() - 1));
            paint();
            seconds.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e9);
        }
        std::ranges::sort(seconds);
        std::cout << choice << ' ' << seconds[seconds.size() / 2] << ' ' << seconds.back() << '\n';
    }
    return 0;
}
