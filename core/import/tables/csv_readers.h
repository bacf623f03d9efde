#pragma once

#include "core/import/assemble/launch_events.h"
#include "core/io/csv_table.h"
#include "core/model/profile.h"

namespace npulens {

bool isKernelHeader(const CsvHeader& header);
bool isTaskListHeader(const CsvHeader& header);

struct RecordedKernels {
    KernelTable kernels;
    bool startTimesUsable = true;
};

// Each reader takes the slices of one export. A bad slice costs only its own rows; Error is thrown if all are bad.

/// kernel_details.csv and op_summary*.csv
RecordedKernels readKernelCsv(const QStringList& paths, bool withAllColumns, ReadContext context);
/// task_time*.csv
std::vector<DeviceTask> readTaskListCsv(const QStringList& paths, ReadContext context);

} // namespace npulens
