#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Where a rank's event files can be read. Those of a digest may also have been copied into its folder or beside it.
/// Throws Error, which says what to copy.
QStringList reachableEventFiles(const Rank& rank);

} // namespace npulens
