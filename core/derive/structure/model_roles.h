#pragma once

#include "core/derive/structure/line_passes.h"
#include "core/derive/structure/structure.h"

namespace npulens {

/// For each kernel of the line. Without layers, only the optimizer is known.
std::vector<ModelRole> findRoles(const MainLine& line, const std::vector<Phase>& phases, const LayerSpans& spans,
                                 const std::vector<LinePass>& passes);

ModelPart partOfRole(ModelRole role);

} // namespace npulens
