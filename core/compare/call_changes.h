#pragma once

#include "core/compare/basis.h"

// The tables of what is called: a row for each thing, by the size of its change. Each adds to `notes` what it left out.
namespace npulens {

/// Whether kernels that are grouped by these keys are given for a mean serving pass. Grouping by stage, rank or step
/// rules that out, because such a group holds only some of the passes.
bool kernelsGoByPass(const ComparisonBasis& basis, const std::vector<GroupKey>& keys);

ChangeList kernelChanges(const ComparisonBasis& basis, std::vector<GroupKey> keys, std::vector<Text>& notes);
ChangeList communicationChanges(const ComparisonBasis& basis);
ChangeList hostOperatorChanges(const ComparisonBasis& basis, std::vector<Text>& notes);
/// Compares the time for which the device waits for copies.
ChangeList copyChanges(const ComparisonBasis& basis, std::vector<Text>& notes);

} // namespace npulens
