#include "widgets/common/share_delegate.h"

#include "widgets/common/table_model.h"

#include <QPainter>

namespace npulens {

void ShareDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyledItemDelegate::paint(painter, option, index);
    if (const QVariant share = index.data(shareRole); share.isValid()) {
        QRect bar = option.rect.adjusted(3, 4, -3, -4);
        bar.setWidth(std::max(1, qRound(bar.width() * share.toDouble())));
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        QColor colour = option.palette.color(selected ? QPalette::HighlightedText : QPalette::Highlight);
        colour.setAlpha(80);
        painter->fillRect(bar, colour);
    }
}

QSize ShareDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(8, 6);
}

} // namespace npulens
