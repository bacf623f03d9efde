#pragma once

#include "core/analyses/layers/model_scope.h"

namespace npulens {

/// A tree of modules for each stage, with means over its ranks.
Table modelTree(const Dataset& data, const Filter& scope, const std::vector<ModelStage>& stages);

/// The name of a part that was found in the kernels, by its path as a module; any other name as it is.
Text modelPartTitle(const QString& path);

} // namespace npulens
