#pragma once

#include "core/query/filter.h"

namespace npulens {

/// Throws UsageError if the filter names a rank or a step that the profile lacks.
void requireChosen(const Profile& profile, const Filter& filter);

} // namespace npulens
