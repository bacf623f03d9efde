#pragma once

#include "core/import/discover/runs.h"

namespace npulens {

/// Holds the compressed files of a run to the limit on expansion together, before any of them is read. Those past it
/// are taken from their captures, with a diagnostic.
void refuseOverlargeFiles(Run& run, const Progress& progress);

} // namespace npulens
