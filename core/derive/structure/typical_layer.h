#pragma once

#include "core/derive/structure/structure.h"

namespace npulens {

/// The kernels that most runs of one kind of block have in one phase. Communication and side streams are left out.
struct TypicalLayer {
    std::size_t kind = 0; ///< An index into RankStructure::kinds.
    Phase phase = Phase::Unknown;
    std::vector<std::uint32_t> rows; ///< Those of one such run, in order.
    std::vector<std::uint32_t> runs; ///< All of that kind and phase, as indices into RankStructure::runs.
};

struct TypicalLayers {
    std::vector<TypicalLayer> layers; ///< By kind, then phase.
    /// For each row of the whole profile, the position of the matching kernel in TypicalLayer::rows. It is noId outside
    /// the layers, and for a kernel that the typical layer lacks.
    std::vector<std::int32_t> positions;
};

/// `rank` is an index into the ranks of the whole job.
const TypicalLayers& typicalLayersOf(const Profile& profile, std::uint32_t rank);

} // namespace npulens
