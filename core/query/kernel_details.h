#pragma once

#include "core/query/filter.h"
#include "core/query/grouping.h"

namespace npulens {

/// Equal bins that span the durations of some kernels.
struct DurationBins {
    Ns start = 0;
    Ns binWidth = 1;
    std::size_t bins = 0;

    std::size_t binOf(Ns duration) const { return (duration - start) / binWidth; }
};

DurationBins durationBins(const Dataset& data, KernelRefs kernels);
DurationBins durationBins(Ns shortest, Ns longest);

struct PipeRatio {
    QString pipe;
    double mean = 0;         ///< Weighted by duration, over the kernels that have the counter.
    bool impossible = false; ///< No kernel has valid counters. If some have, the mean covers only those.
};

/// Without the pipes that were never busy.
std::vector<PipeRatio> pipeRatios(const Dataset& data, KernelRefs kernels);

/// Why a filter selects nothing.
Text whyNoKernels(const Dataset& data, const Filter& filter);
/// Why a kernel has no stack, and what would give it one.
Text whyNoStack(const Dataset& data, KernelRef ref);
/// What the marks on a stack mean.
Text explainMarks(const Statistics& statistics);

} // namespace npulens
