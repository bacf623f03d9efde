#include "widgets/common/table_model.h"

#include "widgets/state/ui_language.h"

#include <algorithm>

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
    return role == Qt::DisplayRole ? shown(column.title) : QVariant();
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
    return cellData(m_table.rows[index.row()][column], m_table.columns[column], role);
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= std::ssize(m_columns))
        return {};
    return columnHeaderData(m_table.columns[m_columns[section]], role);
}

void TableModel::sort(int column, Qt::SortOrder order) {
    if (column < 0 || column >= std::ssize(m_columns))
        return;
    const std::size_t at = m_columns[column];
    beginResetModel();
    std::ranges::stable_sort(m_table.rows, [&](const std::vector<Cell>& left, const std::vector<Cell>& right) {
        const bool ascending = order == Qt::AscendingOrder;
        return cellIsLess((ascending ? left : right)[at], (ascending ? right : left)[at], m_table.columns[at].kind);
    });
    endResetModel();
}

} // namespace npulens
