// Regroups, sorts and filters the Operators page of the real window. Prints a line for each action, with the median
// seconds until the window has been painted.
#include "tests/bench/window/window_bench.h"
#include "widgets/common/group_by_bar.h"

#include <QTreeView>

#include <iostream>

namespace npulens {

bool benchRegroup(const QString& profile, const QStringList& /*more*/) {
    WindowDriver ui(WindowDriver::Models::Untested);
    ui.session.go(Page::Operators, {});
    if (!ui.drop(profile))
        return false;
    auto* tree = ui.find<QTreeView>("operatorTree");
    auto* bar = tree->parentWidget()->parentWidget()->findChild<GroupByBar*>();
    const auto group = [bar](GroupKey key) {
        bar->setKeys({key});
        Q_EMIT bar->changed();
    };
    const auto time = [&ui](const QString& action, const std::function<void()>& act,
                            const std::function<void()>& undo) {
        std::array<double, 5> seconds{};
        for (double& each : seconds) {
            each = secondsToSettle(ui, act);
            undo();
            ui.settle();
        }
        std::ranges::sort(seconds);
        std::cout << seconds[2] << ' ' << action.toStdString() << '\n';
    };
    for (const GroupKey key : {GroupKey::Type, GroupKey::Core, GroupKey::Name, GroupKey::Shape}) {
        const QString by = " by " + keyName(key);
        time(
            "group" + by, [&] { group(key); }, [] {});
        for (const auto& [column, name] : {std::pair(1, "count"), {7, "median"}, {0, "label"}})
            time(
                QString("sort on ") + name + by,
                [tree, column = column] { tree->sortByColumn(column, Qt::AscendingOrder); },
                [tree] { tree->sortByColumn(2, Qt::DescendingOrder); });
        for (const Filter& filter :
             {Filter{.cores = {"AI_CORE"}}, Filter{.text = "mul"}, Filter{.text = "float32"},
              Filter{.text = "duration>5us mte2_ratio>0.1 phase!=optimizer"}, Filter{.text = "name~mul dtype=float32"}})
            time((filter.text.isEmpty() ? "filter on core" : "search for " + filter.text) + by,
                 [&] { ui.session.go(Page::Operators, filter); }, [&] { ui.session.go(Page::Operators, {}); });
    }
    return true;
}

} // namespace npulens
