#pragma once

#include "core/derive/dataset.h"

namespace npulens {

/// The work of a mean step, over the whole job.
struct StepTokens {
    std::int64_t tokens = 0;
    std::int64_t devices = 0;    ///< Including devices that were not captured.
    bool serves = false;         ///< The tokens are those of a serving engine's passes.
    bool isExtrapolated = false; ///< Some replicas were not captured, and count like the mean of the others.

    bool operator==(const StepTokens&) const = default;
};

/// Works the tokens out from the rows of a layer's matmuls, the forward passes of a step and the job's layout. The
/// result is empty unless the capture shows all three. An empty set chooses all steps or ranks, and ranks that are not
/// chosen count as not captured.
std::optional<StepTokens> stepTokensOf(const Dataset& data, const std::set<std::int64_t>& steps = {},
                                       const std::set<std::int64_t>& ranks = {});

/// The sizes of a model that decide what a token costs.
struct ModelSize {
    std::optional<std::int64_t> hiddenSize;
    std::optional<std::int64_t> layers; ///< Of all stages. Empty unless each was captured.
};

/// Empty unless the capture has shapes, and layers with attention.
ModelSize modelSizeOf(const Profile& profile);

/// What passes through one rank in a mean step, which needs no layout.
struct RankTokens {
    double tokens = 0;
    double passes = 0; ///< Micro-batches, or a serving engine's turns.
    bool serves = false;
};

/// `rank` is an index into Profile::ranks. Empty unless the tokens of every forward pass in those steps are known.
std::optional<RankTokens> rankTokensOf(const Profile& profile, std::uint32_t rank, const std::set<std::int64_t>& steps);

/// The job's number of devices, including those that were not captured. Empty if the capture does not show it.
std::optional<std::int64_t> devicesOfJob(const Profile& profile);

} // namespace npulens
