#include "core/derive/replay/usual_lags.h"

#include "core/base/statistics.h"

namespace npulens {

UsualLags usualLagsOf(const std::vector<DeviceWork>& all) {
    // A few long delays must not pass for the usual latency.
    constexpr Ns longestLatency = 100'000;
    constexpr std::size_t fewestPaces = 8;
    std::vector<Ns> switches;
    std::vector<Ns> queuedSwitches;
    std::vector<Ns> crossings;
    std::vector<Ns> latencies;
    std::vector<Ns> paces;
    Ns busy = all.front().end;
    bool followsGap = false;
    for (std::size_t index = 1; index < all.size(); ++index) {
        const DeviceWork& work = all[index];
        const DeviceWork& previous = all[index - 1];
        const Ns gap = work.start - busy;
        if (gap >= 0 && gap <= longestSwitch)
            (work.lane == previous.lane ? switches : crossings).push_back(gap);
        // Collecting counters can cost a tenth of a millisecond between any two kernels.
        if (gap >= 0 && gap <= 2 * longestLatency && work.launch >= 0 && work.launch < previous.end &&
            work.lane == previous.lane && work.kind == NodeKind::Kernel && previous.kind == NodeKind::Kernel)
            queuedSwitches.push_back(gap);
        if (work.launch > busy && work.kind == NodeKind::Kernel)
            latencies.push_back(work.start - work.launch);
        if (followsGap && gap > std::max(longestSwitch, previous.end - previous.start) &&
            work.kind == NodeKind::Kernel && previous.kind == NodeKind::Kernel)
            paces.push_back(work.start - previous.start);
        followsGap = gap > longestSwitch;
        busy = std::max(busy, work.end);
    }
    if (queuedSwitches.size() >= fewestPaces)
        switches = std::move(queuedSwitches);
    return {switches.empty() ? 0 : lowerMedian(switches), crossings.empty() ? 0 : lowerMedian(crossings),
            latencies.empty() ? longestSwitch : std::min(longestLatency, lowerMedian(latencies)),
            paces.size() < fewestPaces ? 0 : lowerMedian(paces)};
}

} // namespace npulens
