#pragma once

#include "widgets/common/snapshot.h"
#include "widgets/common/table_model.h"

#include <QWidget>

class QLabel;
class QTableView;

namespace npulens {

class ColumnLayout;
class CompactHeader;

/// A sortable Table under its title. Rows go by the table's own numbers, whatever the order on screen.
class TablePane : public QWidget, public Restorable {
    Q_OBJECT

public:
    explicit TablePane(const char* name);

    void setTable(Table table);
    /// Whatever lazy rows refer to must live as long as the pointer.
    void shareTable(std::shared_ptr<const Table> table);
    /// For tables of any length. A long one is then sorted in a job, and can be exported but not copied.
    void expectLongTables(Jobs& jobs);
    const Table& table() const { return m_model->table(); }
    /// For a table whose tab names it.
    void setTitleVisible(bool isVisible);
    /// Shown in place of the rows while there are none.
    void setWhyEmpty(const Text& reason);
    /// In a table that is too wide, columns of words give way even if that does not make it fit.
    void keepFiguresInSight() { m_keepsFiguresInSight = true; }
    void sortBy(int column, Qt::SortOrder order);
    /// Signals nothing.
    void selectRow(std::optional<std::size_t> row);
    Restore snapshot() override;

Q_SIGNALS:
    /// By mouse or keyboard.
    void rowSelected(std::size_t row);
    /// By a click or Enter.
    void rowOpened(std::size_t row);
    /// Likewise, with the key of the column.
    void cellOpened(std::size_t row, const QString& column);

protected:
    /// Folds and unfolds a tree.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setFolded(std::size_t row, bool isFolded);
    void fitColumns();

    TableModel* m_model;
    QLabel* m_title;
    QTableView* m_view;
    CompactHeader* m_header;
    QLabel* m_whyEmpty;
    ColumnLayout* m_columns;
    bool m_isSelecting = false;
    bool m_keepsFiguresInSight = false;
};

} // namespace npulens
