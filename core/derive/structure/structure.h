#pragma once

#include "core/model/profile.h"

namespace npulens {

enum class ModelPart : std::uint8_t { Unknown, Embedding, Layer, Head, Optimizer };

/// What a kernel serves, in terms that hold for any framework and device. Layer is a layer without attention.
enum class ModelRole : std::uint8_t { Unknown, Embedding, Layer, Attention, Mlp, Head, Loss, Sampling, Optimizer };

/// Its path as a module, such as "layer/attention". Empty for Unknown.
std::string_view pathOfRole(ModelRole role);

/// Where in the model a kernel or a communication operator belongs.
struct KernelPlace {
    Phase phase = Phase::Unknown;
    ModelPart part = ModelPart::Unknown;
    std::int16_t layer = noId; ///< On this rank, from 0 in forward order.
    std::int32_t pass = noId;  ///< An index into RankStructure::passes.
    /// The path of its modules' classes if the host recorded them, and otherwise the path of its role.
    StringId module = StringId::None;
    ModelRole role = ModelRole::Unknown;
    bool isInLine = false; ///< It is on the main line, not on a side stream.

    bool operator==(const KernelPlace&) const = default;
};

/// One run through the rank's layers: a micro-batch going forward or backward, or a serving pass. Recomputation is part
/// of its backward pass. In an interleaved pipeline it runs through one chunk of the layers.
struct ModelPass {
    Phase phase = Phase::Unknown;
    std::int32_t step = noId;
    std::uint32_t firstRow = 0;
    std::uint32_t lastRow = 0;
    std::int32_t chunk = 0;
    std::int32_t microbatch = 0;          ///< From 0 in each step, or after each run of the optimizer.
    bool serves = false;                  ///< It is a serving engine's, even if its phase is only known as Forward.
    std::optional<std::int64_t> tokens{}; ///< Like `requests`, read from a serving pass's shapes.
    std::optional<std::int64_t> requests{};

    bool operator==(const ModelPass&) const = default;
};

/// One layer at work in one pass.
struct LayerRun {
    std::int16_t layer = 0;
    Phase phase = Phase::Unknown;
    std::int32_t pass = noId;
    std::uint32_t firstRow = 0;
    std::uint32_t lastRow = 0;

    bool operator==(const LayerRun&) const = default;
};

/// Layers that are built alike.
struct BlockKind {
    bool hasAttention = false;
    bool hasExperts = false;
    StringId moduleClass = StringId::None; ///< Where the layers come from the host's modules.
    std::vector<std::int16_t> layers;      ///< Ascending.

    bool operator==(const BlockKind&) const = default;
};

enum class StructureSource : std::uint8_t { None, Kernels, Host };

struct RankStructure {
    std::vector<KernelPlace> places; ///< By row of the whole profile.
    std::vector<ModelPass> passes;   ///< In start order.
    std::int64_t layers = 0;
    std::int32_t chunks = 1;      ///< Above 1 in an interleaved pipeline.
    std::vector<LayerRun> runs;   ///< In start order.
    std::vector<BlockKind> kinds; ///< By their first layer.
    StructureSource phasesFrom = StructureSource::None;
    StructureSource layersFrom = StructureSource::None;
    StructureSource modulesFrom = StructureSource::None;

    bool operator==(const RankStructure&) const = default;
};

/// `rank` is an index into the ranks of the whole job.
const RankStructure& structureOf(const Profile& profile, std::uint32_t rank);

inline bool isServingPhase(Phase phase) {
    return phase == Phase::Prefill || phase == Phase::Decode || phase == Phase::Mixed;
}

/// As on the command line; empty for Unknown.
std::string_view phaseName(Phase phase);
Text phaseTitle(Phase phase);

} // namespace npulens
