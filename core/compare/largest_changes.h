#pragma once

#include "core/compare/basis.h"
#include "core/compare/compare.h"

namespace npulens {

/// A row that may be among the largest changes.
struct LargeChange {
    Table Comparison::*table = nullptr;
    ChangeList::Entry entry;
};

/// Fills the table and the chart of the largest changes. The tables that the changes come from must be filled first.
void addLargestChanges(const ComparisonBasis& basis, std::vector<LargeChange> changes, Comparison& comparison);

} // namespace npulens
