#include "widgets/common/table_pane.h"

#include "core/result/table_tree.h"
#include "widgets/common/column_layout.h"
#include "widgets/common/compact_header.h"
#include "widgets/common/share_delegate.h"
#include "widgets/common/table_actions.h"
#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QShortcut>
#include <QTableView>

namespace npulens {

TablePane::TablePane(const char* name)
    : m_model(new TableModel(this)), m_title(new QLabel), m_view(new QTableView), m_header(new CompactHeader(m_view)),
      m_whyEmpty(new QLabel) {
    m_title->setTextFormat(Qt::PlainText);
    m_title->setStyleSheet("font-weight: bold; padding: 5px 4px 3px;");
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_view->setObjectName(name);
    m_view->setHorizontalHeader(m_header);
    m_view->setModel(m_model);
    m_view->setItemDelegate(new ShareDelegate(m_view));
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->setSelectionMode(QAbstractItemView::SingleSelection);
    m_view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->setAlternatingRowColors(true);
    m_view->setShowGrid(false);
    m_view->setWordWrap(false);
    m_view->setTabKeyNavigation(false);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    QHeaderView* header = m_view->horizontalHeader();
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSectionsClickable(true);
    header->setMaximumSectionSize(480);
    m_view->setSortingEnabled(true);
    m_columns = addTableActions(m_view, header);

    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty() && !m_isSelecting)
                    Q_EMIT rowSelected(m_model->rowOf(selected.first().topLeft()));
            });
    const auto open = [this] {
        const QModelIndex cell = m_view->currentIndex();
        if (!cell.isValid())
            return;
        const std::size_t row = m_model->rowOf(cell);
        Q_EMIT cellOpened(row,
                          QString(table().columns[table().columnsFor(Column::Audience::Readers)[cell.column()]].key));
        Q_EMIT rowOpened(row);
    };
    connect(m_view, &QTableView::clicked, this, open);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
        new QShortcut(key, m_view, open, Qt::WidgetShortcut);
    m_view->installEventFilter(this);
    m_view->viewport()->installEventFilter(this);

    m_whyEmpty->setObjectName(QString(name) + "WhyEmpty");
    m_whyEmpty->setTextFormat(Qt::PlainText);
    m_whyEmpty->setWordWrap(true);
    m_whyEmpty->setAlignment(Qt::AlignTop | Qt::AlignLeft);
    m_whyEmpty->setForegroundRole(QPalette::PlaceholderText);
    (new QVBoxLayout(m_view->viewport()))->addWidget(m_whyEmpty);
    m_whyEmpty->hide();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_title);
    layout->addWidget(m_view, 1);
}

void TablePane::setTable(Table table) {
    shareTable(std::make_shared<const Table>(std::move(table)));
}

void TablePane::expectLongTables(Jobs& jobs) {
    m_model->sortInJobs(jobs, [this] { sortBy(-1, Qt::AscendingOrder); });
}

void TablePane::shareTable(std::shared_ptr<const Table> table) {
    m_title->setText(shown(table->title));
    m_view->setAccessibleName(m_title->text());
    m_whyEmpty->setVisible(table->rows.empty());
    m_view->viewport()->setCursor(table->leadOf ? Qt::PointingHandCursor : Qt::ArrowCursor);
    m_model->setTable(std::move(table));
    for (const char* copying : {copyAsText, copyAsMarkdown})
        m_view->findChild<QAction*>(copying)->setEnabled(!m_model->isLong());
    // Measuring text is slow, so a wide table is sized from fewer rows.
    m_view->horizontalHeader()->setResizeContentsPrecision(
        std::clamp(300 / std::max(1, m_model->columnCount({})), 8, 30));
    fitColumns();
}

void TablePane::setWhyEmpty(const Text& reason) {
    m_whyEmpty->setText(shown(reason));
}

/// A table that is too wide first puts its titles on two lines, and then narrows its columns of words.
void TablePane::fitColumns() {
    // Room is kept for a scroll bar, whose coming would otherwise change the columns and the header's height again.
    const int room = m_view->contentsRect().width() - m_view->verticalScrollBar()->sizeHint().width();
    for (const bool isCompact : {false, true}) {
        m_header->setCompact(isCompact);
        m_view->resizeColumnsToContents();
        if (m_header->length() <= room)
            break;
    }
    const std::vector<std::size_t> columns = table().columnsFor(Column::Audience::Readers);
    // The few rows that were measured may all have short names.
    for (int column = 0; column < std::ssize(columns) && m_model->isLong(); ++column)
        if (table().columns[columns[column]].kind == Column::Kind::Name)
            m_view->setColumnWidth(column,
                                   std::max(m_view->columnWidth(column), fontMetrics().averageCharWidth() * 28));
    const auto spareBeyond = [&](int widest, int column) {
        return table().columns[columns[column]].isNumeric() ? 0 : std::max(0, m_view->columnWidth(column) - widest);
    };
    const auto fitsWith = [&, excess = m_header->length() - room](int widest) {
        int spare = 0;
        for (int column = 0; column < std::ssize(columns); ++column)
            spare += spareBeyond(widest, column);
        return spare >= excess;
    };
    // The widest give way first. If the table has to scroll anyway, its names had better stay readable.
    const int letter = fontMetrics().averageCharWidth();
    const int narrowest = letter * (m_keepsFiguresInSight ? 14 : fitsWith(letter * 22) ? 22 : 30);
    int widest = m_header->maximumSectionSize();
    while (widest > narrowest && !fitsWith(widest))
        widest -= 2;
    for (int column = 0; column < std::ssize(columns); ++column)
        m_view->setColumnWidth(column, m_view->columnWidth(column) - spareBeyond(widest, column));
    m_columns->apply();
}

void TablePane::setTitleVisible(bool isVisible) {
    m_title->setVisible(isVisible);
}

void TablePane::setFolded(std::size_t row, bool isFolded) {
    m_model->setFolded(row, isFolded);
    const std::vector<std::size_t> shownColumns = table().columnsFor(Column::Audience::Readers);
    const auto column = static_cast<int>(std::ranges::find(shownColumns, treeColumn(table())) - shownColumns.begin());
    const int before = m_view->columnWidth(column);
    m_view->resizeColumnToContents(column);
    m_view->setColumnWidth(column, std::max(before, m_view->columnWidth(column)));
}

bool TablePane::eventFilter(QObject* watched, QEvent* event) {
    const RowTree* tree = m_model->tree();
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize && watched == m_view &&
        static_cast<QResizeEvent*>(event)->size().width() != static_cast<QResizeEvent*>(event)->oldSize().width())
        fitColumns();
    // A chosen row stays in sight while the page settles around the table.
    if (type == QEvent::Resize && watched == m_view && m_view->selectionModel()->hasSelection() &&
        m_view->viewport()->rect().intersects(m_view->visualRect(m_view->currentIndex())))
        QMetaObject::invokeMethod(
            m_view, [this] { m_view->scrollTo(m_view->currentIndex()); }, Qt::QueuedConnection);
    if (tree != nullptr && type == QEvent::KeyPress && m_view->currentIndex().isValid()) {
        const auto* press = static_cast<QKeyEvent*>(event);
        const int key = press->modifiers().testFlag(Qt::AltModifier) ? 0 : press->key();
        const std::size_t row = m_model->rowOf(m_view->currentIndex());
        if (tree->hasChildren(row) && key == (tree->isFolded(row) ? Qt::Key_Right : Qt::Key_Left)) {
            setFolded(row, key == Qt::Key_Left);
            return true;
        }
        if (const auto parent = tree->parent(row); parent && key == Qt::Key_Left) {
            m_view->setCurrentIndex(m_model->indexOfRow(*parent));
            return true;
        }
    } else if (tree != nullptr && watched == m_view->viewport() &&
               (type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick ||
                type == QEvent::MouseButtonRelease)) {
        const QPoint point = static_cast<QMouseEvent*>(event)->pos();
        const QModelIndex cell = m_view->indexAt(point);
        const QVariant isFolded = cell.data(treeFoldedRole);
        if (isFolded.isValid() && point.x() < m_view->visualRect(cell).left() + ShareDelegate::indentOf(cell)) {
            if (type != QEvent::MouseButtonRelease)
                setFolded(m_model->rowOf(cell), !isFolded.toBool());
            return true;
        }
    }
    return QWidget::eventFilter(watched, event);
}

void TablePane::sortBy(int column, Qt::SortOrder order) {
    m_view->sortByColumn(column, order);
}

void TablePane::selectRow(std::optional<std::size_t> row) {
    const QScopedValueRollback selecting(m_isSelecting, true);
    // A table that was just filled cannot scroll to the row until it has been laid out.
    m_view->doItemsLayout();
    m_view->setCurrentIndex(row ? m_model->indexOfRow(*row) : QModelIndex());
}

Restore TablePane::snapshot() {
    const QModelIndexList selected = m_view->selectionModel()->selectedRows();
    if (selected.isEmpty())
        return {};
    return [this, row = m_model->rowOf(selected.first()), count = table().rows.size()] {
        if (count == table().rows.size())
            m_view->setCurrentIndex(m_model->indexOfRow(row));
    };
}

} // namespace npulens
