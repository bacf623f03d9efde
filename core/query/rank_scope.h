#pragma once

#include "core/query/filter.h"

namespace npulens {

// Applies a filter's steps or range to the data that carries no step number, such as memory records.

/// The host time that the filter's steps or range cover. Empty if the filter chooses neither.
std::optional<Coverage> hostScope(const Rank& rank, const Filter& filter);

/// The largest Total Allocated of PTA+GE, else of PTA. Empty if the rank recorded neither.
std::optional<std::int64_t> peakMemory(const Rank& rank, const Filter& scope);

} // namespace npulens
