#include "widgets/common/levels_painter.h"

#include "core/query/grouping.h"

namespace npulens {

void paintLevels(QPainter& painter, const Levels& levels, const TimeScale& scale, const QRect& area, std::int64_t top,
                 const QColor& line, const QColor& fill) {
    const auto yOf = [&](std::int64_t value) {
        return area.bottom() - qRound(shareOf(value, top) * (area.height() - 2));
    };
    constexpr std::pair empty(-1, -1);
    const auto columnAt = [&](int x) {
        const auto extremes = x < area.width() ? levels.within(scale.timeAt(x), scale.timeAt(x + 1)) : std::nullopt;
        return extremes ? std::pair(yOf(extremes->high), yOf(extremes->low)) : empty;
    };
    // Equal neighbours are drawn as one.
    auto column = columnAt(0);
    for (int first = 0, x = 1; x <= area.width(); ++x) {
        const auto next = columnAt(x);
        if (next == column)
            continue;
        if (column != empty && fill.isValid())
            painter.fillRect(area.left() + first, column.second, x - first, area.bottom() - column.second + 1, fill);
        if (column != empty)
            painter.fillRect(area.left() + first, column.first - 1, x - first, column.second - column.first + 2, line);
        column = next;
        first = x;
    }
}

} // namespace npulens
