#pragma once

#include "core/analyses/collectives/exchange_scope.h"

namespace npulens {

/// The worst first, with a sentence that says what was compared.
struct Outliers {
    Text summary;
    Table table;
};

/// The ranks that come to collectives clearly after the other members.
Outliers lateArrivalsOf(const ExchangeScope& scope, std::size_t most);
/// The transfers that take far longer than others of their group, type and size.
Outliers slowTransfersOf(const ExchangeScope& scope, std::size_t most);

} // namespace npulens
