#pragma once

#include "core/compare/compare.h"

namespace npulens {

/// Rank by rank.
Table peakMemoryChanges(const std::array<Side, 2>& sides);

/// By operator: what is alive at each side's peak and what a step allocates, as means over the ranks that have blocks
/// on both sides. Two memory snapshots are compared by function. What cannot be compared adds to `notes`.
Table memoryChanges(const std::array<Side, 2>& sides, std::vector<Text>& notes);

} // namespace npulens
