#pragma once

#include "core/model/kernel_table.h"

#include <vector>

namespace npulens {

struct HostEvent {
    Ns start = 0;
    Ns end = 0;
    StringId name = StringId::None;
    StackId stack = StackId::None;
    std::int32_t step = noId;
    std::uint16_t thread = 0;  ///< Counted from 0.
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
    std::vector<HostEvent> runtimeCalls; ///< AscendCL calls without their prefix, and "launch". By start.
    std::vector<HostEvent> collections;  ///< Of Python's garbage.
    std::vector<StepWindow> steps;       ///< On the host.
    std::vector<Piece> pieces;
    std::vector<FrequencySample> frequencies; ///< By time; each holds until the next.
};

} // namespace npulens
