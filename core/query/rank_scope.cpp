#include "core/query/rank_scope.h"
#include "core/model/memory_snapshot.h"

#include <algorithm>

namespace npulens {

std::optional<Coverage> hostScope(const Rank& rank, const Filter& filter) {
    if (!filter.time && filter.steps.empty())
        return std::nullopt;
    Coverage scope;
    if (filter.time)
        scope.add(filter.time->on(rank.id).start, filter.time->on(rank.id).end);
    else if (rank.activity)
        for (const StepWindow& window : rank.activity->steps)
            if (filter.hasStep(window.step))
                scope.add(window.start, window.end);
    return scope;
}

std::optional<std::int64_t> peakMemory(const Rank& rank, const Filter& scope) {
    if (const MemorySnapshot* snapshot = memorySnapshotOf(rank))
        return std::ranges::max_element(snapshot->pools, {}, &PoolHistory::knownPeak)->knownPeak();
    const ComponentMemory* total = rank.memory ? rank.memory->total() : nullptr;
    if (total == nullptr)
        return std::nullopt;
    if (!scope.time && scope.steps.empty())
        return total->allocated.peak()->value;
    std::optional<std::int64_t> peak;
    for (const std::int64_t step : scope.time ? std::set{noId} : scope.steps)
        if (const auto span = scope.time ? scope.time->on(rank.id) : rank.spanOfSteps({step}))
            if (const auto within = total->allocated.within(span->start, span->end))
                peak = std::max(peak.value_or(0), within->high);
    return peak;
}

} // namespace npulens
