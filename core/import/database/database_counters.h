#pragma once

#include "core/import/assemble/launch_events.h"
#include "core/io/database.h"

namespace npulens {

/// Every series of every table of samples, such as HBM, LLC, NIC and HCCS. A table counts if it has a timestampNs, so
/// those of later versions do too.
std::vector<RecordedCounter> readDatabaseCounters(const Database& database, const DatabaseStrings& text,
                                                  StringPool& strings);

} // namespace npulens
