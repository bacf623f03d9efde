#pragma once

#include "core/result/table.h"

#include <span>

namespace npulens {

/// The rows of a table that is a tree, and which of them are folded.
class RowTree {
public:
    /// As many levels are open as fit a screen.
    explicit RowTree(const Table& table);

    /// Whether it has the same shape, so that its folds fit the other.
    bool isLike(const RowTree& other) const { return m_depths == other.m_depths; }
    int depth(std::size_t row) const { return m_depths[row]; }
    bool hasChildren(std::size_t row) const { return row + 1 < m_depths.size() && m_depths[row + 1] > m_depths[row]; }
    std::optional<std::size_t> parent(std::size_t row) const { return m_parents[row]; }
    bool isFolded(std::size_t row) const { return m_isFolded[row]; }
    void setFolded(std::size_t row, bool isFolded) { m_isFolded[row] = isFolded; }

    /// Each under its parent. Siblings are in the order of `sorted`, which has all rows or none.
    std::vector<std::size_t> rowsInSight(std::span<const std::size_t> sorted) const;

private:
    std::vector<int> m_depths;
    std::vector<std::optional<std::size_t>> m_parents;
    std::vector<bool> m_isFolded;
};

} // namespace npulens
