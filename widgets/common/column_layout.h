#pragma once

#include <QObject>
#include <QVariantMap>

class QHeaderView;
class QMenu;

namespace npulens {

/// The order and widths that the user gave a table's columns, and those that they hid. They are remembered by the
/// columns' keys, since one view shows several tables.
class ColumnLayout : public QObject {
public:
    ColumnLayout(QHeaderView* header, const QString& table);

    /// The model's columns from left to right until the user moves one, where that is not the model's own order.
    void setUsualOrder(const QList<int>& columns) { m_usualOrder = columns; }
    /// After the columns have changed or were sized to their contents.
    void apply();
    /// The model's columns from left to right, without the hidden ones.
    QList<int> shownColumns() const;
    /// Adds the items that choose, move and reset the columns.
    void fillMenu(QMenu* menu);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString keyOf(int column) const;
    QString menuTitleOf(int column) const;
    bool isAbsent(int column) const;
    void applyOrder();
    void rememberOrder();
    void fillChoiceMenu(QMenu* menu);
    void fillMoveMenu(QMenu* menu);
    void reset();
    void store() const;

    QHeaderView* m_header;
    QString m_part;
    QVariantMap m_widths;
    QStringList m_hidden;
    QStringList m_order;
    QList<int> m_usualOrder;
    QHash<QString, int> m_usualWidths; ///< Of the columns in m_widths, for a reset.
    QList<int> m_widthsAtPress;
    bool m_isApplying = false;
};

} // namespace npulens
