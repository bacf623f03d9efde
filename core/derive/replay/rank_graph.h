#pragma once

#include "core/derive/replay/graph.h"
#include "core/derive/replay/hidden_waits.h"

namespace npulens {

/// Where nothing is changed, every node of it ends when it did in the capture.
RankGraph buildRankGraph(const Profile& profile, std::uint32_t rank, std::uint32_t lender,
                         const std::vector<std::int64_t>& steps, const std::vector<HiddenWait>& hiddenWaits);

} // namespace npulens
