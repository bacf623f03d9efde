#include "core/model/memory_snapshot.h"

#include <algorithm>
#include <numeric>

namespace npulens {

std::optional<Ns> PoolHistory::timeAt(Moment moment) const {
    if (times.empty() || moment > events)
        return std::nullopt;
    return moment == 0 ? 0 : times[moment - 1];
}

PoolHistory::Totals PoolHistory::totals() const {
    const auto sum = [this](const auto& parts, auto bytes) {
        std::vector<std::int64_t> levels(std::size_t{end()} + 1);
        for (const auto& part : parts) {
            levels[part.life.from] += part.*bytes;
            if (part.life.until != Lifetime::never)
                levels[part.life.until] -= part.*bytes;
        }
        std::partial_sum(levels.begin(), levels.end(), levels.begin());
        return levels;
    };
    return {sum(blocks, &PoolBlock::requested), sum(ranges, &PoolRange::size)};
}

bool ranOutOfMemory(const Rank& rank) {
    const MemorySnapshot* snapshot = memorySnapshotOf(rank);
    return snapshot != nullptr &&
           std::ranges::any_of(snapshot->pools, [](const PoolHistory& pool) { return !pool.failures.empty(); });
}

bool isMemorySnapshot(const Profile& profile) {
    return std::ranges::any_of(profile.ranks, [](const Rank& rank) { return memorySnapshotOf(rank) != nullptr; });
}

Diagnostic onlyMemoryNotice(const Profile& profile) {
    return {
        "no-kernels", Diagnostic::Level::Note, profile.path,
        Text::tr(
            "A memory snapshot has no kernels or steps, so only the Memory page and the memory command have results."),
        Text::tr("For times, capture with the profiler.")};
}

} // namespace npulens
