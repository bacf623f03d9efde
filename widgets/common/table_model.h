#pragma once

#include "core/result/table.h"

#include <QAbstractTableModel>

namespace npulens {

/// Holds a share from 0 to 1, for ShareDelegate.
inline constexpr int shareRole = Qt::UserRole;
/// Of a header: Column::key.
inline constexpr int columnKeyRole = Qt::UserRole + 1;

/// What a view is told about a cell, in the window's language.
QVariant cellData(const Cell& cell, const Column& column, int role);
QVariant columnHeaderData(const Column& column, int role);
/// Numbers compare as numbers, and missing values come first.
bool cellIsLess(const Cell& left, const Cell& right, Column::Kind kind);

/// The readers' columns of a Table.
class TableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The sort order stays.
    void setTable(Table table);
    const Table& table() const { return m_table; }
    /// The table's own number for a row, whatever the order.
    std::size_t rowOf(const QModelIndex& index) const { return m_order[index.row()]; }
    QModelIndex indexOfRow(std::size_t row) const;

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void sortRows();

    Table m_table;
    std::vector<std::size_t> m_order;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::vector<std::size_t> m_columns;
};

} // namespace npulens
