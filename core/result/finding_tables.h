#pragma once

#include "core/result/finding.h"
#include "core/result/table.h"

namespace npulens {

Text describeRemedies(const std::vector<Remedy>& remedies);
/// A row per culprit of `finding`, with its causes and remedies.
Table culpritTable(const Dataset& data, const Finding& finding);
/// All of `advice`: a row per culprit, and one for each check that has none.
Table findingTable(const Dataset& data, const Advice& advice);

} // namespace npulens
