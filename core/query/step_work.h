#pragma once

#include "core/query/filter.h"

namespace npulens {

/// The kernels of one rank in one step, or outside the steps.
struct StepWork {
    KernelRef example;
    std::int64_t step = noId;
    Ns total = 0;
    Ns communication = 0;
};

/// For the ranks and steps of `scope`, by rank and step. It takes a pass over the kernels only once per snapshot,
/// except in a profile that was cut to a range.
std::vector<StepWork> stepWorkIn(const Dataset& data, const Filter& scope);

} // namespace npulens
