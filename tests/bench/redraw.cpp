// Opens a cluster in the real window and paints its page. Then, for each combo box named, prints the median and the
// longest time in seconds from changing it until the window has been painted.
#include "tests/bench/window_bench.h"

#include "widgets/shell/page_list.h"

#include <QComboBox>

#include <iostream>

namespace npulens {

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
        for (int change = 0; change < 6; ++change)
            longest =
                std::max(longest, secondsToSettle(ui, [&] { ui.go(page, change % 2 == 0 ? oneStep : Filter()); }));
        std::cout << name.toStdString() << ' ' << longest << '\n';
    }
    return true;
}

} // namespace npulens
