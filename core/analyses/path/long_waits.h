#pragma once

#include "core/query/filter.h"
#include "core/result/table.h"

namespace npulens {

/// The communication in which the chosen ranks waited longest, each with the rank that came last and what it was doing.
Table longWaitTable(const Dataset& data, const Filter& scope, std::size_t most);

} // namespace npulens
