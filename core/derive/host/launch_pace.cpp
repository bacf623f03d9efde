#include "core/derive/host/launch_pace.h"

#include "core/base/statistics.h"
#include "core/derive/cluster/resolve.h"

namespace npulens {
namespace {

/// The times between launches. Kernels that share one call, as those of a graph do, count once.
std::vector<Ns> launchIntervals(const KernelTable& kernels, const Steps& steps) {
    std::vector<Ns> intervals;
    for (qsizetype row = 1; row < kernels.size(); ++row)
        if (const Ns before = kernels.callTime[row - 1];
            before >= 0 && kernels.callTime[row] > before && includes(steps, kernels.step[row]))
            intervals.push_back(kernels.callTime[row] - before);
    return intervals;
}

} // namespace

std::vector<SlowLauncher> findSlowLaunchers(const Profile& profile, const Steps& steps) {
    constexpr std::ptrdiff_t fewestLaunches = 30;
    constexpr Ns slowerBy = 3;
    std::map<std::int64_t, std::vector<std::pair<SlowLauncher, std::ptrdiff_t>>> ofStage;
    for (std::uint32_t rank = 0; rank < profile.ranks.size() && profile.ranks.size() > 1; ++rank) {
        std::vector<Ns> intervals = launchIntervals(profile.ranks[rank].kernels, steps);
        // The lower quartile leaves out the launches before which the host waited for its device.
        if (std::ssize(intervals) >= fewestLaunches)
            ofStage[clusterOf(profile).places[rank].stage].emplace_back(
                SlowLauncher{rank, interpolatedPercentile(intervals, 25)}, std::ssize(intervals));
    }
    std::vector<SlowLauncher> slow;
    for (const auto& [stage, ranks] : ofStage) {
        std::vector<Ns> paces(ranks.size());
        std::ranges::transform(ranks, paces.begin(), [](const auto& each) { return each.first.pace; });
        const Ns usual = lowerMedian(paces);
        for (const auto& [own, launches] : ranks)
            if (own.pace >= slowerBy * usual)
                slow.push_back({own.rank, own.pace, usual, (own.pace - usual) * launches});
    }
    return slow;
}

} // namespace npulens
