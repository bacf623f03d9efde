#include "widgets/common/table_actions.h"

#include "core/render/render.h"
#include "core/render/table_writers.h"
#include "widgets/common/column_layout.h"
#include "widgets/common/paths_in_use.h"
#include "widgets/common/table_model.h"
#include "widgets/state/ui_language.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QTreeView>

namespace npulens {
namespace {

/// What a view shows, as it is sorted and unfolded.
class ViewReader {
public:
    ViewReader(QAbstractItemView& view, const ColumnLayout& layout)
        : m_view(view), m_model(*view.model()), m_columns(layout.shownColumns()) {
        for (const int column : std::as_const(m_columns)) {
            const auto about = [&](int role) { return m_model.headerData(column, Qt::Horizontal, role); };
            m_table.columns.push_back(
                {{},
                 Text::literal(about(Qt::DisplayRole).toString()),
                 (about(Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0 ? Column::Kind::Id : Column::Kind::Text});
        }
    }

    Table table() {
        readRows({}, {});
        return std::move(m_table);
    }

    QStringList cellsOf(const QModelIndex& row) const {
        QStringList cells;
        for (const int column : m_columns)
            cells << printable(row.siblingAtColumn(column).data().toString());
        return cells;
    }

private:
    void readRows(const QModelIndex& parent, const QString& indent) {
        while (m_model.canFetchMore(parent))
            m_model.fetchMore(parent);
        const auto* tree = qobject_cast<const QTreeView*>(&m_view);
        for (int row = 0; row < m_model.rowCount(parent); ++row) {
            const QModelIndex index = m_model.index(row, 0, parent);
            QStringList cells = cellsOf(index);
            cells.first().prepend(indent);
            for (qsizetype at = 0; at < cells.size(); ++at)
                cells[at].prepend(QString(
                    qsizetype{2} * index.siblingAtColumn(m_columns[at]).data(treeDepthRole).toInt(), QChar::Nbsp));
            m_table.rows.stored().emplace_back(cells.begin(), cells.end());
            // Markdown would drop ordinary spaces.
            if (tree != nullptr && tree->isExpanded(index))
                readRows(index, indent + QString(2, QChar::Nbsp));
        }
    }

    QAbstractItemView& m_view;
    QAbstractItemModel& m_model;
    QList<int> m_columns;
    Table m_table;
};

QAction* addKeyedAction(QWidget* widget, const char* name, const Text& text, const QKeySequence& keys,
                        const std::function<void()>& act) {
    QAction* action = withText(widget->addAction(QString(), keys, widget, act), text);
    action->setObjectName(name);
    action->setShortcutContext(Qt::WidgetShortcut);
    return action;
}

void fillSortMenu(QMenu* menu, QHeaderView* header) {
    for (int place = 0; place < header->count(); ++place) {
        const int column = header->logicalIndex(place);
        if (header->model()->headerData(column, Qt::Horizontal, columnAbsentRole).toBool())
            continue;
        const bool isFalling =
            header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::DescendingOrder;
        QAction* action = menu->addAction(
            header->model()->headerData(column, Qt::Horizontal).toString().replace('&', "&&"), header,
            [=] { header->setSortIndicator(column, isFalling ? Qt::AscendingOrder : Qt::DescendingOrder); });
        action->setCheckable(header->sortIndicatorSection() == column);
        action->setChecked(true);
    }
}

} // namespace

QList<QAction*> addCopyActions(QWidget* widget, const std::function<std::vector<Table>()>& tables) {
    const auto copyWith = [widget, tables](Format format) {
        return [widget, tables, format] {
            QStringList texts;
            for (const Table& table : tables())
                texts << rendered({.sections = {{{}, {Listing{{}, table}}}}}, format,
                                  {UiLanguage::current(), exportMask(*widget)});
            QGuiApplication::clipboard()->setText(texts.join('\n'));
        };
    };
    return {addKeyedAction(widget, copyAsText, Text::tr("Copy table as text"), QKeySequence("Ctrl+Shift+C"),
                           copyWith(Format::Table)),
            addKeyedAction(widget, copyAsMarkdown, Text::tr("Copy table as Markdown"), QKeySequence("Ctrl+Shift+M"),
                           copyWith(Format::Markdown))};
}

ColumnLayout* addTableActions(QAbstractItemView* view, QHeaderView* header) {
    auto* columns = new ColumnLayout(header, view->objectName());
    addKeyedAction(view, "copyRow", Text::tr("Copy row"), QKeySequence::Copy, [view, columns] {
        if (view->currentIndex().isValid())
            QGuiApplication::clipboard()->setText(ViewReader(*view, *columns).cellsOf(view->currentIndex()).join('\t'));
    });
    addCopyActions(view, [view, columns] { return std::vector{ViewReader(*view, *columns).table()}; });
    const auto showMenu = [view, header, columns](QPoint point) {
        auto* menu = new QMenu(view);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addActions(view->actions());
        menu->addSeparator();
        fillSortMenu(menu->addMenu(shown(Text::tr("Sort by"))), header);
        columns->fillMenu(menu);
        menu->popup(point);
    };
    for (QAbstractItemView* part : std::initializer_list<QAbstractItemView*>{view, header}) {
        part->setContextMenuPolicy(Qt::CustomContextMenu);
        QObject::connect(part, &QWidget::customContextMenuRequested, view,
                         [part, showMenu](QPoint point) { showMenu(part->viewport()->mapToGlobal(point)); });
    }
    return columns;
}

} // namespace npulens
