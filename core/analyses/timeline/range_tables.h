#pragma once

#include "core/analyses/timeline/shown_rank.h"
#include "core/base/progress.h"
#include "core/result/table.h"

namespace npulens {

/// What the shown ranks did in a range of the common clock. What crosses an edge counts with its part inside. A table
/// with nothing to list has no rows, and a long one ends in a row for the rest.
struct RangeTables {
    TimeRange range;
    Table devices;
    Table kernels;
    Table communication;
    Table copies;
    Table events; ///< Of tracks, and of the host where there are no kernels.
    /// The range reaches beyond some device's first or last kernel. That time is neither busy nor idle.
    bool exceedsKernels = false;
};

/// Throws Cancelled.
RangeTables rangeTables(const Dataset& data, const std::vector<ShownRank>& ranks, TimeRange range,
                        const Progress& progress);

} // namespace npulens
