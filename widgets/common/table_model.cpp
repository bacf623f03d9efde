#include "widgets/common/table_model.h"

#include "core/result/column_meaning.h"
#include "core/result/table_tree.h"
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
    if (role == columnOfNamesRole) {
        static const QStringList keys{"name",   "type",     "type_title", "item",  "label", "op",
                                      "kernel", "headline", "module",     "range", "shapes"};
        return column.kind == Column::Kind::Name || column.kind == Column::Kind::Shapes ||
               column.kind == Column::Kind::Frame || (column.kind == Column::Kind::Text && keys.contains(column.key));
    }
    return role == Qt::DisplayRole ? shown(column.title) : role == columnKeyRole ? column.key : QVariant();
}

RowOrder sortedRows(const Table& table, std::size_t column, Qt::SortOrder order, Language language,
                    Progress& progress) {
    // Making a cell, or its words, costs far more than comparing it.
    std::vector<std::tuple<std::size_t, std::int64_t, double, QString>> keys;
    keys.reserve(table.rows.size());
    progress.expect(static_cast<std::int64_t>(table.rows.size()));
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const Cell cell = table.rows.at(row, column);
        const auto* whole = std::get_if<std::int64_t>(&cell);
        const auto* real = std::get_if<double>(&cell);
        keys.emplace_back(cell.index(), whole != nullptr ? *whole : 0, real != nullptr ? *real : 0,
                          whole != nullptr || real != nullptr
                              ? QString()
                              : displayText(cell, table.columns[column].kind, language).toCaseFolded());
        progress.advance(1);
    }
    RowOrder rows(keys.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::stable_sort(rows, [&](std::size_t left, std::size_t right) {
        return order == Qt::AscendingOrder ? keys[left] < keys[right] : keys[right] < keys[left];
    });
    return rows;
}

void TableModel::setTable(std::shared_ptr<const Table> table) {
    beginResetModel();
    m_table = std::move(table);
    m_recentRows.clear();
    m_columns = m_table->columnsFor(Column::Audience::Readers);
    m_treeColumn = treeColumn(*m_table);
    if (!m_table->depthOf)
        m_tree.reset();
    else if (RowTree made(*m_table); !m_tree || !m_tree->isLike(made))
        m_tree = std::move(made);
    sortRows();
    endResetModel();
}

void TableModel::sortInJobs(Jobs& jobs, std::function<void()> stopped) {
    m_sorting.emplace(jobs, JobKind::View, Text::tr("Sorting…"));
    m_sortingStopped = std::move(stopped);
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_tree ? m_order.size() : m_table->rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const std::size_t column = m_columns[index.column()];
    const std::size_t row = rowOf(index);
    if (m_tree && column == m_treeColumn && role == treeDepthRole)
        return m_tree->depth(row);
    if (m_tree && column == m_treeColumn && role == treeFoldedRole && m_tree->hasChildren(row))
        return m_tree->isFolded(row);
    if (!m_recentRows.contains(row)) {
        if (m_recentRows.size() >= 256)
            m_recentRows.clear();
        m_recentRows[row] = m_table->rows[row];
    }
    return cellData(m_recentRows[row][column], m_table->columns[column], role);
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= std::ssize(m_columns))
        return {};
    return columnHeaderData(m_table->columns[m_columns[section]], role);
}

void TableModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    m_sortColumn = column;
    m_sortOrder = order;
    sortRows();
    endResetModel();
}

void TableModel::setOrder(RowOrder sorted) {
    if (m_tree)
        m_sortedTree = std::exchange(sorted, m_tree->rowsInSight(sorted));
    m_order = std::move(sorted);
}

void TableModel::setFolded(std::size_t row, bool isFolded) {
    if (!m_tree || !m_tree->hasChildren(row) || m_tree->isFolded(row) == isFolded)
        return;
    const int place = indexOfRow(row).row();
    m_tree->setFolded(row, isFolded);
    RowOrder order = m_tree->rowsInSight(m_sortedTree);
    const auto count = static_cast<int>(std::abs(std::ssize(order) - std::ssize(m_order)));
    if (isFolded) {
        beginRemoveRows({}, place + 1, place + count);
        m_order = std::move(order);
        endRemoveRows();
    } else {
        beginInsertRows({}, place + 1, place + count);
        m_order = std::move(order);
        endInsertRows();
    }
    Q_EMIT dataChanged(index(place, 0), index(place, columnCount({}) - 1));
}

void TableModel::sortRows() {
    setOrder({});
    if (m_sorting)
        m_sorting->drop();
    if (m_sortColumn < 0 || m_sortColumn >= std::ssize(m_columns))
        return;
    const auto work = [table = m_table, column = m_columns[m_sortColumn], order = m_sortOrder,
                       language = UiLanguage::current()](Progress& progress) {
        return sortedRows(*table, column, order, language, progress);
    };
    if (!m_sorting || !isLong()) {
        Progress unwatched;
        setOrder(work(unwatched));
        return;
    }
    m_sorting->start(
        work,
        [this](RowOrder order) {
            beginResetModel();
            setOrder(std::move(order));
            endResetModel();
        },
        [this](const Diagnostic&) { m_sortingStopped(); });
}

QModelIndex TableModel::indexOfRow(std::size_t row) const {
    return index(m_order.empty() ? static_cast<int>(row)
                                 : static_cast<int>(std::ranges::find(m_order, row) - m_order.begin()),
                 0);
}

} // namespace npulens
