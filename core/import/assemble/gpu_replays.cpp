#include "core/import/assemble/gpu_replays.h"

#include "core/model/graph_calls.h"

#include <map>

namespace npulens {

void markReplayedKernels(KernelTable& kernels, const std::vector<HostSlice>& runtimeCalls, const StringPool& strings) {
    std::map<Ns, std::vector<qsizetype>> replays;
    for (const HostSlice& call : runtimeCalls)
        if (launchesGraph(strings.view(call.name)))
            replays[call.start];
    for (qsizetype row = 0; row < kernels.size() && !replays.empty(); ++row)
        if (const auto replay = replays.find(kernels.launchTime.at(row)); replay != replays.end())
            replay->second.push_back(row);
    std::map<std::vector<StringId>, std::int64_t> graphs;
    for (const auto& [time, rows] : replays) {
        if (rows.empty())
            continue;
        // The branches of a graph start in any order.
        std::vector<StringId> names(rows.size());
        std::ranges::transform(rows, names.begin(), [&kernels](qsizetype row) { return kernels.name.at(row); });
        std::ranges::sort(names);
        const std::int64_t graph = graphs.try_emplace(std::move(names), std::ssize(graphs)).first->second;
        for (const qsizetype row : rows)
            kernels.graph[row] = graph;
    }
}

} // namespace npulens
