#include "core/analyses/needs.h"

#include "core/analyses/capture_advice.h"
#include "core/query/cluster_selection.h"

#include <algorithm>

namespace npulens {

Text whatToCapture(Need need) {
    switch (need) {
    case Need::DeviceWork:
    case Need::Kernels:
        return Text::tr("These ranks and steps have no kernels. Capture with ProfilerActivity.NPU, and copy "
                        "kernel_details.csv or the profiler database.");
    case Need::Memory:
        return Text::tr("For memory over time and its blocks, capture with profile_memory=True, and copy "
                        "memory_record.csv and operator_memory.csv or the profiler database.");
    case Need::HostEvents:
        return Text::tr("The host's events are not here. They need a capture with ProfilerActivity.CPU, and its trace "
                        "or profiler database.");
    case Need::Cluster:
        return Text::tr("There is one rank and no communication file. Open the folder that holds all the ranks, and "
                        "capture with profiler_level=Level1.");
    }
    return {};
}

Text unmetNeed(const std::vector<Need>& needs, const Profile& profile, const Filter& filter) {
    const auto noRank = [&](const auto& has) {
        return std::ranges::none_of(profile.ranks,
                                    [&](const Rank& rank) { return filter.hasRank(rank.id) && has(rank); });
    };
    for (const Need need : needs)
        if ((need == Need::Kernels && noRank([](const Rank& rank) { return rank.kernels.size() > 0; })) ||
            (need == Need::Memory && noRank([](const Rank& rank) { return rank.memory != nullptr; })) ||
            (need == Need::HostEvents && noRank([](const Rank& rank) { return !rank.eventFiles.isEmpty(); })) ||
            (need == Need::DeviceWork && noRank([](const Rank& rank) {
                 return rank.kernels.size() > 0 || rank.calls || rank.links || !rank.stepTimes.empty() || rank.range;
             })) ||
            (need == Need::Cluster && !isCluster(profile)))
            return whatToCaptureFor(profile, need);
    return {};
}

} // namespace npulens
