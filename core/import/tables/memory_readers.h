#pragma once

#include "core/io/database.h"
#include "core/model/memory_use.h"

namespace npulens {

/// memory_record.csv or npu_module_mem.csv. Throws Error, like the others.
std::vector<ComponentMemory> readLevelCsv(const QString& path, ReadContext context);
/// operator_memory.csv
std::vector<MemoryBlock> readBlockCsv(const QString& path, ReadContext context);
MemoryUse readDatabaseMemory(const Database& database, ReadContext context);

} // namespace npulens
