// Opens a profile's timeline at 1920 x 1080 with every lane unfolded or, given ranks and "brief", only their kernels,
// and zooms and pans through it. Prints the
// number of frames, their median, 99th percentile and longest time, the worst 99th percentile of any zoom level, and
// the longest search, in seconds.
#include "core/base/format.h"
#include "tests/bench/window/window_bench.h"
#include "widgets/pages/timeline/timeline_view.h"

#include <QApplication>
#include <QLineEdit>
#include <QScrollBar>

#include <QComboBox>
#include <iostream>

namespace npulens {
namespace {

double secondsOf(const std::function<void()>& act) {
    QElapsedTimer timer;
    timer.start();
    act();
    QApplication::processEvents();
    return secondsOn(timer);
}

double percentile(std::vector<double> values, std::size_t percent) {
    std::ranges::sort(values);
    return values[(values.size() - 1) * percent / 100];
}

void unfoldAll(TimelineView* view) {
    for (std::size_t entry = 0; entry < view->entries().size(); ++entry) {
        if (view->entries()[entry].isFolded) {
            view->scrollBar()->setValue(0);
            view->scrollBar()->setValue(view->titleRect(view->entries()[entry]).top() - view->contentRect().top());
            QTest::mouseClick(view, Qt::LeftButton, {},
                              view->titleRect(view->entries()[entry]).topLeft() + QPoint(12, 4));
        }
    }
}

} // namespace

bool benchFrames(const QString& profile, const QStringList& more) {
    WindowDriver ui(WindowDriver::Models::Untested);
    ui.window.resize(1920, 1080);
    ui.session.go(Page::Timeline, {});
    if (!ui.drop(profile))
        return false;
    auto* view = ui.find<TimelineView>("timeline");
    if (!more.isEmpty()) {
        QLineEdit* ranks = ui.find<QComboBox>("timelineRanks")->lineEdit();
        ranks->selectAll();
        QTest::keyClicks(ranks, more.front() + '\r');
        if (!ui.settle() || view->ranks().size() != parseRanges(more.front()).value_or(std::set<std::int64_t>()).size())
            return false;
    }
    if (!more.contains("brief")) {
        if (!view->whatIsHidden().isEmpty())
            QTest::keyClick(view, Qt::Key_C);
        unfoldAll(view);
    }
    QApplication::processEvents();

    std::vector<double> frames;
    double worstLevel = 0;
    while (view->scale().view.length() > 1000) {
        std::vector<double> level(104);
        for (int frame = 0; frame < std::ssize(level); ++frame) {
            level[frame] = secondsOf([&] {
                view->scrollBar()->setValue(view->scrollBar()->maximum() * (frame % 26) / 25);
                QTest::keyClick(view, frame < 4 ? Qt::Key_W : frame < 54 ? Qt::Key_D : Qt::Key_A);
            });
        }
        worstLevel = std::max(worstLevel, percentile(level, 99));
        frames.insert(frames.end(), level.begin(), level.end());
    }
    view->fitAll();
    std::vector<double> searches;
    for (const char letter : std::string_view("aten::mul"))
        searches.push_back(secondsToSettle(ui, [&] { QTest::keyClick(ui.find<QLineEdit>("timelineSearch"), letter); }));
    std::cout << frames.size() << ' ' << percentile(frames, 50) << ' ' << percentile(frames, 99) << ' '
              << percentile(frames, 100) << ' ' << worstLevel << ' ' << percentile(searches, 100) << '\n';
    return true;
}

} // namespace npulens
