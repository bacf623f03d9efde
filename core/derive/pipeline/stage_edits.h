#pragma once

#include "core/derive/pipeline/layer_split.h"

namespace npulens {

/// Gives every stage the mean work, which whole layers can seldom reach.
Edit evenStagesEdit(const Profile& profile, const StageLoads& loads);

/// Makes the edits that move layers between stages. A stage's layers grow or shrink with their kernels, their launches
/// and their transfers, and so does their part of the gradients' traffic and of the optimizer.
class LayerMoves {
public:
    /// LayerScale::suits(loads) must be true.
    LayerMoves(const Profile& profile, const StageLoads& loads);

    Edit editFor(const LayerSplit& split) const;

private:
    /// The changes for one stage. editFor() fills in their factors.
    struct Stage {
        Edit ofLayers;
        Edit ofParameters;
        double layersInParameters = 1; ///< The embedding and the head have the rest.
    };

    LayerScale m_scale;
    std::vector<Stage> m_stages;
};

} // namespace npulens
