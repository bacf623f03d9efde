#pragma once

#include "core/derive/structure/rank_structure.h"

namespace npulens {

/// The chunk of each forward pass of a step in an interleaved pipeline; empty for any other job. The chunks of a rank
/// look alike, so the order is read where only some passes have the embedding or the head.
std::vector<std::int32_t> findChunkOrder(const std::vector<StructureDraft>& drafts);

/// Gives each pass its chunk and its micro-batch, and numbers the layers through all chunks.
void assignChunks(StructureDraft& draft, const std::vector<std::int32_t>& order);

} // namespace npulens
