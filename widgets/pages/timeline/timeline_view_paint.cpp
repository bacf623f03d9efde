#include "widgets/pages/timeline/timeline_view.h"

#include "core/query/grouping.h"
#include "widgets/pages/timeline/timeline_flags.h"
#include "widgets/state/theme.h"
#include <QScrollBar>

// The drawing of TimelineView; timeline_view.cpp has its geometry and input.
namespace npulens {

void TimelineView::paintContent(QPainter& painter) {
    const QRect content = contentRect();
    const int row = rowHeight();
    const auto isInSight = [&](const LaneEntry& entry) {
        const int top = entry.top * row - (entry.isPinned ? 0 : m_scrollBar->value());
        return top + entry.height * row > 0 && top < content.height();
    };
    m_slices.begin(*this, content, scale(), rowHeight(), m_highlights.count() > 0);
    for (const LaneEntry& entry : m_entries)
        if (entry.lane && isInSight(entry))
            addRows(entry);
    if (!m_slices.end(painter))
        QMetaObject::invokeMethod(this, qOverload<>(&QWidget::update), Qt::QueuedConnection);

    painter.fillRect(0, content.top(), content.left(), content.height(), palette().window());
    const int pinned = pinnedBottom();
    for (const LaneEntry& entry : m_entries) {
        if (isInSight(entry)) {
            painter.setClipRect(0, entry.isPinned ? content.top() : pinned, width(), height());
            paintEntry(painter, entry);
        }
    }
    painter.setClipRect(0, content.top(), width(), height());
    if (const LaneEntry* target = dropTarget()) {
        const QRect box = titleRect(*target);
        painter.fillRect(0, (target < currentEntry() ? box.top() : box.bottom()) - 1, width(), 3,
                         palette().highlight());
    }
    painter.setClipRect(content);
    if (pinned > content.top())
        painter.fillRect(0, pinned - 1, width(), 2, palette().highlight());
    QColor band(highlightColour);
    band.setAlpha(70);
    for (const TimeRange stretch : m_highlights.stretches())
        if (scale().view.overlaps(stretch.start, stretch.end))
            painter.fillRect(
                QRect(xOf(stretch.start), 0, std::max(3, xOf(stretch.end) - xOf(stretch.start)), height()) & content,
                band);
    paintSelection(painter);
}

void TimelineView::paintOverlay(QPainter& painter) {
    if (!m_ranks.empty())
        m_flags->paint(painter);
}

void TimelineView::addRows(const LaneEntry& entry) {
    const Lane& lane = laneOf(entry);
    const int top = titleRect(entry).top() - contentRect().top();
    const int firstVisible = entry.isPinned ? 0 : pinnedBottom() - contentRect().top();
    if (!lane.levels.isEmpty())
        m_slices.addLevels(m_ranks[entry.shown], lane, top, entry.height * rowHeight(), firstVisible);
    const auto rows = static_cast<std::uint32_t>(lane.rows.size());
    const auto shownRows = std::min<std::uint32_t>(entry.height, rows);
    for (std::uint32_t row = 0; row < shownRows; ++row)
        m_slices.add({m_ranks[entry.shown], lane, lane.rows[row], m_highlights.row(entry.shown, *entry.lane, row),
                      top + static_cast<int>(row) * rowHeight()},
                     firstVisible);
    // A folded lane still shows where its highlights are.
    for (std::uint32_t row = shownRows; row < rows; ++row)
        if (const auto hidden = m_highlights.row(entry.shown, *entry.lane, row); !hidden.empty())
            m_slices.add({m_ranks[entry.shown], lane, {}, hidden, top}, firstVisible);
}

void TimelineView::paintEntry(QPainter& painter, const LaneEntry& entry) {
    const QRect title = titleRect(entry);
    const QRect whole(0, title.top(), width(), title.height());
    const QColor text = palette().windowText().color();
    const QColor faint = mixed(palette().window().color(), text, 0.13);
    if (!entry.lane)
        painter.fillRect(whole, entry.parent ? mixed(palette().window().color(), text, 0.04) : faint);
    if (entry.id == m_current)
        painter.fillRect(title, mixed(palette().window().color(), palette().highlight().color(), 0.25));
    painter.fillRect(0, whole.bottom(), width(), 1, faint);

    QFont style = font();
    style.setBold(!entry.parent);
    painter.setFont(style);
    painter.setPen(text);
    const int indent = entry.depth == 0 ? 4 : entry.depth == 1 ? 8 : 20;
    QRect line(indent, title.top(), entry.lane ? title.width() - indent : width(), rowHeight());
    if (entry.canFold)
        painter.drawText(line, Qt::AlignVCenter, entry.isFolded ? "▸" : "▾");
    line.adjust(12, 0, -rowHeight(), 0);
    painter.drawText(line, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(entry.title, Qt::ElideMiddle, line.width()));
    if (!entry.lane)
        return;
    painter.setPen(entry.isPinned ? palette().highlight().color() : mixed(faint, text, 0.3));
    painter.drawText(QRect(line.right(), line.top(), rowHeight(), rowHeight()), Qt::AlignCenter,
                     entry.isPinned ? "●" : "○");

    if (const Lane& lane = laneOf(entry); !lane.levels.isEmpty()) {
        const auto level = [&](std::int64_t value) { return formatLevel(m_data->profile(), lane, value); };
        painter.setPen(mixed(faint, text, 0.65));
        painter.drawText(line.translated(0, rowHeight() - 2), Qt::AlignVCenter,
                         (lane.extremes.low < 0 ? level(lane.extremes.low) + " … " : QString("≤ ")) +
                             level(lane.extremes.high));
    }
}

void TimelineView::paintSelection(QPainter& painter) {
    if (!m_selection)
        return;
    const QColor ink = palette().text().color();
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(ink, 2));
    if (const QRect box = rectOf(*m_selection); !box.isNull())
        painter.drawRect(box & contentRect().adjusted(-4, -40, 4, 40));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink, 1.3));
    painter.setBrush(ink);
    for (const QLineF line : arrows()) {
        const auto barb = [&line](double angle) { return line.p2() + QLineF::fromPolar(8, line.angle() + angle).p2(); };
        painter.drawLine(line);
        painter.drawEllipse(line.p1(), 2, 2);
        painter.drawPolygon(QPolygonF({line.p2(), barb(160), barb(200)}));
    }
}

/// The first device's compute and exposed communication, and a mark for each highlight.
void TimelineView::paintOverview(QPainter& painter, const TimeScale& scale, const QRect& area) {
    std::vector<int> heights(area.width());
    std::vector<Block> blocks;
    for (std::size_t shown = 0; shown < m_ranks.size(); ++shown) {
        const TimeScale own{scale.view.shifted(-m_ranks[shown].shift), scale.width};
        const std::vector<Lane>& lanes = m_ranks[shown].timeline->lanes;
        for (const LaneKind kind : {LaneKind::Compute, LaneKind::ExposedCommunication}) {
            const auto lane = std::ranges::find(lanes, kind, [](const Lane& each) { return each.key.kind; });
            for (int x = 0; shown == 0 && lane != lanes.end() && x < area.width(); ++x) {
                const Ns start = own.timeAt(x);
                const Ns end = own.timeAt(x + 1);
                const int height = qRound(shareOf(lane->covered.within(start, end), end - start) * (area.height() - 5));
                heights[x] += height;
                painter.fillRect(x, area.height() - heights[x], 1, height, overlapColour(kind));
            }
        }
        for (std::uint32_t lane = 0; lane < lanes.size(); ++lane) {
            for (std::uint32_t row = 0; row < lanes[lane].rows.size(); ++row) {
                foldRow(m_highlights.row(shown, lane, row), own, blocks);
                for (const Block& block : blocks)
                    painter.fillRect(block.left, 0, std::max(2, block.right - block.left), 5, QColor(highlightColour));
            }
        }
    }
}

} // namespace npulens
