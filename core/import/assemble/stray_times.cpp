#include "core/import/assemble/stray_times.h"

#include <algorithm>
#include <numeric>

namespace npulens {
namespace {

/// The year 2001.
constexpr Ns firstEpochTime = 1'000'000'000'000'000'000;

void report(std::int64_t count, StringId first, bool losesKernels, const QString& file, ReadContext context) {
    context.diagnostics.push_back(
        {"stray-times",
         losesKernels ? Diagnostic::Level::Loss : Diagnostic::Level::Warning,
         file,
         Text::tr("Events left out because their timestamps are decades before the others: %1. The first is \"%2\".")
             .arg(count)
             .arg(context.strings.text(first)),
         {},
         0,
         -1,
         count});
}

template <typename Visit>
void forEachList(LaunchEvents& e, const Visit& visit) {
    [&visit](auto&... list) { (visit(list), ...); }(e.tasks, e.operators, e.functions, e.enqueues, e.dequeues,
                                                    e.profilerSteps, e.userMarkers, e.runtimeCalls, e.collections,
                                                    e.streamTasks, e.ranges, e.lanes.cannCalls, e.lanes.marks,
                                                    e.lanes.otherTasks, e.lanes.planeTasks, e.lanes.deviceMarks);
    for (RecordedTrack& track : e.lanes.tracks)
        visit(track.slices);
}

} // namespace

void dropStrayKernels(KernelTable& kernels, const QString& file, ReadContext context) {
    const qsizetype strays =
        std::lower_bound(kernels.start.cbegin(), kernels.start.cend(), firstEpochTime) - kernels.start.cbegin();
    if (strays == 0 || strays * 2 > kernels.size())
        return;
    report(strays, kernels.name.at(0), true, file, context);
    std::vector<qsizetype> rows(kernels.size() - strays);
    std::iota(rows.begin(), rows.end(), strays);
    kernels = kernels.only(rows);
}

void dropStrayEvents(LaunchEvents& events, bool tasksAreKernels, const QString& file, ReadContext context) {
    const auto isStray = [](const auto& event) { return event.start < firstEpochTime; };
    std::int64_t all = 0;
    std::int64_t strays = 0;
    forEachList(events, [&](const auto& list) {
        all += std::ssize(list);
        strays += std::ranges::count_if(list, isStray);
    });
    if (strays == 0 || strays * 2 > all)
        return;
    const bool losesKernels = tasksAreKernels && std::ranges::any_of(events.tasks, isStray);
    StringId first = StringId::None;
    forEachList(events, [&](auto& list) {
        if (const auto found = std::ranges::find_if(list, isStray); found != list.end() && first == StringId::None)
            first = found->name;
        std::erase_if(list, isStray);
    });
    report(strays, first, losesKernels, file, context);
}

} // namespace npulens
