#pragma once

#include "core/derive/pipeline/stage_loads.h"

namespace npulens {

/// The number of layers on each stage.
using LayerSplit = std::vector<std::int64_t>;

/// What the stages would weigh if the model's layers were cut at other places. A layer keeps its time wherever it goes.
class LayerScale {
public:
    /// Whether all stages are there, each with its layers.
    static bool suits(const StageLoads& loads);

    explicit LayerScale(const StageLoads& loads);

    const LayerSplit& present() const { return m_present; }
    /// By stage.
    std::vector<double> layerTimes(const LayerSplit& split) const;
    double heaviestWork(const LayerSplit& split) const;
    /// From the present split to the most even one, a layer at a time.
    std::vector<LayerSplit> pathToEven() const;
    /// With one more layer taken off that stage. Empty if it has none to spare.
    std::optional<LayerSplit> lightened(LayerSplit split, std::size_t stage) const;

private:
    std::vector<double> works(const LayerSplit& split) const;

    LayerSplit m_present;
    std::int64_t m_fewest;             ///< Each chunk needs a layer.
    std::vector<double> m_fixed;       ///< By stage: the work outside the layers.
    std::vector<double> m_timesBefore; ///< By layer of the whole model, and one more.
};

} // namespace npulens
