#include "widgets/common/share_delegate.h"

#include "widgets/common/table_model.h"

#include <QApplication>
#include <QPainter>

namespace npulens {

int ShareDelegate::indentOf(const QModelIndex& index) {
    const QVariant depth = index.data(treeDepthRole);
    return depth.isValid() ? (depth.toInt() + 1) * levelWidth : 0;
}

void ShareDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyleOptionViewItem words = option;
    if (const int indent = std::min(indentOf(index), option.rect.width()); indent > 0) {
        words.rect.setLeft(option.rect.left() + indent);
        QStyleOptionViewItem margin = option;
        margin.rect.setWidth(indent);
        QApplication::style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &margin, painter, option.widget);
        if (const QVariant isFolded = index.data(treeFoldedRole); isFolded.isValid()) {
            margin.rect.setLeft(words.rect.left() - levelWidth);
            margin.state = QStyle::State_Enabled | QStyle::State_Children |
                           (isFolded.toBool() ? QStyle::State_None : QStyle::State_Open);
            QApplication::style()->drawPrimitive(QStyle::PE_IndicatorBranch, &margin, painter, option.widget);
        }
    }
    QStyledItemDelegate::paint(painter, words, index);
    if (const QVariant share = index.data(shareRole); share.isValid()) {
        QRect bar = option.rect.adjusted(3, 4, -3, -4);
        bar.setWidth(std::max(1, qRound(bar.width() * std::min(share.toDouble(), 1.0))));
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        QColor colour = option.palette.color(selected ? QPalette::HighlightedText : QPalette::Highlight);
        colour.setAlpha(80);
        painter->fillRect(bar, colour);
    }
}

QSize ShareDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(8 + indentOf(index), 6);
}

} // namespace npulens
