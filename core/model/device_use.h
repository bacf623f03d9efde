#pragma once

#include "core/model/profile.h"

namespace npulens {

/// When one device worked.
struct DeviceUse {
    TimeRange span; ///< From its first kernel to the end of its last.
    Coverage compute;
    Coverage busy;
    Coverage communication;
    /// As in the profiler's table, a step lasts from its first kernel to the first kernel of the next step. A capture
    /// without steps has one window for the whole span.
    std::vector<StepWindow> steps;

    /// Leaves StepTime::columns unfilled, since only the profiler's table has those.
    StepTime timeWithin(TimeRange range, std::int64_t step, std::int64_t device) const;
};

std::map<std::int32_t, DeviceUse> deviceUse(const KernelTable& kernels);

/// For captures without a step table.
std::vector<StepTime> deriveStepTimes(const KernelTable& kernels, const StringPool& strings);

} // namespace npulens
