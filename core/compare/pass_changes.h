#pragma once

#include "core/compare/change_list.h"
#include "core/compare/like_passes.h"

namespace npulens {

/// A row for each phase and size.
ChangeList passChanges(const PassMatching& matching);
/// A sentence for each phase.
std::vector<Text> describePassChanges(const PassMatching& matching);

/// For programs, in a table whose rows are of one phase each.
Column phaseColumn();
Cell phaseCell(Phase phase);

} // namespace npulens
