#pragma once

#include "core/derive/replay/meetings.h"
#include "core/result/lead.h"

namespace npulens {

/// The last member of a meeting, and what it did while another waited for it.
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

/// For the one of these kernels that waited longest. They are rows of `data`.
std::optional<LateRank> lateRankOf(const Dataset& data, KernelRefs kernels);
/// Likewise for calls.
std::optional<LateRank> lateRankOf(const Dataset& data, std::span<const CallRef> calls);

} // namespace npulens
