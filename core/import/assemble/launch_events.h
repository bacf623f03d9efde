#pragma once

#include "core/import/assemble/step_names.h"
#include "core/model/activity.h"
#include "core/model/host_slice.h"
#include "core/model/timeline.h"

#include <cstring>
#include <vector>

namespace npulens {

struct HostOperator : HostSlice {
    StackId stack = StackId::None;
    std::int64_t sequence = noId;   ///< Autograd's number, shared by a forward operator and its backward node.
    std::int64_t forwardThread = 0; ///< Positive on a backward node. Autograd's own count, not a thread id.
    bool isAnnotation = false;      ///< The file says that it is a record_function range.

    StringId inputs = StringId::None; ///< In a GPU's trace: a JSON list of its dimensions, types and arguments.

    bool isBackwardNode() const { return sequence >= 0 && forwardThread > 0; }
};

/// One end of the task queue.
struct QueueSlice : HostSlice {
    std::int64_t correlation = noId;
};

/// From a backward node to its forward operator.
struct BackwardLink {
    HostPoint backward;
    HostPoint forward;
};

/// A kernel or a communication operator, as a trace or a task list has it.
struct DeviceTask {
    Ns start = 0;
    Ns duration = 0;
    StringId name = StringId::None;
    StringId core = StringId::None; ///< In the file's own spelling.
    std::int64_t device = noId;
    std::int64_t stream = noId;
    std::int64_t graph = noId;
    HostPoint operatorAt; ///< The start of the operator that launched it.
    HostPoint launchAt;   ///< The runtime call that launched it.
};

/// A stream's task as it was recorded, before it has been traced back to the host.
struct RecordedTask : StreamTask {
    HostPoint operatorAt;
    HostPoint launchAt;
};

/// What CUDA tells of the synchronisation that a runtime call made.
struct SyncTarget {
    HostPoint callAt;
    std::int32_t stream = noId;
    AwaitedRecord awaited;
};

struct RecordedRange : MarkedRange {
    std::int64_t threadId = 0;
};

struct TaskPiece {
    Piece piece;
    StringId operatorName = StringId::None;
    Ns operatorStart = 0;
};

inline bool isCopyOrReduction(std::string_view taskType) {
    return taskType == "Memcpy" || taskType.starts_with("Reduce");
}

/// A task of a communication operator, on one of its group's planes.
struct PlaneTask {
    Ns start = 0;
    Ns end = 0;
    StringId name = StringId::None;
    StringId operatorName = StringId::None; ///< Of any operator of that group.
    std::int64_t plane = 0;
};

/// The bytes in use on the whole device.
struct DeviceMemorySample {
    Ns time = 0;
    std::int64_t bytes = 0;
};

/// An allocation or, with negative bytes, a release on a GPU. Totals are negative where old traces have none.
struct AllocatorEvent {
    HostPoint at;
    std::int64_t device = noId;
    std::int64_t address = 0;
    std::int64_t bytes = 0;
    std::int64_t allocated = -1;
    std::int64_t reserved = -1;
};

/// The host begins or ends the recording of a graph.
struct GraphMark {
    Ns time = 0;
    bool begins = false;
};

/// For runtime calls such as cudaStreamBeginCapture and aclmdlRICaptureEnd.
inline std::optional<GraphMark> graphMarkOf(std::string_view call, Ns time) {
    const std::size_t at = call.find("Capture");
    if (at == std::string_view::npos)
        return std::nullopt;
    const auto adjoins = [&](std::string_view word) {
        return call.substr(0, at).ends_with(word) || call.substr(at + std::strlen("Capture")).starts_with(word);
    };
    return adjoins("Begin") || adjoins("End") ? std::optional(GraphMark{time, adjoins("Begin")}) : std::nullopt;
}

struct RecordedCounter {
    StringId family = StringId::None;
    StringId name = StringId::None;
    StringId unit = StringId::None;
    std::vector<std::pair<Ns, double>> samples;
};

struct RecordedTrack {
    StringId family = StringId::None;
    StringId name = StringId::None;
    bool isAsync = false;
    std::vector<Slice> slices;
};

/// Between moments of two tracks, which go by their index.
struct RecordedFlow {
    std::size_t from = 0;
    Ns start = 0;
    std::size_t to = 0;
    Ns end = 0;
    bool leadsToNext = false; ///< It leads to the next slice that begins, not to the slice around its end point.
};

/// The events that only the timeline shows. They are read only when a timeline is needed.
struct LaneEvents {
    std::vector<HostSlice> cannCalls; ///< Of all levels, named as in "Runtime@MemCopy".
    std::vector<HostSlice> marks;     ///< The framework's calls of MSTX.
    std::vector<DeviceTask> otherTasks;
    std::vector<PlaneTask> planeTasks;
    std::vector<DeviceMemorySample> deviceMemory;
    std::vector<DeviceTask> deviceMarks; ///< A GPU's mirrors of the host's ranges.
    std::vector<RecordedCounter> counters;
    std::vector<RecordedTrack> tracks;
    std::vector<RecordedFlow> flows;
};

/// What it takes to trace a rank's kernels back to Python, the same from a trace and from a database. It is far larger
/// than the kernel table and is dropped after the join.
struct LaunchEvents {
    std::vector<DeviceTask> tasks;
    std::vector<HostOperator> operators;
    std::vector<HostSlice> functions;
    std::vector<QueueSlice> enqueues;
    std::vector<QueueSlice> dequeues;
    std::vector<BackwardLink> backwardLinks;
    std::vector<StepWindow> iterations;   ///< Of a graph, on the device.
    std::vector<HostSlice> profilerSteps; ///< Named "ProfilerStep#<n>".
    std::vector<HostSlice> userMarkers;   ///< Those that match the step marker that was asked for.
    std::vector<HostSlice> runtimeCalls;
    std::vector<HostSlice> collections;
    std::vector<TaskPiece> pieces;
    std::vector<RecordedTask> streamTasks;
    std::vector<SyncTarget> syncTargets;
    std::vector<RecordedRange> ranges;
    std::vector<FrequencySample> frequencies; ///< By time.
    std::vector<AllocatorEvent> allocatorEvents;
    std::vector<GraphMark> graphMarks;
    /// Only if they were asked for: the calls that launch a kernel, under its name where the trace gives that.
    std::vector<HostSlice> namedLaunches;
    std::vector<Ns> unansweredLaunches; ///< When the host launched a kernel that is nowhere on the device.
    std::int64_t untimedTasks = 0;      ///< How many tasks had no time. They are not in `tasks`.
    LaneEvents lanes;
    bool isOfGpu = false;
    std::int64_t brokenLinks = 0; ///< Flows and ids that lead nowhere, or in a circle.
};

} // namespace npulens
