#pragma once

#include "core/advisor/checks/rank_view.h"

namespace npulens {

/// What the checks say that name a fused operator for a rank's kernels. A kernel goes to the first of them that
/// reports it, and no other check offers to remove it again.
struct Fusions {
    RankOutcome loss;
    RankOutcome blocks;
    RankOutcome chains;
    std::vector<bool> claimed; ///< By row.
};

RankOutcome findUnfusedLoss(const RankView& rank, const Limits& limits);
// These leave alone what is claimed so far.
RankOutcome findUnfusedBlocks(const RankView& rank, const Limits& limits, const std::vector<bool>& claimed);
RankOutcome findKernelChains(const RankView& rank, const Limits& limits, const std::vector<bool>& claimed);

} // namespace npulens
