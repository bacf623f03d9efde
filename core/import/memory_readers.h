#pragma once

#include "core/import/database.h"
#include "core/model/activity.h"

namespace npulens {

/// memory_record.csv. Throws Error, like the others.
void readMemoryCsv(const QString& path, MemoryUse& memory, ReadContext context);
/// operator_memory.csv
void readBlockCsv(const QString& path, MemoryUse& memory, ReadContext context);
MemoryUse readDatabaseMemory(const Database& database, ReadContext context);

} // namespace npulens
