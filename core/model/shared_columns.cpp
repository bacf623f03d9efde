#include "core/model/shared_columns.h"

#include <algorithm>

namespace npulens {

template <typename T>
void SharedColumns::shareColumn(QList<T>& column) {
    static_assert(std::has_unique_object_representations_v<T>);
    column = std::get<EqualValues<QList<T>>>(m_lists).keepByBytes(column);
}

void SharedColumns::shareIfBlank(QList<CubeCounters>& counters) {
    if (std::ranges::all_of(std::as_const(counters), [](const CubeCounters& each) {
            return each.cycles == 0 && each.time == 0 && each.occupancy == 0 && each.flops == 0 && !each.usesHf32;
        }))
        counters = std::get<EqualValues<QList<CubeCounters>>>(m_lists).keep(
            counters, counters.size(), [](const auto& one, const auto& other) { return one.size() == other.size(); });
}

void SharedColumns::share(KernelTable& kernels) {
    // Starts, durations and counters are measured, so no two ranks have the same. The times of the host are equal
    // where they are unknown.
    const auto shareAll = [this](auto&... columns) { (shareColumn(columns), ...); };
    shareAll(kernels.name, kernels.type, kernels.core, kernels.inputDtypes, kernels.outputDtypes, kernels.inputShapes,
             kernels.outputShapes, kernels.inputFormats, kernels.outputFormats, kernels.role, kernels.recordedRole,
             kernels.hasSoundCounters, kernels.step, kernels.device, kernels.stream, kernels.graph, kernels.connection,
             kernels.blocks, kernels.mixBlocks, kernels.shapeState, kernels.hostOperator, kernels.frameworkOperator,
             kernels.operatorCall, kernels.stack, kernels.modules, kernels.range, kernels.hostPhase, kernels.callTime,
             kernels.launchTime);
    shareIfBlank(kernels.cube);
}

void SharedColumns::share(ParallelLayout& layout) {
    for (ListedGroup& group : layout.groups)
        shareColumn(group.members);
}

} // namespace npulens
