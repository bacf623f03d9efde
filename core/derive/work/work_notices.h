#pragma once

#include "core/derive/dataset.h"

namespace npulens {

/// What is wrong with the figures of work of these kernels: shapes that are malformed, and shares above the peak.
Diagnostics faultsInWork(const Dataset& data, KernelRefs kernels);
/// Which figures are missing or only bounds, and what to record or give for them.
Diagnostics gapsInWork(const Dataset& data, KernelRefs kernels);

} // namespace npulens
