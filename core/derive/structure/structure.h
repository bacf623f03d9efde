#pragma once

#include "core/model/profile.h"

namespace npulens {

enum class ModelPart : std::uint8_t { Unknown, Embedding, Layer, Head, Optimizer };

/// Where in the model a kernel or a communication operator belongs.
struct KernelPlace {
    Phase phase = Phase::Unknown;
    ModelPart part = ModelPart::Unknown;
    std::int16_t layer = noId; ///< On this rank, from 0 in forward order.
    std::int32_t pass = noId;  ///< An index into RankStructure::passes.
    StringId module = StringId::None;
};

/// One run through the rank's layers: a micro-batch going forward or backward, or a serving pass. Recomputation is part
/// of its backward pass.
struct ModelPass {
    Phase phase = Phase::Unknown;
    std::int32_t step = noId;
    std::uint32_t firstRow = 0;
    std::uint32_t lastRow = 0;
};

struct RankStructure {
    std::vector<KernelPlace> places; ///< By row of the whole profile.
    std::vector<ModelPass> passes;   ///< In start order.
    std::int64_t layers = 0;
};

/// Of the rank with that index in the whole job.
const RankStructure& structureOf(const Profile& profile, std::uint32_t rank);

} // namespace npulens
