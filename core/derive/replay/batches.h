#pragma once

#include "core/derive/replay/meetings.h"

#include <functional>

namespace npulens {

/// In an interleaved pipeline, one batch of sends and receives serves both neighbouring stages. It ends only when the
/// later neighbour has arrived, so its end need not match the end of either neighbour's batch. If the `batches` of one
/// group show that pattern, each is given its other partners. The meetings must already be split into waiting and
/// transfer.
void linkBothNeighbours(Meetings& meetings, const std::vector<ExchangeRef>& batches,
                        const std::function<bool(ExchangeRef, ExchangeRef)>& areNeighbours,
                        const std::function<Ns(ExchangeRef)>& recordedTransit);

} // namespace npulens
