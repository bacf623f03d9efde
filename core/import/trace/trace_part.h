#pragma once

#include "core/import/assemble/event_words.h"
#include "core/import/assemble/launch_events.h"
#include "core/import/trace/track_events.h"

#include <QHash>

#include <set>
#include <vector>

namespace npulens {

/// The events of a stretch of a trace. Flows and lane names come after the events that they refer to, and may be in
/// another part or file, so nothing is linked yet.
struct TracePart {
    enum class FlowKind : std::uint8_t {
        OperatorToTask,
        LaunchToTask,
        ForwardToBackward,
        RangeToStream,
        Handover,
        Count
    };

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

    /// A stream's task or, if it `blocksHost`, CUDA's record of a synchronisation.
    struct Control {
        StreamTask task;
        std::int64_t process;
        std::int64_t thread;
        std::int64_t connection;
        std::int64_t awaitedConnection = noId;
        bool blocksHost = false;
    };

    /// An event that begins or ends a slice, whose other end may lie in another part.
    struct Edge {
        std::int64_t process;
        std::int64_t thread;
        Ns time;
        bool begins;
        bool isDeviceWork;
        StringId name;
        std::string fields; ///< Its JSON without the braces.
    };

    struct RuntimeCall {
        HostPoint at;
        bool launchesKernel;
    };

    struct ProcessSlice : HostSlice {
        std::int64_t process;
    };

    struct Mark : ProcessSlice {
        StringId domain;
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
    std::vector<Control> controls;
    std::vector<Edge> edges;
    std::vector<Mark> marks;
    std::vector<ProcessSlice> streamRanges; ///< On a stream, and no task: MSTX ranges, as a rule.
    std::vector<DieFrequency> frequencies;
    /// The processes and threads that ran the framework.
    std::set<std::pair<std::int64_t, std::int64_t>> hostThreads;
    UnreadData unread;
    std::vector<ProcessText> processNames;
    std::vector<ProcessText> processLabels;
    // Only for lanes.
    std::vector<ProcessText> threadNames;
    std::vector<Task> otherTasks;
    std::vector<ProcessSlice> planeTasks;
    TrackEvents tracks;
    std::int64_t eventCount = 0;
    std::int64_t badEvents = 0;
    // Only for another program's trace.
    Ns earliestTime = 0; ///< At most 0.
    bool namesTaskTypes = false;
};

/// Joins the parts, in file order, and follows their flows and connection ids. Adds what nothing uses to `unread`.
LaunchEvents linkTraceParts(std::vector<TracePart> parts, StringPool& strings, UnreadData& unread);

} // namespace npulens
