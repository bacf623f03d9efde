#include "widgets/common/table_model.h"

#include "core/result/column_meaning.h"
#include "widgets/state/ui_language.h"

#include <algorithm>
#include <numeric>

#include <QLocale>

namespace npulens {

QVariant cellData(const Cell& cell, const Column& column, int role) {
    switch (role) {
    case Qt::DisplayRole:
        return displayText(cell, column.kind, UiLanguage::current());
    case Qt::ToolTipRole:
        if (const auto* time = std::get_if<std::int64_t>(&cell);
            time != nullptr && column.kind == Column::Kind::Duration)
            return QLocale(QLocale::English).toString(qlonglong{*time}) + " ns";
        return column.isNumeric() ? QVariant() : plainTooltip(displayText(cell, column.kind, UiLanguage::current()));
    case shareRole:
        return column.kind == Column::Kind::Share && std::holds_alternative<double>(cell)
                   ? QVariant(std::get<double>(cell))
                   : QVariant();
    default:
        return columnHeaderData(column, role);
    }
}

QVariant columnHeaderData(const Column& column, int role) {
    if (role == Qt::TextAlignmentRole)
        return ((column.isNumeric() ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    if (role == Qt::ToolTipRole)
        return plainTooltip(shown(columnMeaning(column)));
    return role == Qt::DisplayRole ? shown(column.title) : role == columnKeyRole ? column.key : QVariant();
}

bool cellIsLess(const Cell& left, const Cell& right, Column::Kind kind) {
    if (left.index() != right.index())
        return left.index() < right.index();
    if (const auto* number = std::get_if<std::int64_t>(&left))
        return *number < std::get<std::int64_t>(right);
    if (const auto* share = std::get_if<double>(&left))
        return *share < std::get<double>(right);
    const Language language = UiLanguage::current();
    return displayText(left, kind, language).compare(displayText(right, kind, language), Qt::CaseInsensitive) < 0;
}

void TableModel::setTable(Table table) {
    beginResetModel();
    m_table = std::move(table);
    m_columns = m_table.columnsFor(Column::Audience::Readers);
    sortRows();
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table.rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const std::size_t column = m_columns[index.column()];
    return cellData(m_table.rows.at(rowOf(index), column), m_table.columns[column], role);
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= std::ssize(m_columns))
        return {};
    return columnHeaderData(m_table.columns[m_columns[section]], role);
}

void TableModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    m_sortColumn = column;
    m_sortOrder = order;
    sortRows();
    endResetModel();
}

void TableModel::sortRows() {
    m_order.resize(m_table.rows.size());
    std::iota(m_order.begin(), m_order.end(), 0);
    if (m_sortColumn < 0 || m_sortColumn >= std::ssize(m_columns))
        return;
    const std::size_t at = m_columns[m_sortColumn];
    const bool ascending = m_sortOrder == Qt::AscendingOrder;
    std::vector<Cell> cells;
    cells.reserve(m_order.size());
    for (const std::size_t row : m_order)
        cells.push_back(m_table.rows.at(row, at));
    std::ranges::stable_sort(m_order, [&](std::size_t left, std::size_t right) {
        return cellIsLess(cells[ascending ? left : right], cells[ascending ? right : left], m_table.columns[at].kind);
    });
}

QModelIndex TableModel::indexOfRow(std::size_t row) const {
    return index(static_cast<int>(std::ranges::find(m_order, row) - m_order.begin()), 0);
}

} // namespace npulens
