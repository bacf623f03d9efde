#pragma once

#include "core/result/chart.h"
#include "core/result/table.h"

namespace npulens {

/// What the Overview page, the head of the report and `info` show, for the ranks and steps of a filter.
struct Overview {
    Table facts; ///< What was captured.
    Table ranks;
    Table steps;
    Table cores;
    BarChart stepChart;
    BarChart coreChart;
    BarChart operatorChart;
    Table breakdown;
    BarChart breakdownChart;
};

Overview makeOverview(const Dataset& data, const Filter& filter);

} // namespace npulens
