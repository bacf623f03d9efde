#pragma once

#include "core/derive/pipeline/pipeline.h"

namespace npulens {

/// A micro-batch's activations on their way to the next stage, or its gradients on their way back.
struct Handover {
    ExchangeRef send;
    ExchangeRef receive;
};

/// A rank of each captured stage, by stage: `rank` and those that pass its micro-batches on. All are indices into
/// Profile::ranks.
std::map<std::int64_t, std::uint32_t> pipelineThrough(const Profile& profile, std::uint32_t rank);

/// Where the result of a pass on that stage goes. A batchSendRecv does not say which way it sends, so the pass before
/// it does. Empty at the end of the model, or if either side was not recorded.
std::optional<Handover> handoverAfter(const Profile& profile, const std::map<std::int64_t, std::uint32_t>& ranks,
                                      std::int64_t stage, const StagePass& pass);

} // namespace npulens
