#pragma once

#include "core/result/table.h"

namespace npulens {

/// The index of the column in which a tree's rows are indented: the first text column that people see.
inline std::size_t treeColumn(const Table& table) {
    const std::vector<std::size_t> shown = table.columnsFor(Column::Audience::Readers);
    const auto words = std::ranges::find_if(shown, [&table](std::size_t at) { return !table.columns[at].isNumeric(); });
    return words != shown.end() ? *words : shown.empty() ? 0 : shown.front();
}

/// 0 in a table that is no tree.
inline int depthOfRow(const Table& table, std::size_t row) {
    return table.depthOf ? std::max(0, table.depthOf(row)) : 0;
}

} // namespace npulens
