#pragma once

#include "core/derive/dataset.h"
#include "core/result/table.h"

namespace npulens {

/// A lazy row per kernel. `data` must outlive it.
Table kernelListing(const Dataset& data, std::vector<KernelRef> kernels);

} // namespace npulens
