// Opens a profile in the real window. Prints, in seconds: until the first table is painted, until all has loaded, the
// longest that the GUI thread was busy meanwhile, and the longest that a cancelled load took to stop.
#include "tests/widgets/window_driver.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QThread>
#include <QTimer>

#include <iostream>

int main(int argc, char** argv) {
    using namespace npulens;
    const QApplication application(argc, argv);
    if (argc != 3 || !pageNames.contains(argv[2])) {
        std::cerr << "Usage: npulens-opening PROFILE PAGE\n";
        return 2;
    }
    const QString path = QApplication::arguments()[1];
    WindowDriver ui(WindowDriver::Models::Untested);
    ui.session.go(static_cast<Page>(pageNames.indexOf(argv[2])), {});
    QTest::qWait(100);

    QElapsedTimer clock;
    QEventLoop loop;
    QTimer pulse;
    const auto now = [&clock] { return static_cast<double>(clock.nsecsElapsed()) / 1e9; };
    double lastBeat = 0;
    double longestStall = 0;
    double firstTable = 0;
    double whole = 0;
    QObject::connect(&pulse, &QTimer::timeout, [&] {
        if (firstTable == 0 && ui.session.data()) {
            // Whatever is still to be laid out or painted.
            QApplication::sendPostedEvents();

            firstTable = now();
        }
        longestStall = std::max(longestStall, now() - lastBeat);
        lastBeat = now();
        if (whole == 0 && !ui.session.load().isRunning())
            whole = now();
        if (whole > 0 && now() > whole + 0.2)
            loop.quit();
    });
    clock.start();
    pulse.start(2);
    ui.session.open(path);
    loop.exec();
    pulse.stop();
    if (!ui.session.isComplete())
        return 1;

    double longestStop = 0;
    for (int tenth = 1; tenth < 10; ++tenth) {
        std::optional<BackgroundLoad> load(std::in_place);
        load->start(path, {}, ui.session.settings(), Filter());
        QThread::msleep(qRound(whole * 100) * static_cast<unsigned long>(tenth));
        clock.start();
        // This cancels it, and waits until its threads have ended.
        load.reset();
        longestStop = std::max(longestStop, now());
    }
    std::cout << firstTable << ' ' << whole << ' ' << longestStall << ' ' << longestStop << '\n';
    return 0;
}
