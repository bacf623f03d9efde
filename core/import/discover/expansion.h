#pragma once

#include "core/import/discover/runs.h"

namespace npulens {

/// Applies the limit on expansion to all compressed files of a run together, before any is read. Files beyond the limit
/// are removed from their captures, with a diagnostic.
void refuseOverlargeFiles(Run& run, const Progress& progress);

} // namespace npulens
