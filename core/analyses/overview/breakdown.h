#pragma once

#include "core/result/chart.h"
#include "core/result/table.h"

namespace npulens {

/// End-to-end time by kind of work, as a mean over the steps of the ranks that have kernels. The parts do not overlap.
struct Breakdown {
    Table table;
    BarChart chart;
};

Breakdown makeBreakdown(const Dataset& data, const Filter& scope);

} // namespace npulens
