#pragma once

#include "core/derive/replay/meetings.h"

#include <functional>

// Sends, receives and the kernels of NCCL have no name or number that holds on both sides. They are matched by the
// moment at which they end, on aligned clocks.

namespace npulens {

using ExchangeSets = std::vector<std::vector<ExchangeRef>>;

/// Exchanges of one kind, as sets of different ranks that overlap and end together. Each is in one set.
ExchangeSets matchCollectivesByTime(const Meetings& meetings, std::vector<ExchangeRef> alike);

/// Likewise in pairs, the closest first. A batch that serves two peers joins them both.
ExchangeSets pairByTime(const Meetings& meetings, std::vector<ExchangeRef> alike,
                        const std::function<bool(ExchangeRef, ExchangeRef)>& mayPair);

} // namespace npulens
