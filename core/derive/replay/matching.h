#pragma once

#include "core/derive/replay/meetings.h"

#include <functional>

// Sends, receives and the kernels of NCCL have no name or number that holds on both sides. They are matched by the
// moment at which they end, on aligned clocks.

namespace npulens {

using ExchangeSets = std::vector<std::vector<ExchangeRef>>;

/// Sorts exchanges of one kind into sets. The exchanges of a set are on different ranks, overlap in time and end
/// together. Each exchange is in exactly one set.
ExchangeSets matchCollectivesByTime(const Meetings& meetings, std::vector<ExchangeRef> alike);

/// Pairs sends with receives in the same way, the closest ends first. A batch that serves two peers is joined with
/// both.
ExchangeSets pairByTime(const Meetings& meetings, std::vector<ExchangeRef> alike,
                        const std::function<bool(ExchangeRef, ExchangeRef)>& mayPair);

} // namespace npulens
