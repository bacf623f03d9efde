#pragma once

#include "core/analyses/timeline/highlights.h"
#include "core/analyses/timeline/lane_list.h"
#include "widgets/common/slice_painter.h"
#include "widgets/common/time_canvas.h"

class QScrollBar;

namespace npulens {

/// The lanes of the shown ranks, with their titles in the gutter.
class TimelineView : public TimeCanvas {
    Q_OBJECT

public:
    explicit TimelineView(Session& session);

    /// It belongs beside the view.
    QScrollBar* scrollBar() const { return m_scrollBar; }
    /// The selection stays if its rank does. Highlights go.
    void setRanks(std::vector<ShownRank> ranks);
    const std::vector<ShownRank>& ranks() const { return m_ranks; }
    const std::vector<LaneEntry>& entries() const { return m_entries; }
    void setLaneFilter(const QString& words);
    const QString& laneFilter() const { return m_choices.filter; }
    void setHighlights(Highlights highlights);
    const Highlights& highlights() const { return m_highlights; }

    const std::optional<Pick>& selection() const { return m_selection; }
    void select(std::optional<Pick> pick);
    /// Selects it, and unfolds, scrolls and pans until it can be seen.
    void goTo(Pick pick);
    /// On the common clock.
    TimeRange spanOf(Pick pick) const;
    /// A slice in a folded lane lies in its first row. Null if the lane is hidden.
    QRect rectOf(Pick pick) const;
    /// In the gutter.
    QRect titleRect(const LaneEntry& entry) const;
    /// From the selected kernel's operator to the kernel.
    std::vector<QLine> arrows() const;

Q_SIGNALS:
    void selectionChanged();

protected:
    void paintContent(QPainter& painter) override;
    void paintOverview(QPainter& painter, const TimeScale& scale, const QRect& area) override;
    void click(QPoint point) override;
    Text tooltipAt(QPoint point) const override;
    std::optional<TimeRange> selectedSpan() const override;
    bool scrollBy(int pixels) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    int rowHeight() const { return fontMetrics().height() + 2; }
    /// Where the lanes that scroll begin.
    int pinnedBottom() const;
    const Lane& laneOf(const LaneEntry& entry) const { return m_ranks[entry.shown].timeline->lanes[*entry.lane]; }
    const LaneEntry* entryAt(int y) const;
    const LaneEntry* entryOf(Pick pick) const;
    std::optional<Pick> pickAt(QPoint point) const;
    std::optional<Pick> neighbour(int key) const;
    void toggle(std::set<LaneChoices::Id>& set, LaneChoices::Id id);
    void relist();
    void addRows(const LaneEntry& entry);
    void paintEntry(QPainter& painter, const LaneEntry& entry);
    void paintSelection(QPainter& painter);

    std::shared_ptr<const Dataset> m_data;
    std::vector<ShownRank> m_ranks;
    LaneChoices m_choices;
    std::vector<LaneEntry> m_entries;
    Highlights m_highlights;
    std::optional<Pick> m_selection;
    SlicePainter m_slices;
    QScrollBar* m_scrollBar;
};

} // namespace npulens
