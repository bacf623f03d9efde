#pragma once

#include "core/query/filter.h"

namespace npulens {

/// The stretches of a rank's time that the filter chooses.
std::vector<TimeRange> memoryScopeOf(const Rank& rank, const Filter& filter);
std::optional<Levels::Sample> highestWithin(const Levels& levels, const std::vector<TimeRange>& ranges);

} // namespace npulens
