#pragma once

#include "core/analyses/efficiency/rank_efficiency.h"
#include "core/result/picture.h"

namespace npulens {

using RankEfficiencies = std::shared_ptr<const std::vector<RankEfficiency>>;

/// A row for each rank and each part that it has.
Table waterfallTable(const std::shared_ptr<const Dataset>& data, const Filter& scope, const RankEfficiencies& ranks);

/// Over the ranks that have kernels and steps or, if no rank has kernels, over those that have steps.
struct MeanWaterfall {
    Table table;
    std::shared_ptr<const Picture> picture; ///< Null if there is no such rank.
    Text largestLoss;                       ///< A sentence.
    std::set<std::int64_t> ranks;           ///< The ids of those in the mean.
};
MeanWaterfall meanWaterfall(const Dataset& data, const Filter& scope, const std::vector<RankEfficiency>& ranks);

} // namespace npulens
