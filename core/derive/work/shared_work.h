#pragma once

#include "core/derive/work/work.h"

// Work that is known for a whole operator, of which each kernel gets only its part.
namespace npulens {

/// On entry, each GPU kernel holds the work of its whole operator call. This divides that work among the call's
/// kernels.
void shareOperatorWork(const KernelTable& kernels, std::vector<KernelWork>& work);
/// With with_flops and MSTX, torch_npu puts a range named "<FLOPs>-<operator>" around an operator.
void takeMarkedFlops(const StringPool& strings, const Rank& rank, std::vector<KernelWork>& work);

} // namespace npulens
