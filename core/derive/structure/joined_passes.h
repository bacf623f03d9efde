#pragma once

#include "core/derive/structure/layer_spans.h"

namespace npulens {

/// Without overlapped sends, an interleaved pipeline runs a forward pass and then another micro-batch's backward pass
/// with nothing between, which looks like recomputation. Every backward layer needs a forward one, though, so this
/// turns as many recomputed layers back into forward passes as a step lacks.
void partJoinedPasses(const MainLine& line, LayerSpans& spans);

} // namespace npulens
