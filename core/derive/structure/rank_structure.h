#pragma once

#include "core/derive/structure/main_line.h"
#include "core/derive/structure/structure.h"

namespace npulens {

/// What tells one kind of block from another.
struct BlockBuild {
    StringId moduleClass = StringId::None;
    StringId attention = StringId::None; ///< The type of its last attention kernel.
    bool hasExperts = false;
    std::int64_t matrices = 0; ///< 0 with experts, whose products may vary with the tokens.

    std::size_t forms = 0; ///< Without attention: a hash of those kernels, since such blocks often differ in size.

    auto operator<=>(const BlockBuild&) const = default;
};

struct PassTraits {
    bool opensRound = false; ///< The first pass of a step, or behind the optimizer.
    bool hasEmbedding = false;
    bool hasHead = false;
};

/// What one rank shows by itself. Layers that come from kernels still count from 0 in each chunk.
struct StructureDraft {
    RankStructure structure;
    std::vector<PassTraits> passes; ///< By pass.
    std::vector<BlockBuild> builds; ///< By run.
    bool isPipelined = false;
};

StructureDraft draftStructure(const Profile& profile, std::uint32_t rank, MainLineMaker& maker);

} // namespace npulens
