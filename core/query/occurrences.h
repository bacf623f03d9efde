#pragma once

#include "core/model/intervals.h"

#include <vector>

namespace npulens {

/// Where on one rank's timeline something happens.
struct Occurrences {
    std::vector<std::uint32_t> kernels; ///< Rows.
    std::vector<TimeRange> hostEvents;  ///< Known by their exact start and end.
    std::vector<TimeRange> stretches;   ///< Such as a gap or a step.

    bool isEmpty() const { return kernels.empty() && hostEvents.empty() && stretches.empty(); }

    void add(const Occurrences& more) {
        kernels.insert(kernels.end(), more.kernels.begin(), more.kernels.end());
        hostEvents.insert(hostEvents.end(), more.hostEvents.begin(), more.hostEvents.end());
        stretches.insert(stretches.end(), more.stretches.begin(), more.stretches.end());
    }
};

} // namespace npulens
