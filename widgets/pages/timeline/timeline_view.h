#pragma once

#include "core/analyses/timeline/highlights.h"
#include "core/analyses/timeline/lane_list.h"
#include "widgets/common/slice_painter.h"
#include "widgets/common/time_canvas.h"

class QMenu;
class QScrollBar;

namespace npulens {

class TimelineFlags;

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
    /// From the selected kernel's operator to the kernel, or the flows into and out of a track's slice.
    std::vector<QLine> arrows() const;
    /// Those of the selection, in its rank.
    const std::vector<std::pair<SlicePlace, SlicePlace>>& flows() const { return m_flows; }
    TimelineFlags& flags() const { return *m_flags; }
    /// Which lanes are out of sight, and how to get them back. Empty if none are.
    Text whatIsHidden() const;

Q_SIGNALS:
    void selectionChanged();
    void hiddenLanesChanged();

protected:
    void paintContent(QPainter& painter) override;
    void paintOverview(QPainter& painter, const TimeScale& scale, const QRect& area) override;
    void paintOverlay(QPainter& painter) override;
    void click(QPoint point) override;
    Text tooltipAt(QPoint point) const override;
    std::optional<TimeRange> selectedSpan() const override;
    bool scrollBy(int pixels) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Command {
        Text title;
        QKeyCombination keys;
        bool isEnabled = true;
        std::function<void()> act;
    };

    /// The pointer's heights. It has none now until it has moved far enough.
    struct TitleDrag {
        int from = 0;
        std::optional<int> now;
    };

    int rowHeight() const { return fontMetrics().height() + 2; }
    /// Where the lanes that scroll begin.
    int pinnedBottom() const;
    const Lane& laneOf(const LaneEntry& entry) const { return m_ranks[entry.shown].timeline->lanes[*entry.lane]; }
    const LaneEntry* entryAt(int y) const;
    const LaneEntry* entryOf(Pick pick) const;
    std::optional<Pick> pickAt(QPoint point) const;
    std::optional<Pick> neighbour(int key) const;
    void toggleFold(LaneChoices::Id id);
    /// Until `box`, a part of the entry, is in sight.
    void scrollTo(const LaneEntry& entry, const QRect& box);
    void relist();
    void addRows(const LaneEntry& entry);
    void paintEntry(QPainter& painter, const LaneEntry& entry);
    void paintSelection(QPainter& painter);

    void makeMenus();
    std::vector<Command> laneCommands();
    std::vector<Command> flagCommands();
    void addCommands(QMenu& menu, const std::vector<Command>& commands);
    void fillLaneMenu(QMenu& menu);
    void fillFlagMenu(QMenu& menu);
    /// The one that the commands act on. Null if there is none in the list.
    const LaneEntry* currentEntry() const;
    std::vector<LaneEntry> everyEntry() const;
    /// It, and the lanes of its title on the other ranks.
    std::vector<LaneChoices::Id> namesakesOf(const LaneChoices::Id& id) const;
    /// `near` or what it stands under, if `moved` can take its place.
    const LaneEntry* siblingAt(const LaneEntry& moved, const LaneEntry* near) const;
    const LaneEntry* dropTarget() const;
    void pin(const std::vector<LaneChoices::Id>& ids, bool pins);
    void hideLanes(const std::vector<LaneChoices::Id>& ids);
    void stepCurrent(int by);
    void moveCurrent(int by);
    TimeRange placeForFlag() const;
    void addFlag(TimeRange span);

    std::shared_ptr<const Dataset> m_data;
    std::vector<ShownRank> m_ranks;
    LaneChoices m_choices;
    std::vector<LaneEntry> m_entries;
    Highlights m_highlights;
    std::optional<Pick> m_selection;
    SlicePainter m_slices;
    QScrollBar* m_scrollBar;
    TimelineFlags* m_flags;
    QMenu* m_laneMenu = nullptr;
    QString m_hiddenNote;
    std::vector<std::pair<SlicePlace, SlicePlace>> m_flows;
    std::optional<LaneChoices::Id> m_current;
    std::optional<TitleDrag> m_titleDrag;
};

} // namespace npulens
