#pragma once

#include "core/derive/pipeline/pipeline.h"
#include "core/derive/steps/call_steps.h"

namespace npulens {

/// One stage, per step.
struct StageLoad {
    std::int64_t stage = 0;
    std::set<std::int64_t> ranks;
    /// Means over its ranks.
    std::optional<Ns> compute;
    std::optional<Ns> bubble;
    /// The part of the bubble that the schedule would leave if all stages took the same time.
    std::optional<Ns> forced;
    /// The rank that computes longest, and its time over that of the median one.
    std::int64_t slowest = noId;
    double slowestRatio = 1;

    /// The stage's median rank, as an index into Profile::ranks. The members below describe this rank, so that one slow
    /// device does not distort them.
    std::uint32_t typical = 0;
    std::int64_t microbatches = 0; ///< 0 if its passes are not known.
    std::int64_t layers = 0;
    PassWork work;
    Ns backward = 0; ///< The part of the work in backward passes.
    Ns span = 0;     ///< The length of its passes, with what they wait for.
};

struct StageLoads {
    std::vector<StageLoad> stages; ///< Those that were captured, in order.
    std::int64_t stageCount = 1;
    std::int64_t microbatches = 0; ///< The most of any stage.
    std::int64_t chunks = 1;
    /// Every stage has passes. Otherwise the work of each is only its compute time, under `other`.
    bool hasPasses = false;
    bool trains = false;
    bool isPerStep = false;
    bool mayLackStages = false; ///< Beyond `stageCount`.

    bool hasAllStages() const { return !mayLackStages && std::ssize(stages) == stageCount; }

    /// The first stage with the most work. `stages` must not be empty.
    const StageLoad& heaviest() const;
    Ns meanWork() const;
    /// The work of the heaviest over the mean of the others; 1 if there are none.
    double imbalance() const;
    /// The share of a pipeline's time that filling and draining it takes, if its stages are equal.
    double scheduleShare(std::int64_t withMicrobatches) const;
};

/// Measures each stage over the chosen steps, or over the range that the profile was cut to. `edit` changes only the
/// work of the passes.
StageLoads weighStages(const Profile& profile, const Steps& steps, const Edit& edit = {});

} // namespace npulens
