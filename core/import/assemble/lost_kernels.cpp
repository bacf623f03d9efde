#include "core/import/assemble/lost_kernels.h"

#include "core/model/core_kind.h"
#include "core/model/intervals.h"

#include <algorithm>

namespace npulens {
namespace {

/// What is launched while a graph is recorded runs only when the graph is replayed.
Coverage graphRecordings(std::vector<GraphMark> marks) {
    std::ranges::sort(marks, {}, &GraphMark::time);
    Coverage recording;
    Ns since = 0;
    int depth = !marks.empty() && !marks.front().begins ? 1 : 0;
    for (const GraphMark& mark : marks) {
        if (mark.begins && depth++ == 0)
            since = mark.time;
        else if (!mark.begins && depth > 0 && --depth == 0)
            recording.add(since, mark.time);
    }
    if (depth > 0)
        recording.add(since, Ns{1} << 62);
    return recording;
}

/// Launched kernels that the trace draws and the table does not list.
std::int64_t kernelsOnlyInTrace(const LaunchEvents& events, const TaskMatch& match, const StringPool& strings) {
    if (match.matched == 0 || match.matched == std::ssize(events.tasks))
        return 0;
    std::vector<bool> isListed(events.tasks.size());
    std::vector<Ns> listedLaunches;
    for (const DeviceTask* task : match.taskOfKernel) {
        if (task != nullptr) {
            isListed[task - events.tasks.data()] = true;
            listedLaunches.push_back(task->launchAt.time);
        }
    }
    std::ranges::sort(listedLaunches);
    return std::ranges::count_if(events.tasks, [&](const DeviceTask& task) {
        const std::string_view core = strings.view(task.core);
        return !isListed[&task - events.tasks.data()] && task.launchAt && task.duration > 0 &&
               (core.starts_with("AI_") || core.starts_with("MIX_") || core.starts_with("KERNEL_")) &&
               !std::ranges::binary_search(listedLaunches, task.launchAt.time);
    });
}

} // namespace

void dropUntimedKernels(KernelTable& kernels, std::int64_t known, const QString& file, Diagnostics& diagnostics) {
    std::int64_t count = known;
    if (kernels.duration.contains(0)) {
        const KernelTable& all = kernels;
        const auto kindOf = [&all](qsizetype row) { return all.typeOrName(row); };
        // Old traces count whole microseconds, in which a kernel that is always very short may well take 0.
        constexpr Ns tooLongToRoundAway = 3000;
        QSet<StringId> longKinds;
        for (qsizetype row = 0; row < all.size(); ++row)
            if (all.duration[row] >= tooLongToRoundAway)
                longKinds.insert(kindOf(row));
        const bool isFine = std::ranges::any_of(all.duration, [](Ns duration) { return duration % 1000 != 0; });
        std::vector<qsizetype> timed;
        for (qsizetype row = 0; row < all.size(); ++row)
            if (all.duration[row] > 0 || all.role[row] != KernelRole::Compute ||
                !(isFine || longKinds.isEmpty() || longKinds.contains(kindOf(row))))
                timed.push_back(row);
        count += all.size() - std::ssize(timed);
        kernels = all.only(timed);
    }
    if (count > 0)
        diagnostics.push_back(
            {"untimed-kernels", Diagnostic::Level::Loss, file,
             Text::tr("Kernels left out because the profiler recorded no time for them: %1.").arg(count),
             Text::tr("Capture again with fewer steps, so that the profiler's buffers do not overflow."), 0, -1,
             count});
}

void reportLaunchesWithoutKernels(const LaunchEvents& events, const TaskMatch& match, const StringPool& strings,
                                  const QString& file, Diagnostics& diagnostics) {
    const Coverage recording = graphRecordings(events.graphMarks);
    const std::int64_t unanswered = std::ranges::count_if(
        events.unansweredLaunches, [&recording](Ns time) { return recording.within(time, time + 1) == 0; });
    // The table may hold what the trace lacks.
    const std::int64_t count = std::max<std::int64_t>(0, unanswered - std::ranges::count(match.taskOfKernel, nullptr)) +
                               kernelsOnlyInTrace(events, match, strings);
    if (count > 0)
        diagnostics.push_back(
            {"lost-kernels", Diagnostic::Level::Loss, file,
             Text::tr("Launches whose kernel is missing from the capture: %1.").arg(count),
             Text::tr("Capture again with fewer steps, so that the profiler's buffers do not overflow."), 0, -1,
             count});
}

} // namespace npulens
