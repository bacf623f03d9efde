#pragma once

#include "core/query/filter.h"
#include "core/result/table.h"

namespace npulens {

/// A figure that each rank has, per step.
struct RankMetric {
    QString name; ///< As the parameter has it.
    Column column;
    /// In the order of Profile::ranks, whatever ranks the filter chooses.
    std::function<std::vector<std::optional<std::int64_t>>(const Profile&, const Filter&)> measure;
};

const std::vector<RankMetric>& rankMetrics();

} // namespace npulens
