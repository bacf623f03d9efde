#pragma once

#include "core/analyses/layers/model_scope.h"

namespace npulens {

/// A tree: for each kind of block and phase, its kernels in order, with their spread over the layers. Each is taken
/// from the busiest rank that has it.
Table typicalLayerTable(const Dataset& data, const Filter& scope, const std::vector<ModelStage>& stages);

} // namespace npulens
