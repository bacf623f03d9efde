#pragma once

#include "core/model/profile.h"

namespace npulens {

/// When one device worked.
struct DeviceUse {
    TimeRange span; ///< From its first kernel to the end of its last.
    Coverage compute;
    Coverage busy;
    Coverage communication;
    /// As in the profiler's table, a step lasts from its first kernel until the next step's. Without steps there is
    /// one for the whole span.
    std::vector<StepWindow> steps;

    /// Without the profiler's columns.
    StepTime timeWithin(TimeRange range, std::int64_t step, std::int64_t device) const;
};

std::map<std::int32_t, DeviceUse> deviceUse(const KernelTable& kernels);

/// For captures without a step table.
std::vector<StepTime> deriveStepTimes(const KernelTable& kernels, const StringPool& strings);

} // namespace npulens
