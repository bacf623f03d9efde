#pragma once

#include "core/import/discover/runs.h"

namespace npulens {

/// Twelve hexadecimal digits, computed from the measurements of the run's lowest rank. They depend on no path, name or
/// file date, so they stay the same when the run is moved, packed, or copied without its higher ranks. Empty if nothing
/// can be read.
QString identityOf(const Run& run);

} // namespace npulens
