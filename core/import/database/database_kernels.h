#pragma once

#include "core/io/database.h"
#include "core/model/profile.h"

namespace npulens {

/// The kernel table of ascend_*_profiler*.db or msprof_*.db. Steps are left to the join, which knows the launches.
KernelTable readDatabaseKernels(const Database& database, bool withAllColumns, ReadContext context);
/// Fills what `info` still lacks.
void readDatabaseInfo(const Database& database, CaptureInfo& info);

} // namespace npulens
