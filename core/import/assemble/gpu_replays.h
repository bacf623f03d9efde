#pragma once

#include "core/model/host_slice.h"
#include "core/model/kernel_table.h"

namespace npulens {

/// A GPU's trace shows a graph replay only by the call that launched it. This numbers the graphs from 0 in the order of
/// their first replay. Replays with the same kernels count as the same graph.
void markReplayedKernels(KernelTable& kernels, const std::vector<HostSlice>& runtimeCalls, const StringPool& strings);

} // namespace npulens
