#pragma once

#include "core/compare/basis.h"

// The tables of what is called: a row for each thing, by the size of its change. Each adds to `notes` what it left out.
namespace npulens {

/// Whether kernels with those keys are given for a mean pass. A group of one stage, rank or step has only the passes of
/// that one.
bool kernelsGoByPass(const ComparisonBasis& basis, const std::vector<GroupKey>& keys);

ChangeList kernelChanges(const ComparisonBasis& basis, std::vector<GroupKey> keys, std::vector<Text>& notes);
ChangeList communicationChanges(const ComparisonBasis& basis);
ChangeList hostOperatorChanges(const ComparisonBasis& basis, std::vector<Text>& notes);
/// The time for which the device waits for them.
ChangeList copyChanges(const ComparisonBasis& basis, std::vector<Text>& notes);

} // namespace npulens
