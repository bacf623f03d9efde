#include "core/import/trace/mindspore_trace.h"

#include "core/model/core_kind.h"
#include "core/model/slice_nest.h"

#include <set>

namespace npulens {

void takeOldCommunication(std::vector<TracePart>& parts, StringPool& strings) {
    std::set<std::pair<std::int64_t, std::int64_t>> lanes;
    for (const TracePart& part : parts)
        for (const TracePart::ProcessText& name : part.threadNames)
            if (name.text.toStdString() == oldCommunicationLane)
                lanes.emplace(name.process, name.thread);
    if (lanes.empty())
        return;
    const StringId core = strings.intern(cores::communication);
    for (TracePart& part : parts) {
        const auto isOnLane = [&lanes](const TracePart::ProcessSlice& slice) {
            return lanes.contains({slice.process, slice.thread});
        };
        for (const TracePart::ProcessSlice& slice : part.unclassified)
            if (isOnLane(slice))
                part.tasks.push_back({{slice.start, slice.end - slice.start, slice.name, core},
                                      slice.process,
                                      slice.thread,
                                      noId,
                                      true});
        std::erase_if(part.unclassified, isOnLane);
    }
}

void followHandovers(const std::vector<HostHandover>& handovers, LaunchEvents& events) {
    if (handovers.empty())
        return;
    const SliceNest<HostOperator> operators(events.operators);
    QHash<const HostOperator*, HostPoint> sources;
    for (const HostHandover& handover : handovers)
        if (const HostOperator* receiver = operators.innermost(handover.to); receiver != nullptr && handover.from)
            sources.insert(receiver, handover.from);

    // Real chains have three threads. The bound ends one that runs in a circle.
    constexpr int mostMoves = 64;
    for (DeviceTask& task : events.tasks) {
        const HostOperator* op = operators.innermost(task.operatorAt);
        for (int move = 0; op != nullptr && move < mostMoves; ++move) {
            if (op->stack != StackId::None) {
                if (move > 0)
                    task.operatorAt = {op->thread, op->start};
                break;
            }
            const HostPoint source = sources.value(op);
            task.operatorAt = source ? source : task.operatorAt;
            op = source ? operators.innermost(source) : operators.parent(op);
        }
    }
}

} // namespace npulens
