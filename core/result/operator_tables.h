#pragma once

#include "core/result/finding.h"
#include "core/result/table.h"

namespace npulens {

std::vector<Column> columnsOf(const std::vector<GroupKey>& keys);
std::vector<Cell> cellsOf(const Dataset& data, const std::vector<GroupKey>& keys, KernelRef ref);

/// Count, total, share, mean, min, median, p99 and max.
const std::vector<Column>& statisticsColumns();
std::vector<Cell> statisticsCells(const Statistics& statistics, Ns whole);

/// A row per group. Shares are of `whole`.
Table groupTable(const Dataset& data, std::span<const Group> groups, const std::vector<GroupKey>& keys, Ns whole);
/// A row per kernel.
Table kernelTable(const Dataset& data, KernelRefs kernels);
Text describeRemedies(const std::vector<Remedy>& remedies);
/// A row per culprit of `finding`, with its causes and remedies.
Table culpritTable(const Dataset& data, const Finding& finding);
/// All of `advice`: a row per culprit, and one for each check that has none.
Table findingTable(const Dataset& data, const Advice& advice);

} // namespace npulens
