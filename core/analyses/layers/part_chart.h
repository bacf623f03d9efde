#pragma once

#include "core/analyses/layers/model_scope.h"

namespace npulens {

/// The compute time of a step, split into the model's parts: a bar for each stage or, with one stage, for each phase.
BarChart modelPartChart(const Filter& scope, const std::vector<ModelStage>& stages);

} // namespace npulens
