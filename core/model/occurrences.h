#pragma once

#include "core/model/intervals.h"

#include <vector>

namespace npulens {

/// Where on one rank's timeline something happens.
struct Occurrences {
    std::vector<std::uint32_t> kernels; ///< Rows.
    std::vector<TimeRange> hostEvents;  ///< Known by their exact start and end.
    std::vector<TimeRange> stretches;   ///< Such as a gap or a step.
    std::vector<std::uint32_t> calls;   ///< Rows of its communication calls, for a rank that has no kernels.

    bool isEmpty() const { return kernels.empty() && hostEvents.empty() && stretches.empty() && calls.empty(); }

    void add(const Occurrences& more) {
        kernels.insert(kernels.end(), more.kernels.begin(), more.kernels.end());
        hostEvents.insert(hostEvents.end(), more.hostEvents.begin(), more.hostEvents.end());
        stretches.insert(stretches.end(), more.stretches.begin(), more.stretches.end());
        calls.insert(calls.end(), more.calls.begin(), more.calls.end());
    }
};

} // namespace npulens
