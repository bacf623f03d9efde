#include "core/model/kernel_table.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace npulens {
namespace {

std::int32_t narrowed(std::int64_t id) {
    return static_cast<std::int32_t>(id <= std::numeric_limits<std::int32_t>::max() ? id : noId);
}

template <typename T>
void reorder(QList<T>& column, const std::vector<qsizetype>& order) {
    QList<T> sorted;
    sorted.reserve(std::ssize(order));
    for (const qsizetype row : order)
        sorted.append(column.at(row));
    column = std::move(sorted);
}

template <typename Visit>
void forEachColumn(KernelTable& t, const Visit& visit) {
    const qsizetype rows = t.size();
    for (RecordedColumn& column : t.recorded)
        visit(column.codes(rows));
    const auto visitAll = [&](auto&... column) { (visit(column), ...); };
    visitAll(t.start, t.duration, t.name, t.type, t.core, t.inputDtypes, t.outputDtypes, t.inputShapes, t.outputShapes,
             t.inputFormats, t.outputFormats, t.role, t.step, t.device, t.stream, t.graph, t.connection, t.hostOperator,
             t.frameworkOperator, t.stack, t.stackOrigin, t.modules, t.blocks, t.mixBlocks, t.shapeState, t.callTime,
             t.launchTime);
    visitAll(t.cube, t.operatorCall, t.recordedRole, t.hasSoundCounters, t.range, t.hostPhase);
    for (QList<float>& ratios : t.pipeRatios)
        visit(ratios);
}

} // namespace

void KernelTable::append(const Kernel& kernel) {
    start.append(kernel.start);
    duration.append(kernel.duration);
    name.append(kernel.name);
    type.append(kernel.type);
    core.append(kernel.core);
    inputDtypes.append(kernel.inputDtypes);
    outputDtypes.append(kernel.outputDtypes);
    inputShapes.append(kernel.inputShapes);
    outputShapes.append(kernel.outputShapes);
    inputFormats.append(kernel.inputFormats);
    outputFormats.append(kernel.outputFormats);
    role.append(kernel.role);
    recordedRole.append(kernel.role);
    hasSoundCounters.append(kernel.hasSoundCounters);
    step.append(narrowed(kernel.step));
    device.append(narrowed(kernel.device));
    stream.append(narrowed(kernel.stream));
    graph.append(kernel.graph);
    connection.append(kernel.connection);
    hostOperator.append(StringId::None);
    frameworkOperator.append(StringId::None);
    stack.append(StackId::None);
    stackOrigin.append(StackOrigin{});
    modules.append(StackId::None);
    range.append(StringId::None);
    hostPhase.append(Phase::Unknown);
    blocks.append(narrowed(kernel.blocks));
    mixBlocks.append(narrowed(kernel.mixBlocks));
    shapeState.append(kernel.shapeState);
    cube.append(kernel.cube);
    operatorCall.append(OperatorCall{});
    callTime.append(-1);
    launchTime.append(-1);
}

KernelTable KernelTable::only(const std::vector<qsizetype>& rows) const {
    KernelTable part = *this;
    forEachColumn(part, [&rows](auto& column) { reorder(column, rows); });
    return part;
}

void KernelTable::finish() {
    for (QList<float>& ratios : pipeRatios)
        ratios.resize(size(), std::numeric_limits<float>::quiet_NaN());
    if (!std::is_sorted(start.cbegin(), start.cend())) {
        std::vector<qsizetype> order(size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [this](qsizetype row) { return start.at(row); });
        forEachColumn(*this, [&](auto& column) { reorder(column, order); });
    }
    forEachColumn(*this, [](auto& column) { column.squeeze(); });
}

std::vector<std::vector<qsizetype>> kernelsOfOperatorCalls(const KernelTable& kernels) {
    std::vector<std::vector<qsizetype>> calls;
    QHash<std::uint32_t, std::size_t> places;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        const std::uint32_t number = kernels.operatorCall[row].number;
        if (number == 0)
            continue;
        if (!places.contains(number)) {
            places.insert(number, calls.size());
            calls.emplace_back();
        }
        calls[places.value(number)].push_back(row);
    }
    return calls;
}

} // namespace npulens
