#pragma once

#include "core/import/assemble/launch_events.h"

#include <QHash>

#include <vector>

namespace npulens {

/// The events of a stretch of a trace. Flows and lane names come after the events that they refer to, and may be in
/// another part or file, so nothing is linked yet.
struct TracePart {
    enum class FlowKind : std::uint8_t { OperatorToTask, LaunchToTask, ForwardToBackward };

    struct FlowEnd {
        std::uint64_t id;
        std::int64_t process;
        HostPoint at;
        FlowKind kind;
    };

    struct Task {
        DeviceTask task;
        std::int64_t process;
        std::int64_t thread;
        std::int64_t connection;
        bool isCommunication;
    };

    struct RuntimeCall {
        HostPoint at;
        bool launchesKernel;
    };

    struct ProcessSlice : HostSlice {
        std::int64_t process;
    };

    struct LanePiece {
        Piece piece;
        std::int64_t process;
        HostPoint at;
    };
    struct ProcessText {
        std::int64_t process;
        QString text;
        std::int64_t thread = 0;
    };

    LaunchEvents events; ///< All but the tasks, links and markers, which are made from the lists below.
    std::vector<Task> tasks;
    std::vector<FlowEnd> flowStarts;
    std::vector<FlowEnd> flowEnds;
    std::vector<std::pair<std::int64_t, RuntimeCall>> runtimeCalls; ///< With their connection ids.
    std::vector<std::int64_t> answered; ///< The connection ids of device tasks that are not in `tasks`.
    std::vector<LanePiece> pieces;
    std::vector<ProcessSlice> markers;
    /// MindSpore's operators have no category; they are known by the flows that leave their process.
    std::vector<ProcessSlice> unclassified;
    std::vector<ProcessText> processNames;
    std::vector<ProcessText> processLabels;
    // Only for lanes.
    std::vector<ProcessText> threadNames;
    std::vector<Task> otherTasks;
    std::vector<ProcessSlice> planeTasks;
    std::vector<ProcessSlice> marks;
    std::int64_t eventCount = 0;
    std::int64_t badEvents = 0;
};

/// Joins the parts, in file order, and follows their flows and connection ids.
LaunchEvents linkTraceParts(std::vector<TracePart> parts, StringPool& strings);

} // namespace npulens
