#pragma once

#include "core/derive/structure/main_line.h"

namespace npulens {

/// The kernels of a main line in which one layer runs once.
struct LayerSpan {
    LineIndex begin = 0;
    LineIndex end = 0;
    Phase phase = Phase::Forward; ///< Or Backward or Recompute.
    bool opensPass = false;
    std::int32_t layer = noId;             ///< Only the host's modules tell it at once.
    StringId moduleClass = StringId::None; ///< Likewise.
};
using LayerSpans = std::vector<LayerSpan>;

inline bool goesBack(Phase phase) {
    return phase == Phase::Backward || phase == Phase::Recompute;
}

/// A layer for each attention with its projections and the feed-forward part behind it. It needs no shapes and no
/// repetition, so it finds a stage's only layer, and layers of any mix of kinds.
LayerSpans layersAroundAttention(const MainLine& line);

/// For models without attention: the layers are what repeats within a pass, if that is most of it.
LayerSpans layersByRepetition(const MainLine& line, const std::vector<Phase>& phases);

/// Widens spans that reach from their first to their last matrix kernel by the norms and sums that belong to them.
void takeInSmallKernels(const MainLine& line, LayerSpans& spans);

} // namespace npulens
