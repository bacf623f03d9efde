// Opens a cluster in the real window and paints its page. Then, for each combo box named, prints the median and the
// longest time in seconds from changing it until the window has been painted.
#include "tests/bench/window_bench.h"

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

} // namespace npulens
