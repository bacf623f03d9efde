#pragma once

#include "core/advisor/checks/rank_view.h"

namespace npulens {

/// The outcomes, on one rank, of the three checks that propose fused operators. A kernel is claimed by the first check
/// that reports it, so that no other check counts its time again.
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
