#pragma once

#include "core/derive/replay/meetings.h"
#include "core/result/lead.h"

namespace npulens {

/// The last rank to arrive at a collective or a send and receive, and what it was doing while another rank waited.
struct LateRank {
    std::int64_t rank = 0;
    std::int64_t waitingRank = 0;
    Ns after = 0;
    Text doing;
    Lead lead; ///< To both ranks on the timeline.

    Text sentence() const;
};

/// Empty if the exchange waited for no recorded rank.
std::optional<LateRank> lateRankOf(const Dataset& data, ExchangeRef waiting);

/// The late rank of whichever of these kernels waited longest. The kernels are rows of `data`.
std::optional<LateRank> lateRankOf(const Dataset& data, KernelRefs kernels);
/// Likewise for calls.
std::optional<LateRank> lateRankOf(const Dataset& data, std::span<const CallRef> calls);

} // namespace npulens
