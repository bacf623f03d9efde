#pragma once

#include <QObject>
#include <QVariantMap>

class QHeaderView;
class QMenu;

namespace npulens {

/// The widths that the user gave a table's columns, and those that they hid. They are remembered by the columns' keys,
/// since one view shows several tables.
class ColumnLayout : public QObject {
public:
    ColumnLayout(QHeaderView* header, const QString& table);

    /// After the columns have changed or were sized to their contents.
    void apply();
    void fillMenu(QMenu* menu);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString keyOf(int column) const;
    void store() const;

    QHeaderView* m_header;
    QString m_part;
    QVariantMap m_widths;
    QStringList m_hidden;
    QList<int> m_widthsAtPress;
};

} // namespace npulens
