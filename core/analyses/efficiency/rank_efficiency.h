#pragma once

#include "core/base/progress.h"
#include "core/derive/work/work.h"
#include "core/query/filter.h"

namespace npulens {

/// The way from the matrix work at peak to the measured step, in order.
enum class WaterfallPart : std::uint8_t {
    AtPeak,
    SlowMatmul, ///< This and the next three: the time above their work at peak.
    SlowAttention,
    SlowConvolution,
    SlowOther,
    Matmul, ///< This and the next two: the whole time of kernels whose time at peak is not known.
    Attention,
    Convolution,
    AiCpu, ///< While no matrix kernel runs, like the next.
    OtherKernels,
    Unrecorded, ///< The compute of a rank that has step times but no kernels.
    Communication,
    PipelineWait,
    Copies,
    OutsideSteps,
    Idle,
};
inline constexpr std::size_t waterfallPartCount = static_cast<std::size_t>(WaterfallPart::Idle) + 1;

struct Waterfall {
    std::array<Ns, waterfallPartCount> parts{};

    Ns& operator[](WaterfallPart part) { return parts[static_cast<std::size_t>(part)]; }
    Ns operator[](WaterfallPart part) const { return parts[static_cast<std::size_t>(part)]; }
};

/// One rank in its mean step.
struct RankEfficiency {
    std::uint32_t index = 0;
    std::set<std::int64_t> steps;   ///< Those in the mean; empty for a capture without steps.
    std::int64_t periods = 1;       ///< How many steps of how many devices the kernels come from.
    std::vector<KernelRef> kernels; ///< Those that compute or have FLOPs.
    std::optional<Ns> step;
    Waterfall waterfall; ///< Its parts sum to `step`.
    std::vector<TimeRange> pipelineWaits;

    std::optional<double> matmulFlops;
    std::optional<double> matmulShare;
    std::optional<double> attentionShare;
    std::optional<double> mfu;
    std::optional<double> mostMfu;
    std::optional<double> hardwareShare;   ///< All matrix work at peak, over the step.
    std::optional<double> unmodelledShare; ///< Of the compute kernels' time: matrix work without FLOPs.
    std::optional<double> executedRatio;   ///< The matmuls' FLOPs by their counters, over those by their shapes.
};

RankEfficiency efficiencyOf(const Dataset& data, std::uint32_t index, const Filter& scope);
/// Of each chosen rank. The profile keeps the latest result, since the opening answer asks for the same.
std::vector<RankEfficiency> efficiencyOfRanks(const Dataset& data, const Filter& scope, Progress& progress);
/// Over the ranks that have that figure.
std::optional<double> meanOfRanks(const std::vector<RankEfficiency>& ranks,
                                  std::optional<double> RankEfficiency::*figure);

} // namespace npulens
