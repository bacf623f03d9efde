#include "widgets/common/wrapping_row.h"

#include <algorithm>

namespace npulens {
namespace {

/// Text that wraps could shrink to its longest word, and a field to a few letters, but nobody could read them then.
int leastReadableWidth(const QLayoutItem& item) {
    const int readable = item.hasHeightForWidth() ? 260 : 80;
    return std::max(item.minimumSize().width(), std::min(item.sizeHint().width(), readable));
}

/// Items first grow to the width that they ask for. Fields and wrapped text then share what is left.
std::vector<int> widthsInLine(const std::vector<QLayoutItem*>& line, int room) {
    std::vector<int> widths;
    widths.reserve(line.size());
    for (const QLayoutItem* item : line)
        widths.push_back(std::min(leastReadableWidth(*item), room));
    for (const int width : widths)
        room -= width;
    for (const bool beyondHint : {false, true}) {
        const auto wishOf = [&](std::size_t at) {
            const QLayoutItem& item = *line[at];
            const bool grows = item.hasHeightForWidth() || item.expandingDirections().testFlag(Qt::Horizontal);
            const int widest = item.hasHeightForWidth() ? 2000 : 420;
            const int wanted = beyondHint && grows ? widest : item.sizeHint().width();
            return std::max(0, std::min(wanted, item.maximumSize().width()) - widths[at]);
        };
        int wishes = 0;
        for (std::size_t at = 0; at < line.size(); ++at)
            wishes += wishOf(at);
        for (std::size_t at = 0; at < line.size() && wishes > 0 && room > 0; ++at) {
            const int wish = wishOf(at);
            const int granted = std::min(wish, room * wish / wishes);
            widths[at] += granted;
            room -= granted;
            wishes -= wish;
        }
    }
    return widths;
}

int heightAtWidth(const QLayoutItem& item, int width) {
    return item.hasHeightForWidth() ? item.heightForWidth(width) : item.sizeHint().height();
}

} // namespace

QLayoutItem* WrappingRow::itemAt(int index) const {
    return index >= 0 && index < count() ? m_items[index].get() : nullptr;
}

QLayoutItem* WrappingRow::takeAt(int index) {
    if (index < 0 || index >= count())
        return nullptr;
    QLayoutItem* item = m_items[index].release();
    m_items.erase(m_items.begin() + index);
    return item;
}

std::vector<WrappingRow::Line> WrappingRow::linesFor(int room) const {
    std::vector<Line> lines;
    int used = 0;
    for (const auto& item : m_items) {
        if (item->isEmpty())
            continue;
        const int width = leastReadableWidth(*item);
        if (lines.empty() || used + width > room) {
            lines.emplace_back();
            used = 0;
        }
        lines.back().push_back(item.get());
        used += width + spacing();
    }
    return lines;
}

std::vector<std::pair<QLayoutItem*, QRect>> WrappingRow::arrange(const QRect& rect) const {
    const QRect inside = rect.marginsRemoved(contentsMargins());
    std::vector<std::pair<QLayoutItem*, QRect>> places;
    int top = inside.top();
    for (const Line& line : linesFor(inside.width())) {
        const std::vector<int> widths =
            widthsInLine(line, inside.width() - spacing() * (static_cast<int>(line.size()) - 1));
        int tallest = 0;
        for (std::size_t at = 0; at < line.size(); ++at)
            tallest = std::max(tallest, heightAtWidth(*line[at], widths[at]));
        int left = inside.left();
        for (std::size_t at = 0; at < line.size(); ++at) {
            const int height = heightAtWidth(*line[at], widths[at]);
            places.emplace_back(line[at], QRect(left, top + (tallest - height) / 2, widths[at], height));
            left += widths[at] + spacing();
        }
        top += tallest + spacing();
    }
    return places;
}

int WrappingRow::heightForWidth(int width) const {
    int bottom = contentsMargins().top();
    for (const auto& [item, place] : arrange({0, 0, width, 0}))
        bottom = std::max(bottom, place.top() + place.height());
    return bottom + contentsMargins().bottom();
}

QSize WrappingRow::minimumSize() const {
    QSize size(0, 0);
    for (const auto& item : m_items)
        size = size.expandedTo(item->minimumSize());
    return size.grownBy(contentsMargins());
}

QSize WrappingRow::sizeHint() const {
    int width = contentsMargins().left() + contentsMargins().right();
    for (const auto& item : m_items)
        width += item->isEmpty() ? 0 : item->sizeHint().width() + spacing();
    return {width, heightForWidth(width)};
}

void WrappingRow::setGeometry(const QRect& rect) {
    QLayout::setGeometry(rect);
    for (const auto& [item, place] : arrange(rect))
        item->setGeometry(place);
}

} // namespace npulens
