#pragma once

#include "core/derive/pipeline/stage_loads.h"

namespace npulens {

/// The number of layers on each stage.
using LayerSplit = std::vector<std::int64_t>;

/// Estimates each stage's work if the model's layers were split differently. A layer is assumed to take the same time
/// on any stage.
class LayerScale {
public:
    /// Whether every stage was captured and has known layers, as the constructor requires.
    static bool suits(const StageLoads& loads);

    explicit LayerScale(const StageLoads& loads);

    const LayerSplit& present() const { return m_present; }
    /// The time of each stage's layers under that split.
    std::vector<double> layerTimes(const LayerSplit& split) const;
    double heaviestWork(const LayerSplit& split) const;
    /// The splits that lead from the present one to the most even one, moving one layer at a time.
    std::vector<LayerSplit> pathToEven() const;
    /// The split with one more layer moved off that stage. Empty if the stage has no layer to spare.
    std::optional<LayerSplit> lightened(LayerSplit split, std::size_t stage) const;

private:
    std::vector<double> works(const LayerSplit& split) const;

    LayerSplit m_present;
    std::int64_t m_fewest;             ///< Each chunk needs a layer.
    std::vector<double> m_fixed;       ///< By stage: the work outside the layers.
    std::vector<double> m_timesBefore; ///< The total time of the layers before each layer, and of all.
};

} // namespace npulens
