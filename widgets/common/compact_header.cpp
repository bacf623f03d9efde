#include "widgets/common/compact_header.h"

#include <QStyleOptionHeader>
#include <QTextBoundaryFinder>

namespace npulens {
namespace {

/// Breaks it where the two lines come out most alike. A short title stays on one line.
QString onTwoLines(const QString& title, const QFontMetrics& metrics) {
    QString best = title;
    int narrowest = metrics.horizontalAdvance(title);
    if (narrowest <= metrics.horizontalAdvance("000.00 ms"))
        return best;
    QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, title);
    for (qsizetype at = breaks.toNextBoundary(); at > 0 && at < title.size(); at = breaks.toNextBoundary()) {
        // Most Chinese words have two characters, so a break after an odd number of them would split one.
        const auto isHan = [](QChar letter) { return letter.script() == QChar::Script_Han; };
        const auto before = std::make_reverse_iterator(title.begin() + at);
        if (isHan(title[at]) && (std::find_if_not(before, title.rend(), isHan) - before) % 2 == 1)
            continue;
        const QString lines = title.left(at).trimmed() + '\n' + title.mid(at);
        if (const int width = metrics.size(0, lines).width(); width < narrowest) {
            narrowest = width;
            best = lines;
        }
    }
    return best;
}

} // namespace

void CompactHeader::setCompact(bool isCompact) {
    if (std::exchange(m_isCompact, isCompact) == isCompact || count() == 0)
        return;
    headerDataChanged(Qt::Horizontal, 0, count() - 1);
    Q_EMIT geometriesChanged();
}

QString CompactHeader::titleOf(int column) const {
    const QString title = model()->headerData(column, Qt::Horizontal).toString();
    if ((model()->headerData(column, Qt::Horizontal, Qt::TextAlignmentRole).toInt() & Qt::AlignLeft) == 0)
        return m_isCompact ? onTwoLines(title, fontMetrics()) : title;
    // Words keep their distance from the figures on their left, as in the cells below.
    return column > 0 ? "  " + title : title;
}

void CompactHeader::initStyleOptionForIndex(QStyleOptionHeader* option, int column) const {
    QHeaderView::initStyleOptionForIndex(option, column);
    option->text = titleOf(column);
}

QSize CompactHeader::sectionSizeFromContents(int column) const {
    const int margin = style()->pixelMetric(QStyle::PM_HeaderMargin, nullptr, this);
    const bool hasRoomForArrow = !m_isCompact || column == sortIndicatorSection();
    const QSize words = fontMetrics().size(0, titleOf(column));
    return {words.width() + 2 * margin + (hasRoomForArrow ? fontMetrics().height() : 6),
            std::max(QHeaderView::sectionSizeFromContents(column).height(), words.height() + 2 * margin + 2)};
}

} // namespace npulens
