#pragma once

#include "core/base/progress.h"
#include "core/import/assemble/load_options.h"
#include "core/model/profile.h"

#include <functional>

namespace npulens {

/// Opens one run at or below `path`. `onTables` gets a first snapshot, with kernel and step tables but no stacks yet.
/// Throws Error if nothing can be read, UsageError for a run or rank that is not there, and Cancelled.
ProfilePtr loadProfile(const QString& path, const LoadOptions& options, Progress& progress,
                       const std::function<void(ProfilePtr)>& onTables = {});

} // namespace npulens
