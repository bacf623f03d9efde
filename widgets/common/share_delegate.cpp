#include "widgets/common/share_delegate.h"

#include "widgets/common/fitted_name.h"
#include "widgets/common/table_model.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QPainter>

namespace npulens {

ShareDelegate::ShareDelegate(QAbstractItemView* view) : QStyledItemDelegate(view) {
    const auto forget = [this] { m_fittedNames.clear(); };
    connect(view->model(), &QAbstractItemModel::modelReset, this, forget);
    connect(view->model(), &QAbstractItemModel::layoutChanged, this, forget);
}

void ShareDelegate::paintName(QPainter* painter, QStyleOptionViewItem option, const QModelIndex& index) const {
    initStyleOption(&option, index);
    const QStyle* style = option.widget != nullptr ? option.widget->style() : QApplication::style();
    const int margins = 2 * (style->pixelMetric(QStyle::PM_FocusFrameHMargin, nullptr, option.widget) + 1);
    const int width = style->subElementRect(QStyle::SE_ItemViewItemText, &option, option.widget).width() - margins;
    const std::pair key(option.text, width);
    if (!m_fittedNames.contains(key)) {
        constexpr int reach = 12;
        constexpr qsizetype mostKept = 2000;
        const bool fits = option.text.size() < width && option.fontMetrics.horizontalAdvance(option.text) <= width;
        QStringList neighbours;
        for (int row = std::max(0, index.row() - reach); !fits && row <= index.row() + reach; ++row)
            neighbours << index.siblingAtRow(row).data().toString();
        if (m_fittedNames.size() >= mostKept)
            m_fittedNames.clear();
        m_fittedNames.insert(key, fits ? option.text : fittedName(option.text, neighbours, option.fontMetrics, width));
    }
    option.text = m_fittedNames.value(key);
    style->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
}

int ShareDelegate::indentOf(const QModelIndex& index) {
    const QVariant depth = index.data(treeDepthRole);
    // Words must not touch the figures of the column on their left.
    const bool isOfWords = index.column() > 0 && (index.data(Qt::TextAlignmentRole).toInt() & Qt::AlignLeft) != 0;
    return depth.isValid() ? (depth.toInt() + 1) * levelWidth : isOfWords ? 8 : 0;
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
    if (index.model()->headerData(index.column(), Qt::Horizontal, columnOfNamesRole).toBool())
        paintName(painter, words, index);
    else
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
