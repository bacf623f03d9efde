#pragma once

#include "core/derive/dataset.h"

namespace npulens {

/// The work of a mean step, over the whole job.
struct StepTokens {
    std::int64_t tokens = 0;
    std::int64_t devices = 0;    ///< With those that were not captured.
    bool serves = false;         ///< They are those of a serving engine's passes.
    bool isExtrapolated = false; ///< Some replicas were not captured, and count like the mean of the others.

    bool operator==(const StepTokens&) const = default;
};

/// From the rows of a layer's matrix products, the forward passes of a step and the job's layout. Empty unless the
/// capture shows all three. Empty sets choose all; ranks that are not chosen count as not captured.
std::optional<StepTokens> stepTokensOf(const Dataset& data, const std::set<std::int64_t>& steps = {},
                                       const std::set<std::int64_t>& ranks = {});

/// What a token costs depends on these.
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

/// Of the rank with that index. Empty unless every forward pass of those steps tells its tokens.
std::optional<RankTokens> rankTokensOf(const Profile& profile, std::uint32_t rank, const std::set<std::int64_t>& steps);

/// With those that were not captured. Empty if the capture does not tell.
std::optional<std::int64_t> devicesOfJob(const Profile& profile);

} // namespace npulens
