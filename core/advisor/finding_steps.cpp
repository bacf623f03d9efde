#include "core/advisor/finding_steps.h"

#include "core/derive/steps/step_table.h"

namespace npulens {

std::set<std::int64_t> stepsOfOccurrences(const Profile& profile, const std::vector<RankPart>& parts) {
    std::set<std::int64_t> steps;
    for (const RankPart& part : parts) {
        const Rank* rank = profile.findRank(part.rank);
        if (rank == nullptr || !part.where)
            continue;
        const KernelTable& kernels = rank->kernels;
        std::int32_t previous = noId;
        for (const std::uint32_t row : part.where->kernels)
            if (std::exchange(previous, kernels.step[row]) != kernels.step[row])
                steps.insert(previous);
        if (rank->activity)
            for (const auto& [start, end] : part.where->hostEvents)
                steps.insert(stepAt(rank->activity->steps, start));
        // A step lasts until the next begins, so a stretch belongs to the last kernel before its middle.
        for (const auto& [start, end] : part.where->stretches)
            if (const auto next = std::ranges::upper_bound(kernels.start, start + (end - start) / 2);
                next != kernels.start.begin())
                steps.insert(kernels.step[next - kernels.start.begin() - 1]);
    }
    steps.erase(noId);
    return steps;
}

} // namespace npulens
