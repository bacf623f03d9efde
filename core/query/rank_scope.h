#pragma once

#include "core/query/filter.h"

namespace npulens {

// What a filter's steps or range mean for the data of a rank that has no step of its own.

/// The host time that they cover; empty if the filter chooses neither.
std::optional<Coverage> hostScope(const Rank& rank, const Filter& filter);

/// The largest Total Allocated of PTA+GE, else of PTA. Empty if the rank recorded neither.
std::optional<std::int64_t> peakMemory(const Rank& rank, const Filter& scope);

} // namespace npulens
