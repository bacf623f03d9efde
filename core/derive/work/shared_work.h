#pragma once

#include "core/derive/work/work.h"

// Work that is known for a whole operator, of which each kernel gets only its part.
namespace npulens {

/// Each kernel of a GPU comes with the work of its operator's call, and leaves with its own.
void shareOperatorWork(const KernelTable& kernels, std::vector<KernelWork>& work);
/// With with_flops and MSTX, torch_npu puts a range named "<FLOPs>-<operator>" around an operator.
void takeMarkedFlops(const StringPool& strings, const Rank& rank, std::vector<KernelWork>& work);

} // namespace npulens
