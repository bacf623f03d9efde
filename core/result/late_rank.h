#pragma once

#include "core/derive/replay/meetings.h"
#include "core/result/lead.h"

namespace npulens {

/// The last member of a meeting, and what it did while another waited for it.
struct LateRank {
    std::int64_t rank = 0;
    Text doing;
    Lead lead; ///< To both ranks on the timeline.
};

/// Empty if the exchange waited for no recorded rank.
std::optional<LateRank> lateRankOf(const Dataset& data, ExchangeRef waiting);

/// Empty unless the kernel, a row of the whole profile, communicates.
std::optional<ExchangeRef> exchangeOfKernel(const Profile& profile, KernelRef kernel);

} // namespace npulens
