#pragma once

#include "core/io/csv_table.h"

namespace npulens {

bool isStatisticsHeader(const CsvHeader& header);

/// op_statistic*.csv, which has a row per type. Each becomes as many kernels as it counts, without starts, whose
/// durations have that row's total, least and greatest.
KernelTable readStatisticsCsv(const QStringList& paths, ReadContext context);

} // namespace npulens
