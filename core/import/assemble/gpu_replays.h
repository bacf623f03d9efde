#pragma once

#include "core/model/host_slice.h"
#include "core/model/kernel_table.h"

namespace npulens {

/// A GPU's trace shows a replay only by the call that launched it. This numbers the graphs from 0 by their first
/// replay, and takes those with the same kernels for one.
void markReplayedKernels(KernelTable& kernels, const std::vector<HostSlice>& runtimeCalls, const StringPool& strings);

} // namespace npulens
