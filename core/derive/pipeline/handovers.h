#pragma once

#include "core/derive/pipeline/pipeline.h"

namespace npulens {

/// A micro-batch's activations on their way to the next stage, or its gradients on their way back.
struct Handover {
    ExchangeRef send;
    ExchangeRef receive;
};

/// The pipeline that `rank` is part of: for each captured stage, the rank that handles the same micro-batches. All
/// ranks are indices into Profile::ranks.
std::map<std::int64_t, std::uint32_t> pipelineThrough(const Profile& profile, std::uint32_t rank);

/// The send and the receive that carry the result of a pass to the next stage. A batchSendRecv does not record its
/// direction, so that is taken from the pass before it. Empty at the end of the model, or if either side was not
/// recorded.
std::optional<Handover> handoverAfter(const Profile& profile, const std::map<std::int64_t, std::uint32_t>& ranks,
                                      std::int64_t stage, const StagePass& pass);

} // namespace npulens
