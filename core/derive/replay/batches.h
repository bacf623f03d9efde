#pragma once

#include "core/derive/replay/meetings.h"

#include <functional>

namespace npulens {

/// In an interleaved pipeline one batch of sends and receives serves both neighbours. It ends when the later of them
/// has come, and so with neither. If the `batches` of one group show that, each gets its other partners.
/// The meetings must be split already.
void linkBothNeighbours(Meetings& meetings, const std::vector<ExchangeRef>& batches,
                        const std::function<bool(ExchangeRef, ExchangeRef)>& areNeighbours,
                        const std::function<Ns(ExchangeRef)>& recordedTransit);

} // namespace npulens
