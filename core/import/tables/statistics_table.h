#pragma once

#include "core/io/csv_table.h"

namespace npulens {

bool isStatisticsHeader(const CsvHeader& header);

/// Reads op_statistic*.csv, which has a row per kernel type. Each row becomes as many kernels as it counts. They have
/// no start times, and their durations are made up to give the row's total, minimum and maximum.
KernelTable readStatisticsCsv(const QStringList& paths, ReadContext context);

} // namespace npulens
