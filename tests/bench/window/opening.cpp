// Opens a profile in the real window. Prints, in seconds: until the first table is painted, until all jobs have
// finished, the longest that the GUI thread was busy meanwhile, and the longest that a cancelled load took to stop.
#include "tests/bench/window/window_bench.h"

#include "widgets/shell/page_list.h"

#include <QApplication>
#include <QThread>

#include <iostream>

namespace npulens {

bool benchOpening(const QString& profile, const QStringList& more) {
    if (!pageNames().contains(more.value(0)))
        return false;
    WindowDriver ui(WindowDriver::Models::Untested);
    ui.go(static_cast<Page>(pageNames().indexOf(more[0])), {});

    const StallMeter meter;
    QElapsedTimer clock;
    clock.start();
    ui.session.opened().open(profile);
    while (!ui.session.isIdle() && (!ui.session.data() || ui.session.jobs().isUpdatingViews()))
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    // Whatever is still to be laid out or painted.
    QApplication::sendPostedEvents();
    const double firstTable = secondsOn(clock);
    if (!ui.waitForLoad())
        return false;
    const double whole = secondsOn(clock);
    const double longestStall = meter.longestSeconds();

    double longestStop = 0;
    for (int tenth = 1; tenth < 10; ++tenth) {
        std::optional<Session> session(std::in_place, ui.session.settings());
        session->opened().open(profile);
        QThread::msleep(qRound(whole * 100) * static_cast<unsigned long>(tenth));
        clock.start();
        // This cancels it, and waits until its threads have ended.
        session.reset();
        longestStop = std::max(longestStop, secondsOn(clock));
    }
    std::cout << firstTable << ' ' << whole << ' ' << longestStall << ' ' << longestStop << '\n';
    return true;
}

} // namespace npulens
