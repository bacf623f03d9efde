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
    std::vector<HostEvent> operators;    ///< By thread, then start.
    std::vector<HostEvent> runtimeCalls; ///< CUDA's, or AscendCL's without their prefix and "launch". By start.
    std::vector<HostEvent> collections;  ///< Of Python's garbage.
    std::vector<StepWindow> steps;       ///< On the host.
    std::vector<Piece> pieces;
    std::vector<FrequencySample> frequencies; ///< By time; each holds until the next.
    std::vector<std::int64_t> threads;        ///< Their ids, ascending.
    QList<QueueItem> queue;                   ///< By consumer, then time. A cut to a range shares it whole.
    std::vector<LaunchRoute> routes;          ///< By row of the kernel table.
    std::vector<StreamTask> streamTasks;      ///< By start, like the next two.
    std::vector<Synchronisation> synchronisations;
    std::vector<MarkedRange> ranges;
};

} // namespace npulens
