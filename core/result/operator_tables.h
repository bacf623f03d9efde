#pragma once

#include "core/query/grouping.h"
#include "core/result/table.h"

namespace npulens {

std::vector<Column> columnsOf(const std::vector<GroupKey>& keys);
std::vector<Cell> cellsOf(const Dataset& data, const std::vector<GroupKey>& keys, KernelRef ref);

/// Count, total, share, mean, min, median, p99 and max.
const std::vector<Column>& statisticsColumns();
std::vector<Cell> statisticsCells(const Statistics& statistics, Ns whole);

/// FLOPs, bytes and share of peak.
const std::vector<Column>& workColumns();
std::vector<Cell> workCells(const Dataset& data, KernelRefs kernels);
Cell realCell(std::optional<double> value);
/// Rounded to an integer, unless it is too large for one.
Cell wholeCell(std::optional<double> value);

/// How the stacks were found.
std::vector<Column> markColumns();
std::vector<Cell> markCells(const Statistics& statistics);

/// A lazy row per group, which `data` must outlive. Shares are of `whole`.
Table groupTable(const Dataset& data, const std::shared_ptr<const std::vector<Group>>& groups,
                 const std::vector<GroupKey>& keys, Ns whole);
/// Likewise, and each row ends with its work and its time on the critical path.
Table operatorTable(const Dataset& data, const std::shared_ptr<const std::vector<Group>>& groups,
                    const std::vector<GroupKey>& keys, Ns whole);

} // namespace npulens
