#pragma once

#include "core/model/event_tables.h"

#include <vector>

namespace npulens {

struct HostEvent {
    Ns start = 0;
    Ns end = 0;
    StringId name = StringId::None;
    StackId stack = StackId::None;
    std::int32_t step = noId;
    ThreadNumber thread = 0;
    bool isInsideAten = false; ///< Called by an aten:: operator, and so not by the user.

    Ns duration() const { return end - start; }
};

struct StepWindow {
    Ns start = 0;
    Ns end = 0;
    std::int32_t step = noId;
};

/// A copy or a reduction within a communication operator, over SDMA.
struct Piece {
    std::uint32_t row = 0; ///< Of the operator, in the kernel table.
    Ns duration = 0;
    std::int64_t bytes = 0;
    bool isCopy = false;
    bool isOnChip = false;
};

struct FrequencySample {
    Ns time = 0;
    double megahertz = 0;
};

/// What a trace or a profiler database tells besides the kernels.
struct Activity {
    std::vector<HostEvent> operators; ///< By thread, then start.
    /// Calls of CUDA, or of AscendCL without their prefix, and "launch" events. Sorted by start.
    std::vector<HostEvent> runtimeCalls;
    std::vector<HostEvent> collections; ///< Python's garbage collections.
    std::vector<StepWindow> steps;      ///< On the host.
    std::vector<Piece> pieces;
    std::vector<FrequencySample> frequencies; ///< Sorted by time. Each sample holds until the next.
    std::vector<std::int64_t> threads;        ///< Their ids, ascending.
    /// Sorted by consumer, then time. A profile that is cut to a range shares the whole list.
    QList<QueueItem> queue;
    std::vector<LaunchRoute> routes;     ///< By row of the kernel table.
    std::vector<StreamTask> streamTasks; ///< Sorted by start, as the next two lists are.
    std::vector<Synchronisation> synchronisations;
    std::vector<MarkedRange> ranges;
};

} // namespace npulens
