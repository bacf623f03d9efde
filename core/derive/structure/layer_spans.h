#pragma once

#include "core/derive/structure/main_line.h"

namespace npulens {

/// The stretch of a main line in which one layer runs once.
struct LayerSpan {
    LineIndex begin = 0;
    LineIndex end = 0;
    Phase phase = Phase::Forward; ///< Or Backward or Recompute.
    bool opensPass = false;
    std::int32_t layer = noId;             ///< Known at first only if the host recorded modules.
    StringId moduleClass = StringId::None; ///< Set only if the host recorded modules.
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

/// Each span first reaches only from its first to its last matrix kernel. This widens it by the norms and additions
/// that belong to the layer.
void takeInSmallKernels(const MainLine& line, LayerSpans& spans);

} // namespace npulens
