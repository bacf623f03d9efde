// Works the real window on a profile. Prints a line for each action, with the longest time in seconds that the GUI
// thread was busy until the action's jobs had finished.
#include "tests/bench/window/window_bench.h"

#include "widgets/shell/page_list.h"

#include <QTabWidget>

#include <iostream>

namespace npulens {

bool benchStalls(const QString& profile, const QStringList& /*more*/) {
    WindowDriver ui(WindowDriver::Models::Untested);
    if (!ui.drop(profile))
        return false;
    StallMeter meter;
    bool hasSettled = true;
    const auto measure = [&](const QString& action, const std::function<void()>& act) {
        meter.restart();
        act();
        hasSettled = ui.settle() && hasSettled;
        std::cout << meter.longestSeconds() << ' ' << action.toStdString() << '\n';
    };
    const auto showTab = [&ui](const char* tabs, int index) { ui.find<QTabWidget>(tabs)->setCurrentIndex(index); };

    const std::shared_ptr<const Dataset> whole = ui.session.wholeData();
    const std::set<std::int64_t> steps = whole->profile().steps();
    // Both leave much to do. Naming the ranks makes it a change even where there is only one step.
    const Filter mostSteps{.ranks = whole->profile().rankIds(),
                           .steps = {steps.empty() ? steps.end() : std::next(steps.begin()), steps.end()}};
    const QList<Ns>& starts = whole->profile().ranks.front().kernels.start;
    const TimeFilter half{{starts.value(0), starts.value(starts.size() / 2) + 1}};
    // The overview is open already, so it comes last.
    for (qsizetype index = 1; index <= pageNames().size(); ++index) {
        const auto page = static_cast<Page>(index % pageNames().size());
        const QString& name = pageList()[index % pageList().size()].name;
        measure("switch to " + name, [&] { ui.showPage(page); });
        measure("filter on " + name, [&] { ui.go(page, mostSteps); });
        measure("time range on " + name, [&] { ui.session.setTimeFilter(half); });
        measure("show all on " + name, [&] { ui.go(page, {}); });
    }
    ui.showPage(Page::Operators);
    measure("host operators", [&] { showTab("operatorTabs", 1); });
    ui.showPage(Page::Compare);
    measure("comparison", [&] { ui.session.opened().openBaseline(profile); });
    measure("rules reload", [&] { ui.session.opened().useRules({}); });
    measure("gate", [&] { showTab("compareTabs", 1); });

    for (const auto& [action, file] : {std::pair("export-workbook", "a.xlsx"), {"export-report", "a.html"}}) {
        WindowDriver::answerWithPath(ui.path(file));
        measure(QString("export ") + file, [&ui, &meter, name = action] {
            // Opening the file dialog is the platform's work.
            QTimer::singleShot(0, [&meter] { meter.restart(); });
            ui.trigger(name);
        });
    }
    return hasSettled && ui.session.opened().canCompare() && QFile::exists(ui.path("a.xlsx")) &&
           QFile::exists(ui.path("a.html"));
}

} // namespace npulens
