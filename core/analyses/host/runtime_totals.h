#pragma once

#include "core/base/progress.h"
#include "core/query/filter.h"
#include "core/result/table.h"

namespace npulens {

/// What stands in for the runtime calls of a rank whose trace is not there.
struct RuntimeTotals {
    /// With the columns of hostCallTable(), by falling total. What the file does not give is missing.
    Table table;
    /// Where the figures come from, or why the filter leaves none. Empty if the rank has no such file.
    Text remark;
    Diagnostics diagnostics;
};

/// From the rank's api_statistic.csv. It covers the whole capture, so a filter that takes a part gets no rows.
RuntimeTotals runtimeTotalsOf(const Profile& profile, const Rank& rank, const Filter& filter, Progress& progress);

} // namespace npulens
