#include "widgets/common/row_tree.h"

namespace npulens {

RowTree::RowTree(const Table& table) {
    std::vector<std::pair<std::size_t, int>> above;
    std::map<int, std::size_t> rowsAtDepth;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const int stated = table.depthOf(row);
        while (!above.empty() && above.back().second >= stated)
            above.pop_back();
        m_parents.push_back(above.empty() ? std::nullopt : std::optional(above.back().first));
        m_depths.push_back(static_cast<int>(above.size()));
        ++rowsAtDepth[m_depths.back()];
        above.emplace_back(row, stated);
    }
    constexpr std::size_t mostRowsAtFirst = 40;
    int deepest = 0;
    std::size_t rows = 0;
    for (const auto& [level, count] : rowsAtDepth) {
        rows += count;
        deepest = rows <= mostRowsAtFirst ? level : deepest;
    }
    for (const int level : m_depths)
        m_isFolded.push_back(level >= deepest);
}

std::vector<std::size_t> RowTree::rowsInSight(std::span<const std::size_t> sorted) const {
    // The last entry stands for the parent of the top rows. The children are backwards, as a stack needs them.
    std::vector<std::vector<std::size_t>> children(m_depths.size() + 1);
    for (std::size_t place = m_depths.size(); place-- > 0;) {
        const std::size_t row = sorted.empty() ? place : sorted[place];
        children[m_parents[row].value_or(m_depths.size())].push_back(row);
    }
    std::vector<std::size_t> rows;
    for (std::vector<std::size_t> waiting = children.back(); !waiting.empty();) {
        rows.push_back(waiting.back());
        waiting.pop_back();
        if (!m_isFolded[rows.back()])
            waiting.insert(waiting.end(), children[rows.back()].begin(), children[rows.back()].end());
    }
    return rows;
}

} // namespace npulens
