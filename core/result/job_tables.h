#pragma once

#include "core/query/cluster_selection.h"
#include "core/query/filter.h"
#include "core/result/table.h"

namespace npulens {

// Tables of ranks, steps and groups that several analyses show.

struct RankStep {
    std::int64_t rank;
    StepTime time;
    bool recordsCopies;
};

/// By step, then by rank.
std::vector<RankStep> stepsIn(const Profile& profile, const Filter& scope);
Table stepTable(const std::vector<RankStep>& steps);
/// `kernels` are those of the scope.
Table rankTable(const Dataset& data, const Filter& scope, KernelRefs kernels);
/// A row per group, in the order of Cluster::groups.
Table communicationGroupTable(const Profile& profile, const Steps& steps);
/// Several numbers in a column of ids. JSON has them as a list, and readers see "[0-3]".
Cell idsCell(const std::set<std::int64_t>& ids);
/// Appends one rank's table to that of all ranks, behind a column for the rank.
void addRowsOfRank(Table& table, std::int64_t rank, const Table& part);

} // namespace npulens
