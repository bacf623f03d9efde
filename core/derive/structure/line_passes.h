#pragma once

#include "core/derive/structure/layer_spans.h"

namespace npulens {

/// A pass as a stretch of a main line.
struct LinePass {
    LineIndex begin = 0;
    LineIndex end = 0;
    Phase phase = Phase::Forward; ///< Or Backward.
    std::size_t firstSpan = 0;
    std::size_t endSpan = 0;
};

/// Also numbers the layers of each pass, where the host has not.
std::vector<LinePass> findLinePasses(const MainLine& line, const std::vector<Phase>& phases, LayerSpans& spans);

} // namespace npulens
