#pragma once

#include "core/result/table.h"
#include "widgets/common/row_tree.h"
#include "widgets/state/job.h"

#include <QAbstractTableModel>

#include <optional>
#include <unordered_map>

namespace npulens {

/// Holds a share from 0 to 1, for ShareDelegate.
inline constexpr int shareRole = Qt::UserRole;
/// Of a header: Column::key.
inline constexpr int columnKeyRole = Qt::UserRole + 1;
/// Of a header: the model has nothing for this column, which is therefore neither shown nor offered.
inline constexpr int columnAbsentRole = Qt::UserRole + 2;
/// Of a header: the column holds names, which are cut so that neighbours can be told apart.
inline constexpr int columnOfNamesRole = Qt::UserRole + 3;
/// In the column in which a tree is indented: the row's depth and, if it has children, whether they are folded away.
inline constexpr int treeDepthRole = Qt::UserRole + 20;
inline constexpr int treeFoldedRole = Qt::UserRole + 21;

/// What a view is told about a cell, in the window's language.
QVariant cellData(const Cell& cell, const Column& column, int role);
QVariant columnHeaderData(const Column& column, int role);

/// The table's own numbers of its rows, in the order on screen. Empty for the table's own order.
using RowOrder = std::vector<std::size_t>;
/// Numbers compare as numbers, and missing values come first. For any thread. Throws Cancelled.
RowOrder sortedRows(const Table& table, std::size_t column, Qt::SortOrder order, Language language, Progress& progress);

/// The readers' columns of a Table.
class TableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The sort order stays.
    void setTable(std::shared_ptr<const Table> table);
    const Table& table() const { return *m_table; }
    /// From now on a long table is sorted in a job. `stopped` is told if that was cancelled or failed.
    void sortInJobs(Jobs& jobs, std::function<void()> stopped);
    /// Whether going through all its rows would stall the window.
    bool isLong() const { return m_sorting && table().rows.size() > 2000; }
    /// The table's own number for a row, whatever the order.
    std::size_t rowOf(const QModelIndex& index) const {
        return m_order.empty() ? static_cast<std::size_t>(index.row()) : m_order[index.row()];
    }
    /// Invalid for a row that is folded away.
    QModelIndex indexOfRow(std::size_t row) const;

    /// Null unless the table is a tree.
    const RowTree* tree() const { return m_tree ? &*m_tree : nullptr; }
    /// For a row of a tree that is in sight.
    void setFolded(std::size_t row, bool isFolded);

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void sortRows();
    void setOrder(RowOrder sorted);

    std::shared_ptr<const Table> m_table = std::make_shared<const Table>();
    /// Those last shown, since a lazy table makes a whole row for each cell that is asked for.
    mutable std::unordered_map<std::size_t, Row> m_recentRows;
    std::optional<Job<RowOrder>> m_sorting;
    std::function<void()> m_sortingStopped;
    RowOrder m_order;
    std::optional<RowTree> m_tree;
    RowOrder m_sortedTree; ///< All its rows, whatever their parents.
    std::size_t m_treeColumn = 0;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::vector<std::size_t> m_columns;
};

} // namespace npulens
