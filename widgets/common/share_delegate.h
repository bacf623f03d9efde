#pragma once

#include <QStyledItemDelegate>

namespace npulens {

/// Draws a bar behind any cell that has a share, and indents the cells of a tree.
class ShareDelegate : public QStyledItemDelegate {
public:
    static constexpr int levelWidth = 18;
    /// Where the words of a tree's cell begin, after the arrow that folds it. 0 for any other cell.
    static int indentOf(const QModelIndex& index);

    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace npulens
