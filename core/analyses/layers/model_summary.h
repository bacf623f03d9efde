#pragma once

#include "core/analyses/analysis.h"
#include "core/analyses/layers/layer_times.h"

namespace npulens {

/// What the busiest of these ranks holds and which layer is odd; then where the structure and the peak come from.
std::vector<ResultBlock> modelSummary(const Context& context, const std::vector<ModelRank>& ranks,
                                      const std::vector<LayerTime>& times);

} // namespace npulens
