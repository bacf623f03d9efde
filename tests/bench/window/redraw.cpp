// Opens a cluster in the real window and paints its page. Then, for each combo box named, prints the median and the
// longest time in seconds from changing it until the window has been painted.
#include "tests/bench/window/window_bench.h"

#include "widgets/common/view_job.h"
#include "widgets/shell/page_list.h"

#include <QComboBox>

#include <QApplication>
#include <QElapsedTimer>
#include <iostream>

namespace npulens {

namespace {

bool isPageAtWork(const WindowDriver& ui) {
    return std::ranges::any_of(ui.window.findChildren<QObject*>(), [](const QObject* part) {
        const auto* job = dynamic_cast<const ViewJob*>(part);
        return job != nullptr && job->isRunning();
    });
}

/// Until the page has been painted. The checks run again meanwhile, and go on afterwards.
std::optional<double> secondsToRedraw(WindowDriver& ui, Page page, const Filter& filter) {
    QElapsedTimer clock;
    clock.start();
    ui.session.go(page, filter);
    bool hasWorked = isPageAtWork(ui);
    // The first quiet round lays out, and the second paints.
    for (int quietRounds = 0; quietRounds < 2;) {
        const bool works = isPageAtWork(ui);
        QApplication::processEvents(works ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
        hasWorked = hasWorked || works;
        quietRounds = works ? 0 : quietRounds + 1;
    }
    const double seconds = secondsOn(clock);
    return ui.settle() && hasWorked ? std::optional(seconds) : std::nullopt;
}

} // namespace

bool benchRedraw(const QString& profile, const QStringList& more) {
    WindowDriver ui(WindowDriver::Models::Untested);
    ui.session.go(Page::Cluster, {});
    if (!ui.drop(profile))
        return false;
    for (const QString& name : more) {
        const std::string choice = name.toStdString();
        std::vector<double> seconds;
        for (int change = 1; change <= 12; ++change) {
            // Every other change is back to everything, which is the most to draw.
            const int index = change % 2 == 0 ? 0 : 1 + change / 2 % (ui.find<QComboBox>(choice.c_str())->count() - 1);
            seconds.push_back(secondsToSettle(ui, [&] { ui.choose(choice.c_str(), index); }));
        }
        std::ranges::sort(seconds);
        std::cout << choice << ' ' << seconds[seconds.size() / 2] << ' ' << seconds.back() << '\n';
    }
    return true;
}

/// For each page named, prints the longest time in seconds from choosing other steps until it has been painted.
bool benchViews(const QString& profile, const QStringList& more) {
    WindowDriver ui(WindowDriver::Models::Untested);
    if (!ui.drop(profile) || ui.session.data()->profile().steps().empty())
        return false;
    const Filter oneStep{.steps = {*ui.session.data()->profile().steps().begin()}};
    for (const QString& name : more) {
        if (!pageNames().contains(name))
            return false;
        const auto page = static_cast<Page>(pageNames().indexOf(name));
        // The first time, it also derives what it needs.
        ui.go(page, {});
        double longest = 0;
        for (int change = 0; change < 4; ++change) {
            const std::optional<double> seconds = secondsToRedraw(ui, page, change % 2 == 0 ? oneStep : Filter());
            if (!seconds)
                return false;
            longest = std::max(longest, *seconds);
        }
        std::cout << name.toStdString() << ' ' << longest << '\n';
    }
    return true;
}

} // namespace npulens
