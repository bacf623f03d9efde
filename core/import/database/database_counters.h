#pragma once

#include "core/import/assemble/launch_events.h"
#include "core/io/database.h"

namespace npulens {

/// Reads every series of every table of samples, such as HBM, LLC, NIC and HCCS. Any table with a column timestampNs
/// counts, so tables that later profiler versions add are read too.
std::vector<RecordedCounter> readDatabaseCounters(const Database& database, const DatabaseStrings& text,
                                                  StringPool& strings);

} // namespace npulens
