#pragma once

#include "core/analyses/layers/model_scope.h"
#include "core/result/chart.h"

namespace npulens {

/// How long one layer of one rank computes in a pass.
struct LayerTime {
    const ModelRank* rank = nullptr;
    std::int16_t layer = 0;
    std::size_t kind = 0;
    std::map<Phase, Ns> means;
    Ns total = 0; ///< The sum of the means.
    Ns usual = 0; ///< The same for the medians of its kind on its rank.
    bool isOdd = false;

    double factor() const { return usual > 0 ? static_cast<double>(total) / static_cast<double>(usual) : 1; }
};

/// The layers of each stage's busiest rank, and the odd ones of any rank.
std::vector<LayerTime> layerTimesOf(const Dataset& data, const std::vector<ModelStage>& stages);
/// The type of kernel that takes longest in that layer beyond its mean in the others of its kind, and by how much.
std::pair<StringId, Ns> largestExcessOf(const Dataset& data, const LayerTime& time);

Table layerTimeTable(const Filter& scope, const std::vector<LayerTime>& times);
BarChart layerTimeChart(const Filter& scope, const std::vector<LayerTime>& times);

} // namespace npulens
