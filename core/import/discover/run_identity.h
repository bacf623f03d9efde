#pragma once

#include "core/import/discover/runs.h"

namespace npulens {

/// Twelve hexadecimal digits from what the run's lowest rank measured. No path, name or file date has a part in them,
/// so they stay when the run is moved, packed, or copied without its later ranks. Empty if nothing can be read.
QString identityOf(const Run& run);

} // namespace npulens
