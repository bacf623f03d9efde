#pragma once

#include "core/derive/structure/layer_spans.h"

namespace npulens {

/// For each kernel of the line: Forward, Backward, Recompute, Optimizer or Unknown. What the host tells counts first,
/// then the layers, then the names of kernels; the kernels between those are shared out.
std::vector<Phase> findPhases(const MainLine& line, const LayerSpans& spans);

} // namespace npulens
