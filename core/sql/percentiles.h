#pragma once

#include "core/sql/sql_connection.h"

namespace npulens {

/// Adds median(x) and percentile(x, p) with p from 0 to 100, as aggregate and window functions. They pass over NULL and
/// interpolate as NumPy does. `notes` must outlive the connection.
void addPercentiles(SqlConnection& connection, Diagnostics& notes);

} // namespace npulens
