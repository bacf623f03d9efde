#pragma once

#include "core/derive/replay/edited_graph.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/structure/structure.h"

#include <map>

namespace npulens {

/// The kernels of some passes, and the exposed transfers between those kernels. Waiting and the host's delays are left
/// out, since they say nothing of how much a stage has to do.
struct PassWork {
    Ns layers = 0;
    Ns head = 0; ///< With the loss.
    Ns embedding = 0;
    Ns other = 0;

    Ns total() const { return layers + head + embedding + other; }
};

inline constexpr std::array passWorkParts{&PassWork::layers, &PassWork::head, &PassWork::embedding, &PassWork::other};

struct StagePass : ModelPass {
    TimeRange time; ///< On the rank's own clock.
    PassWork work;
};

struct StageWait {
    std::int32_t step = noId;
    TimeRange time;
};

struct PipelineRank {
    /// The rank whose kernel table the passes refer to. That is this rank itself or, if it has only communication
    /// files, a rank that makes the same calls.
    std::uint32_t lender = 0;
    std::vector<StagePass> passes;                     ///< In the order of the lender's RankStructure::passes.
    std::map<std::int32_t, std::int64_t> microbatches; ///< By step.
    /// Indices into its exchanges: the sends and receives between stages, and those that count as work of a pass.
    std::vector<std::uint32_t> handovers;
    std::vector<std::uint32_t> inPasses;
    std::vector<StageWait> bubble; ///< The stretches in which it only waits for another stage.
    bool knowsBubble = false;
};

struct Pipeline {
    std::int64_t stageCount = 1;                               ///< Including stages that were not captured.
    std::map<std::int64_t, std::vector<std::uint32_t>> stages; ///< Indices into Profile::ranks.
    std::vector<PipelineRank> ranks;                           ///< In the order of Profile::ranks.
    /// The stages were inferred, and one sends to ranks that are not here. They are then numbered as captured.
    bool mayLackStages = false;
};

/// It has no stages and no ranks if the job shows no pipeline.
const Pipeline& pipelineOf(const Profile& profile);

/// The work of each pass of that rank after an edit.
std::vector<PassWork> editedPassWork(const Profile& profile, std::uint32_t rank, const EditedRank& edited);

/// The stretch in which an exchange waits for another stage; of no length if there is none.
TimeRange pipelineWaitOf(const Exchange& exchange, bool isGpu);

} // namespace npulens
