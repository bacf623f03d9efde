#pragma once

#include "core/derive/structure/line_passes.h"
#include "core/derive/structure/structure.h"

namespace npulens {

/// Returns the role of each kernel of the line. Without layers, only the optimizer's kernels get a role.
std::vector<ModelRole> findRoles(const MainLine& line, const std::vector<Phase>& phases, const LayerSpans& spans,
                                 const std::vector<LinePass>& passes);

ModelPart partOfRole(ModelRole role);

} // namespace npulens
