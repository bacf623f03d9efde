#pragma once

#include "core/derive/dataset.h"
#include "core/derive/work/peak.h"
#include "core/derive/work/tensors.h"

#include <cmath>

namespace npulens {

/// Where a kernel's FLOPs come from, or why it has none.
enum class WorkBasis : std::uint8_t {
    None,      ///< It does no matrix work.
    Shapes,    ///< From its own shapes or, on a GPU, those of its operator.
    Range,     ///< Shapes give only the least.
    Counters,  ///< As executed, and so with padding.
    Marks,     ///< The framework's own count.
    NoShapes,  ///< It is matrix work without recorded shapes.
    NoFormula, ///< It is matrix work whose FLOPs do not follow from its shapes.
    Malformed, ///< Any kernel whose shapes cannot be read, or cannot be its own.
};

/// FLOPs from counters are an upper bound, accurate to a few per cent. If they fall below this share of a formula's
/// FLOPs, the formula is wrong for that kernel.
inline constexpr double counterSlack = 0.9;

/// What is not known is NaN.
struct KernelWork {
    double flops = unknownWork;      ///< Of the cube or tensor cores. Other kernels are judged by their bytes.
    double bytes = unknownWork;      ///< Read and written.
    double timeAtPeak = unknownWork; ///< Nanoseconds, at the peak of its precision. Communication has none.
    float mostFactor = 1;            ///< If `flops` is only the lower end of a range, the upper end divided by `flops`.
    float modelShare = 1;            ///< The part of `flops` that the model needs, unless it is recomputed.
    float executedFlops = 0;         ///< By the counters; 0 without them.
    WorkBasis basis = WorkBasis::None;
    Precision precision = Precision::Unknown;
    bool isMatrixWork = false; ///< Whether or not it has a figure.
    bool isCompute = false;

    bool hasFlops() const { return !std::isnan(flops); }
    bool hasTimeAtPeak() const { return !std::isnan(timeAtPeak); }
};

struct RankWork {
    Peak peak;
    std::span<const KernelWork> kernels; ///< By row of the whole profile.
};

/// `rank` is an index into the ranks of the whole job.
const RankWork& workOf(const Profile& profile, std::uint32_t rank);
const KernelWork& workOf(const Dataset& data, KernelRef ref);
/// Like workOf(), but a kernel that the edge of a time range cuts gets only its share of the FLOPs, the bytes and the
/// time at peak.
KernelWork workWithin(const Dataset& data, KernelRef ref);

/// Adds up the work of some kernels. A figure is empty if no kernel has it. FLOP/s are taken over the time of all
/// compute kernels except matrix kernels without FLOPs, so vector kernels lower a layer's rate. Communication counts in
/// no rate. A rate is empty if it would leave out most of the time that it should cover.
class WorkSum {
public:
    void add(const KernelWork& work, Ns duration);

    std::optional<double> flops() const { return m_flops.total(); }
    std::optional<double> bytes() const { return m_bytes.total(); }
    /// FLOP/s
    std::optional<double> flopRate() const { return m_computedFlops.perNanosecond(m_matrixTime, m_vectorTime, 1e9); }
    /// Bytes a second, over the kernels whose bytes are known.
    std::optional<double> byteRate() const { return m_bytes.perNanosecond(m_matrixTime + m_vectorTime, 0, 1e9); }
    /// It may be above 1, which means that a formula or the peak is wrong.
    std::optional<double> peakShare() const { return m_timeAtPeak.perNanosecond(m_matrixTime, m_vectorTime, 1); }
    std::optional<double> timeAtPeak() const { return m_timeAtPeak.total(); }

private:
    struct Figure {
        double sum = 0;
        Ns time = 0;
        bool isKnown = false;

        void add(double value, Ns duration);
        std::optional<double> total() const { return isKnown ? std::optional(sum) : std::nullopt; }
        std::optional<double> perNanosecond(Ns dueTime, Ns otherTime, double factor) const;
    };

    Figure m_flops;
    Figure m_computedFlops;
    Figure m_bytes;
    Figure m_timeAtPeak;
    Ns m_matrixTime = 0;
    Ns m_vectorTime = 0;
};

WorkSum sumWork(const Dataset& data, KernelRefs kernels);

} // namespace npulens
