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
    /// By row of the whole profile: the index in `rows` of the kernel that it stands for in the typical layer of its
    /// run. noId outside the layers, and for a kernel that the typical layer lacks.
    std::vector<std::int32_t> positions;
};

/// Of the rank with that index in the whole job.
const TypicalLayers& typicalLayersOf(const Profile& profile, std::uint32_t rank);

} // namespace npulens
