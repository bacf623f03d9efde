#include "core/import/assemble/task_match.h"

#include "core/base/sorted.h"
#include "core/base/statistics.h"

#include <algorithm>
#include <tuple>

namespace npulens {
namespace {

/// Old tables hold times that went through a double, and communication operators start 1 ns apart in the two files.
constexpr Ns startTolerance = 1000;
/// Tables round durations to two decimals of a microsecond.
constexpr Ns durationTolerance = 10;

bool agree(std::int64_t one, std::int64_t other) {
    return one == noId || other == noId || one == other;
}

TaskMatch matchAtOffset(const KernelTable& kernels, const std::vector<const DeviceTask*>& byStart, Ns offset) {
    TaskMatch match{std::vector<const DeviceTask*>(kernels.size()), 0, offset};
    std::vector<bool> taken(byStart.size());
    // Exact matches go first, so that a kernel whose task is missing cannot take its neighbour's.
    for (const Ns tolerance : {Ns{0}, startTolerance}) {
        std::size_t first = 0;
        for (qsizetype row = 0; row < kernels.size(); ++row) {
            if (match.taskOfKernel[row] != nullptr)
                continue;
            const Ns start = kernels.start[row] + offset;
            while (first < byStart.size() && (taken[first] || byStart[first]->start < start - tolerance))
                ++first;
            std::optional<std::size_t> best;
            std::tuple<bool, Ns, Ns> bestDistance;
            for (std::size_t at = first; at < byStart.size() && byStart[at]->start <= start + tolerance; ++at) {
                const DeviceTask& task = *byStart[at];
                const bool renamed = task.name != kernels.name[row];
                const Ns durationGap = std::abs(task.duration - kernels.duration[row]);
                // Task lists name the binary, not the operator; then the duration must vouch for the pair.
                if (taken[at] || (renamed && durationGap > durationTolerance) ||
                    !agree(task.stream, kernels.stream[row]) || !agree(task.device, kernels.device[row]))
                    continue;
                const std::tuple distance(renamed, std::abs(task.start - start), durationGap);
                if (!best || distance < bestDistance) {
                    best = at;
                    bestDistance = distance;
                }
            }
            if (best) {
                taken[*best] = true;
                match.taskOfKernel[row] = byStart[*best];
                ++match.matched;
            }
        }
    }
    return match;
}

/// Pairs the nth kernel of each name with the nth task of that name. Another capture of the same model pairs up too,
/// but its durations and gaps differ, so no one offset then fits most of the rows.
std::optional<Ns> guessOffset(const KernelTable& kernels, const std::vector<const DeviceTask*>& byStart) {
    QHash<StringId, std::vector<const DeviceTask*>> remaining;
    for (auto task = byStart.rbegin(); task != byStart.rend(); ++task)
        remaining[(*task)->name].push_back(*task);
    std::vector<Ns> offsets;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        auto& tasks = remaining[kernels.name[row]];
        if (tasks.empty())
            continue;
        if (std::abs(tasks.back()->duration - kernels.duration[row]) <= durationTolerance)
            offsets.push_back(tasks.back()->start - kernels.start[row]);
        tasks.pop_back();
    }
    if (offsets.empty())
        return std::nullopt;
    return upperMedian(offsets);
}

} // namespace

TaskMatch matchTasks(const KernelTable& kernels, const std::vector<DeviceTask>& tasks) {
    std::vector<const DeviceTask*> byStart;
    byStart.reserve(tasks.size());
    for (const DeviceTask& task : tasks)
        byStart.push_back(&task);
    sortNearlySorted(byStart, &DeviceTask::start);

    TaskMatch match = matchAtOffset(kernels, byStart, 0);
    const qsizetype possible = std::min<qsizetype>(kernels.size(), std::ssize(tasks));
    if (match.matched * 2 > possible)
        return match;
    // A trace rewritten for Perfetto counts from zero while the table keeps epoch times.
    if (const auto offset = guessOffset(kernels, byStart))
        if (TaskMatch shifted = matchAtOffset(kernels, byStart, *offset); shifted.matched * 2 > possible)
            return shifted;
    return match;
}

} // namespace npulens
