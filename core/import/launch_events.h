#pragma once

#include "core/model/activity.h"
#include "core/model/kernel_table.h"

#include <vector>

namespace npulens {

/// A moment on a host thread, or none. Readers turn flows and connection ids into these.
struct HostPoint {
    std::int64_t thread = 0;
    Ns time = -1;

    explicit operator bool() const { return time >= 0; }
    bool operator==(const HostPoint&) const = default;
};

struct HostSlice {
    Ns start = 0;
    Ns end = 0;
    std::int64_t thread = 0;
    StringId name = StringId::None;
};

struct HostOperator : HostSlice {
    StackId stack = StackId::None;
    std::int64_t sequence = noId;   ///< Autograd's number, shared by a forward operator and its backward node.
    std::int64_t forwardThread = 0; ///< Positive on a backward node. Autograd's own count, not a thread id.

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

struct TaskPiece {
    Piece piece;
    StringId operatorName = StringId::None;
    Ns operatorStart = 0;
};

inline bool isCopyOrReduction(std::string_view taskType) {
    return taskType == "Memcpy" || taskType.starts_with("Reduce");
}

/// What it takes to trace a rank's kernels back to Python, the same from a trace and from a database. It is far larger
/// than the kernel table and is dropped after the join.
struct LaunchEvents {
    std::vector<DeviceTask> tasks;
    std::vector<HostOperator> operators;
    std::vector<HostSlice> functions;
    std::vector<QueueSlice> enqueues;
    std::vector<QueueSlice> dequeues;
    std::vector<BackwardLink> backwardLinks;
    std::vector<HostSlice> profilerSteps; ///< Named "ProfilerStep#<n>".
    std::vector<HostSlice> userMarkers;   ///< Those that match the step marker that was asked for.
    std::vector<HostSlice> runtimeCalls;
    std::vector<HostSlice> collections;
    std::vector<TaskPiece> pieces;
    std::vector<FrequencySample> frequencies;
};

inline constexpr std::string_view profilerStepPrefix = "ProfilerStep#";

/// Whether an event is called `marker` or `marker#<n>`, or is the Python function of that name.
inline bool matchesStepMarker(std::string_view name, std::string_view marker) {
    if (marker.empty() || name.size() < marker.size())
        return false;
    return name == marker || (name.starts_with(marker) && name[marker.size()] == '#') ||
           (name.ends_with(marker) && name.substr(0, name.size() - marker.size()).ends_with("): "));
}

} // namespace npulens
