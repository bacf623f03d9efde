#pragma once

#include <QStyledItemDelegate>

namespace npulens {

/// Draws a bar behind any cell that has a share, indents the cells of a tree, and cuts names that do not fit.
class ShareDelegate : public QStyledItemDelegate {
public:
    static constexpr int levelWidth = 18;
    /// Where the words of a cell begin. In a tree that is after the arrow that folds the row.
    static int indentOf(const QModelIndex& index);

    /// `view` has its model.
    explicit ShareDelegate(QAbstractItemView* view);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    void paintName(QPainter* painter, QStyleOptionViewItem option, const QModelIndex& index) const;

    /// By the whole name and the width, until the rows change.
    mutable QHash<std::pair<QString, int>, QString> m_fittedNames;
};

} // namespace npulens
