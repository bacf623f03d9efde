// Regroups, sorts and filters the Operators page of the real window. Prints a line for each action, with the median
// seconds until the window has been painted.
#include "tests/widgets/window_driver.h"
#include "widgets/common/group_by_bar.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTreeView>

#include <iostream>

int main(int argc, char** argv) {
    using namespace npulens;
    const QApplication application(argc, argv);
    WindowDriver ui(WindowDriver::Models::Untested);
    ui.session.go(Page::Operators, {});
    if (argc != 2 || !ui.drop(QApplication::arguments()[1])) {
        std::cerr << "Usage: npulens-regroup PROFILE\n";
        return 2;
    }
    auto* tree = ui.find<QTreeView>("operatorTree");
    auto* bar = tree->parentWidget()->parentWidget()->findChild<GroupByBar*>();
    const auto group = [bar](GroupKey key) {
        bar->setKeys({key});
        Q_EMIT bar->changed();
    };
    const auto time = [](const QString& action, const std::function<void()>& act, const std::function<void()>& undo) {
        std::array<double, 5> seconds{};
        for (double& each : seconds) {
            QTest::qWait(20);
            QElapsedTimer timer;
            timer.start();
            act();
            // The first round lays out and replots, and the second paints what that changed.
            QApplication::processEvents();
            QApplication::processEvents();
            each = static_cast<double>(timer.nsecsElapsed()) / 1e9;
            undo();
        }
        std::ranges::sort(seconds);
        std::cout << seconds[2] << ' ' << action.toStdString() << '\n';
    };
    for (const GroupKey key : {GroupKey::Type, GroupKey::Core, GroupKey::Name, GroupKey::Shape}) {
        const QString by = " by " + keyName(key);
        time(
            "group" + by, [&] { group(key); }, [] {});
        for (const auto& [column, name] : {std::pair(1, "count"), {6, "median"}, {0, "label"}})
            time(
                QString("sort on ") + name + by,
                [tree, column = column] { tree->sortByColumn(column, Qt::AscendingOrder); },
                [tree] { tree->sortByColumn(2, Qt::DescendingOrder); });
        for (const Filter& filter : {Filter{.cores = {"AI_CORE"}}, Filter{.text = "mul"}})
            time((filter.text.isEmpty() ? "filter on core" : "search") + by,
                 [&] { ui.session.go(Page::Operators, filter); }, [&] { ui.session.go(Page::Operators, {}); });
    }
    return 0;
}
