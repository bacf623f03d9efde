#include "widgets/common/column_layout.h"

#include "widgets/common/table_model.h"
#include "widgets/state/preferences.h"

#include <QEvent>
#include <QHeaderView>
#include <QMenu>

namespace npulens {

ColumnLayout::ColumnLayout(QHeaderView* header, const QString& table)
    : QObject(header), m_header(header), m_part("columns/" + table) {
    for (const QString& entry : preferences::layout(m_part + "/widths").toStringList())
        if (const int width = entry.section(':', -1).toInt(); width > 0)
            m_widths[entry.section(':', 0, -2)] = width;
    m_hidden = preferences::layout(m_part + "/hidden").toStringList();
    header->viewport()->installEventFilter(this);
}

QString ColumnLayout::keyOf(int column) const {
    return m_header->model()->headerData(column, Qt::Horizontal, columnKeyRole).toString();
}

void ColumnLayout::apply() {
    for (int column = 0; column < m_header->count(); ++column) {
        m_header->setSectionHidden(column, column > 0 && m_hidden.contains(keyOf(column)));
        if (m_widths.contains(keyOf(column)))
            m_header->resizeSection(column, m_widths[keyOf(column)].toInt());
    }
}

void ColumnLayout::store() const {
    QStringList widths;
    for (auto entry = m_widths.begin(); entry != m_widths.end(); ++entry)
        widths << entry.key() + ':' + entry->toString();
    preferences::setLayout(m_part + "/widths", widths);
    preferences::setLayout(m_part + "/hidden", m_hidden);
}

void ColumnLayout::fillMenu(QMenu* menu) {
    // The first column names the rows, so it stays.
    for (int column = 1; column < m_header->count(); ++column) {
        QAction* action =
            menu->addAction(m_header->model()->headerData(column, Qt::Horizontal).toString().replace('&', "&&"));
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

/// The header's own signal does not tell the user's resizing from ours.
bool ColumnLayout::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        m_widthsAtPress.clear();
        for (int column = 0; column < m_header->count(); ++column)
            m_widthsAtPress << m_header->sectionSize(column);
    } else if (event->type() == QEvent::MouseButtonRelease && m_widthsAtPress.size() == m_header->count()) {
        for (int column = 0; column < m_header->count(); ++column) {
            if (const int width = m_header->sectionSize(column); width > 0 && width != m_widthsAtPress[column]) {
                m_widths[keyOf(column)] = width;
                store();
            }
        }
    }
    return QObject::eventFilter(watched, event);
}

} // namespace npulens
