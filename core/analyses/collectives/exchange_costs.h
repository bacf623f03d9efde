#pragma once

#include "core/analyses/collectives/exchange_scope.h"

namespace npulens {

/// The durations of each type of operator, waiting included, by falling total.
struct TypeCosts {
    Table pooled;
    Table ofRanks;
};
TypeCosts typeCostsOf(const ExchangeScope& scope);

/// The `most` operators whose members take longest on average.
Table longestOperatorTable(const ExchangeScope& scope, std::size_t most);

} // namespace npulens
