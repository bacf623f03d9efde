#include "widgets/common/column_layout.h"

#include "widgets/common/table_model.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QEvent>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>

#include <numeric>

namespace npulens {

ColumnLayout::ColumnLayout(QHeaderView* header, const QString& table)
    : QObject(header), m_header(header), m_part("columns/" + table) {
    for (const QString& entry : preferences::layout(m_part + "/widths").toStringList())
        if (const int width = entry.section(':', -1).toInt(); width > 0)
            m_widths[entry.section(':', 0, -2)] = width;
    m_hidden = preferences::layout(m_part + "/hidden").toStringList();
    m_order = preferences::layout(m_part + "/order").toStringList();
    header->setSectionsMovable(true);
    header->viewport()->installEventFilter(this);
    connect(header, &QHeaderView::sectionMoved, this, [this] {
        if (!m_isApplying)
            rememberOrder();
    });
}

QString ColumnLayout::keyOf(int column) const {
    return m_header->model()->headerData(column, Qt::Horizontal, columnKeyRole).toString();
}

QString ColumnLayout::menuTitleOf(int column) const {
    return m_header->model()->headerData(column, Qt::Horizontal).toString().replace('&', "&&");
}

bool ColumnLayout::isAbsent(int column) const {
    return m_header->model()->headerData(column, Qt::Horizontal, columnAbsentRole).toBool();
}

void ColumnLayout::apply() {
    applyOrder();
    for (int column = 0; column < m_header->count(); ++column) {
        const QString key = keyOf(column);
        m_header->setSectionHidden(column, column > 0 && (m_hidden.contains(key) || isAbsent(column)));
        if (!m_widths.contains(key))
            continue;
        if (const int width = m_header->sectionSize(column); width > 0 && width != m_widths[key].toInt())
            m_usualWidths[key] = width;
        m_header->resizeSection(column, m_widths[key].toInt());
    }
}

/// The columns that the user has seen change places among themselves, and any other keeps its usual place.
void ColumnLayout::applyOrder() {
    QList<int> order = m_usualOrder;
    if (order.size() != m_header->count()) {
        order.resize(m_header->count());
        std::iota(order.begin(), order.end(), 0);
    }
    const auto isPlaced = [this](int column) {
        return m_order.contains(keyOf(column)) && (column > 0 || m_header->isFirstSectionMovable());
    };
    QList<int> placed;
    std::ranges::copy_if(order, std::back_inserter(placed), isPlaced);
    std::ranges::stable_sort(placed, {}, [this](int column) { return m_order.indexOf(keyOf(column)); });
    const QScopedValueRollback applying(m_isApplying, true);
    for (int place = 0; place < order.size(); ++place)
        m_header->moveSection(m_header->visualIndex(isPlaced(order[place]) ? placed.takeFirst() : order[place]), place);
}

void ColumnLayout::rememberOrder() {
    QStringList order;
    for (int place = 0; place < m_header->count(); ++place)
        order << keyOf(m_header->logicalIndex(place));
    // A column that this table lacks stays behind the one that it followed.
    for (qsizetype at = 0; at < m_order.size(); ++at)
        if (!order.contains(m_order[at]))
            order.insert(at == 0 ? 0 : order.indexOf(m_order[at - 1]) + 1, m_order[at]);
    m_order = order;
    store();
}

QList<int> ColumnLayout::shownColumns() const {
    QList<int> columns;
    for (int place = 0; place < m_header->count(); ++place)
        if (const int column = m_header->logicalIndex(place); !m_header->isSectionHidden(column))
            columns << column;
    return columns;
}

void ColumnLayout::store() const {
    QStringList widths;
    for (auto entry = m_widths.begin(); entry != m_widths.end(); ++entry)
        widths << entry.key() + ':' + entry->toString();
    preferences::setLayout(m_part + "/widths", widths);
    preferences::setLayout(m_part + "/hidden", m_hidden);
    preferences::setLayout(m_part + "/order", m_order);
}

void ColumnLayout::reset() {
    m_hidden.clear();
    m_order.clear();
    m_widths.clear();
    store();
    apply();
    for (int column = 0; column < m_header->count(); ++column)
        if (m_usualWidths.contains(keyOf(column)))
            m_header->resizeSection(column, m_usualWidths[keyOf(column)]);
    m_usualWidths.clear();
}

void ColumnLayout::fillMenu(QMenu* menu) {
    const auto addMenu = [menu](const char* name, const Text& title) {
        QMenu* part = menu->addMenu(shown(title));
        part->setObjectName(name);
        return part;
    };
    fillChoiceMenu(addMenu("chooseColumns", Text::tr("Columns")));
    fillMoveMenu(addMenu("moveColumns", Text::tr("Move a column")));
    QAction* action = menu->addAction(shown(Text::tr("Reset the columns")), this, &ColumnLayout::reset);
    action->setObjectName("resetColumns");
    action->setEnabled(!m_hidden.isEmpty() || !m_order.isEmpty() || !m_widths.isEmpty());
}

void ColumnLayout::fillChoiceMenu(QMenu* menu) {
    for (int place = 0; place < m_header->count(); ++place) {
        const int column = m_header->logicalIndex(place);
        // The first column names the rows, so it stays.
        if (column == 0 || isAbsent(column))
            continue;
        QAction* action = menu->addAction(menuTitleOf(column));
        action->setCheckable(true);
        action->setChecked(!m_header->isSectionHidden(column));
        connect(action, &QAction::toggled, this, [this, key = keyOf(column)](bool isShown) {
            m_hidden.removeAll(key);
            if (!isShown)
                m_hidden << key;
            store();
            apply();
        });
    }
}

void ColumnLayout::fillMoveMenu(QMenu* menu) {
    QList<int> columns = shownColumns();
    // A tree's branches are drawn in its first column.
    if (!m_header->isFirstSectionMovable())
        columns.removeAll(0);
    menu->setEnabled(columns.size() > 1);
    for (qsizetype at = 0; at < columns.size(); ++at) {
        QMenu* own = menu->addMenu(menuTitleOf(columns[at]));
        for (const auto& [title, target] : {std::pair(Text::tr("To the left"), at - 1),
                                            {Text::tr("To the right"), at + 1},
                                            {Text::tr("To the start"), 0},
                                            {Text::tr("To the end"), columns.size() - 1}}) {
            const auto move = [this, column = columns[at], other = columns.value(target)] {
                m_header->moveSection(m_header->visualIndex(column), m_header->visualIndex(other));
            };
            own->addAction(shown(title), this, move)
                ->setEnabled(target != at && target >= 0 && target < columns.size());
        }
    }
}

/// The header's own signal does not tell the user's resizing from ours.
bool ColumnLayout::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        m_widthsAtPress.clear();
        for (int column = 0; column < m_header->count(); ++column)
            m_widthsAtPress << m_header->sectionSize(column);
    } else if (event->type() == QEvent::MouseButtonRelease && m_widthsAtPress.size() == m_header->count()) {
        for (int column = 0; column < m_header->count(); ++column) {
            if (const int width = m_header->sectionSize(column); width > 0 && width != m_widthsAtPress[column]) {
                if (!m_widths.contains(keyOf(column)))
                    m_usualWidths[keyOf(column)] = m_widthsAtPress[column];
                m_widths[keyOf(column)] = width;
                store();
            }
        }
    }
    return QObject::eventFilter(watched, event);
}

} // namespace npulens
