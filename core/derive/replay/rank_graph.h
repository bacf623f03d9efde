#pragma once

#include "core/derive/replay/graph.h"
#include "core/derive/replay/hidden_waits.h"

namespace npulens {

/// Builds one rank's graph. When it is replayed without changes, every node ends when it did in the capture.
RankGraph buildRankGraph(const Profile& profile, std::uint32_t rank, std::uint32_t lender,
                         const std::vector<std::int64_t>& steps, const std::vector<HiddenWait>& hiddenWaits);

} // namespace npulens
