#include "tests/bench/window/window_bench.h"

#include <QApplication>

#include <iostream>

namespace npulens {

double secondsOn(const QElapsedTimer& clock) {
    return static_cast<double>(clock.nsecsElapsed()) / 1e9;
}

double secondsToSettle(const WindowDriver& ui, const std::function<void()>& act) {
    QElapsedTimer clock;
    clock.start();
    act();
    ui.settle();
    return secondsOn(clock);
}

StallMeter::StallMeter() {
    QObject::connect(&m_pulse, &QTimer::timeout, [this] {
        m_longest = longestSeconds();
        m_sinceBeat.start();
    });
    m_pulse.start(2);
    restart();
}

void StallMeter::restart() {
    m_longest = 0;
    m_sinceBeat.start();
}

double StallMeter::longestSeconds() const {
    return std::max(m_longest, secondsOn(m_sinceBeat));
}

} // namespace npulens

int main(int argc, char** argv) {
    using namespace npulens;
    const QApplication application(argc, argv);
    const QMap<QString, decltype(&benchFrames)> modes{
        {"frames", benchFrames},   {"opening", benchOpening}, {"pictures", benchPictures}, {"redraw", benchRedraw},
        {"regroup", benchRegroup}, {"runs", benchRuns},       {"stalls", benchStalls},     {"views", benchViews}};
    const QStringList arguments = QApplication::arguments();
    if (arguments.size() < 3 || !modes.contains(arguments[1])) {
        std::cerr << "Usage: npulens-window-bench pictures|regroup|runs|stalls PROFILE\n"
                     "       npulens-window-bench frames PROFILE [RANKS [brief]]\n"
                     "       npulens-window-bench opening PROFILE PAGE\n"
                     "       npulens-window-bench views PROFILE PAGE...\n"
                     "       npulens-window-bench redraw CLUSTER_FOLDER [CHOICE...]\n";
        return 2;
    }
    if (modes[arguments[1]](arguments[2], arguments.mid(3)))
        return 0;
    std::cerr << "The benchmark could not run with these arguments.\n";
    return 1;
}
