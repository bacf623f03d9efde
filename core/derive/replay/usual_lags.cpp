#include "core/derive/replay/usual_lags.h"

#include "core/base/statistics.h"

namespace npulens {

UsualLags usualLagsOf(const std::vector<DeviceWork>& all) {
    // A few long delays must not pass for the usual latency.
    constexpr Ns longestLatency = 100'000;
    constexpr std::size_t fewestPaces = 8;
    std::vector<Ns> switches;
    std::vector<Ns> latencies;
    std::vector<Ns> paces;
    Ns busy = all.front().end;
    bool followsGap = false;
    for (std::size_t index = 1; index < all.size(); ++index) {
        const DeviceWork& work = all[index];
        const DeviceWork& previous = all[index - 1];
        const Ns gap = work.start - busy;
        if (gap >= 0 && gap <= longestSwitch)
            switches.push_back(gap);
        if (work.launch > busy)
            latencies.push_back(work.start - work.launch);
        if (followsGap && gap > std::max(longestSwitch, previous.end - previous.start) &&
            work.kind == NodeKind::Kernel && previous.kind == NodeKind::Kernel)
            paces.push_back(work.start - previous.start);
        followsGap = gap > longestSwitch;
        busy = std::max(busy, work.end);
    }
    return {switches.empty() ? 0 : lowerMedian(switches),
            latencies.empty() ? longestSwitch : std::min(longestLatency, lowerMedian(latencies)),
            paces.size() < fewestPaces ? 0 : lowerMedian(paces)};
}

} // namespace npulens
