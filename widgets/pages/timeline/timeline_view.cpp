#include "widgets/pages/timeline/timeline_view.h"

#include "core/base/format.h"
#include "core/query/grouping.h"
#include "widgets/pages/timeline/timeline_flags.h"
#include "widgets/state/ui_language.h"

#include <QApplication>
#include <QScrollBar>

namespace npulens {

TimelineView::TimelineView(Session& session)
    : TimeCanvas(session, QFontMetrics(QApplication::font()).horizontalAdvance("Operators, autograd thread") + 44),
      m_scrollBar(new QScrollBar), m_flags(new TimelineFlags(session, *this)) {
    makeMenus();
    connect(m_scrollBar, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
}

void TimelineView::setRanks(std::vector<ShownRank> ranks) {
    const auto data = session().wholeData();
    if (!m_data || m_data->profile().strings != data->profile().strings)
        m_choices = {.filter = m_choices.filter};
    m_data = data;
    m_slices.reset(data);
    std::optional<Pick> kept;
    for (std::size_t shown = 0; m_selection && shown < ranks.size(); ++shown)
        if (ranks[shown].timeline == m_ranks[m_selection->shown].timeline)
            kept = {shown, m_selection->place};
    m_ranks = std::move(ranks);
    m_highlights = {};
    m_selection.reset();
    if (!m_ranks.empty())
        m_flags->follow();

    std::optional<TimeRange> extent;
    std::optional<TimeRange> home;
    const Filter& filter = session().filter();
    for (const ShownRank& rank : m_ranks) {
        if (const TimeRange own = rank.timeline->extent.shifted(rank.shift); !rank.timeline->lanes.empty())
            extent = own.united(extent.value_or(own));
        if (const auto steps = data->profile().ranks[rank.index].spanOfSteps(filter.steps))
            home = steps->shifted(rank.shift).united(home.value_or(steps->shifted(rank.shift)));
    }
    setExtent(extent.value_or(TimeRange()),
              filter.time ? filter.time->range : home.value_or(extent.value_or(TimeRange())));
    relist();
    select(kept);
}

void TimelineView::setLaneFilter(const QString& words) {
    m_choices.filter = words;
    relist();
}

void TimelineView::setHighlights(Highlights highlights) {
    m_highlights = std::move(highlights);
    m_choices.needed.clear();
    for (const auto& [shown, lane] : m_highlights.lanes())
        m_choices.needed.insert({m_ranks[shown].index, m_ranks[shown].timeline->lanes[lane].key});
    if (const LaneEntry* selected = m_selection ? entryOf(*m_selection) : nullptr)
        m_choices.needed.insert(selected->id);
    outdateOverview();
    relist();
}

void TimelineView::relist() {
    m_entries =
        m_data ? listLanes(m_data->profile(), m_ranks, m_choices, UiLanguage::current()) : std::vector<LaneEntry>();
    const int rows = m_entries.empty() ? 0 : m_entries.back().top + m_entries.back().height;
    m_scrollBar->setRange(0, std::max(0, rows * rowHeight() - contentRect().height()));
    m_scrollBar->setPageStep(contentRect().height());
    m_scrollBar->setSingleStep(rowHeight());
    update();
    if (const QString hidden = whatIsHidden().in(Language::English); std::exchange(m_hiddenNote, hidden) != hidden)
        Q_EMIT hiddenLanesChanged();
}

Text TimelineView::whatIsHidden() const {
    const auto isShown = [this](const LaneChoices::Id& id) {
        return std::ranges::find(m_ranks, id.first, &ShownRank::index) != m_ranks.end();
    };
    const std::int64_t hidden = std::ranges::count_if(m_choices.hidden, isShown);
    return Text::sentences({m_choices.isBrief(m_ranks.size()) && m_choices.filter.isEmpty()
                                ? Text::tr("Only phases and kernels are shown; C shows every lane.")
                                : Text(),
                            hidden > 0 ? Text::tr("Hidden lanes: %1; U shows them.").arg(hidden) : Text()});
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
    relist();
}

bool TimelineView::scrollBy(int pixels) {
    m_scrollBar->setValue(m_scrollBar->value() + pixels);
    return true;
}

int TimelineView::pinnedBottom() const {
    const auto first = std::ranges::find(m_entries, false, &LaneEntry::isPinned);
    return contentRect().top() + (first == m_entries.end() ? 0 : first->top * rowHeight());
}

QRect TimelineView::titleRect(const LaneEntry& entry) const {
    return {0, contentRect().top() + entry.top * rowHeight() - (entry.isPinned ? 0 : m_scrollBar->value()),
            contentRect().left(), entry.height * rowHeight()};
}

const LaneEntry* TimelineView::entryAt(int y) const {
    const auto found =
        std::ranges::find_if(m_entries, [&](const LaneEntry& entry) { return titleRect(entry).contains(0, y); });
    return found == m_entries.end() ? nullptr : &*found;
}

const LaneEntry* TimelineView::entryOf(Pick pick) const {
    const auto found = std::ranges::find_if(
        m_entries, [&](const LaneEntry& entry) { return entry.shown == pick.shown && entry.lane == pick.place.lane; });
    return found == m_entries.end() ? nullptr : &*found;
}

TimeRange TimelineView::spanOf(Pick pick) const {
    const Slice& slice = m_ranks[pick.shown].timeline->at(pick.place);
    return TimeRange{slice.start, slice.end}.shifted(m_ranks[pick.shown].shift);
}

std::optional<TimeRange> TimelineView::selectedSpan() const {
    return m_selection ? std::optional(spanOf(*m_selection)) : std::nullopt;
}

QRect TimelineView::rectOf(Pick pick) const {
    const LaneEntry* entry = entryOf(pick);
    if (entry == nullptr)
        return {};
    const TimeRange span = spanOf(pick);
    const int row = std::min<int>(pick.place.row, entry->height - 1);
    return {xOf(span.start), titleRect(*entry).top() + row * rowHeight(), std::max(1, xOf(span.end) - xOf(span.start)),
            rowHeight() - 1};
}

std::vector<QLine> TimelineView::arrows() const {
    std::vector<QLine> lines;
    if (!m_selection)
        return lines;
    for (const auto& [from, to] : m_flows) {
        const QRect source = rectOf({m_selection->shown, from});
        const QRect target = rectOf({m_selection->shown, to});
        if (!source.isNull() && !target.isNull())
            lines.emplace_back(std::clamp(target.left(), source.left(), source.right()), source.center().y(),
                               target.left(), target.center().y());
    }
    const RankTimeline& timeline = *m_ranks[m_selection->shown].timeline;
    const std::uint32_t kernel = timeline.at(m_selection->place).link;
    if (!timeline.lanes[m_selection->place.lane].holdsKernels() || kernel == noLink)
        return lines;
    std::optional<QPoint> previous;
    for (const SlicePlace place : launchChain(timeline, kernel)) {
        if (const QRect box = rectOf({m_selection->shown, place}); !box.isNull()) {
            const QPoint point(box.left(), box.center().y());
            if (previous)
                lines.emplace_back(*previous, point);
            previous = point;
        }
    }
    return lines;
}

std::optional<Pick> TimelineView::pickAt(QPoint point) const {
    const LaneEntry* entry = entryAt(point.y());
    if (entry == nullptr || !entry->lane || laneOf(*entry).rows.empty())
        return std::nullopt;
    const auto row = static_cast<std::uint32_t>((point.y() - titleRect(*entry).top()) / rowHeight());
    const auto index =
        sliceAt(laneOf(*entry).rows[row], {scale().view.shifted(-m_ranks[entry->shown].shift), scale().width},
                point.x() - contentRect().left());
    return index ? std::optional(Pick{entry->shown, {*entry->lane, row, *index}}) : std::nullopt;
}

void TimelineView::select(std::optional<Pick> pick) {
    constexpr std::size_t mostFlows = 50;
    m_selection = pick;
    m_flows.clear();
    if (pick) {
        const ShownRank& rank = m_ranks[pick->shown];
        m_current = LaneChoices::Id{rank.index, rank.timeline->lanes[pick->place.lane].key};
        for (const auto& flow : rank.timeline->flows)
            if ((flow.first == pick->place || flow.second == pick->place) && m_flows.size() < mostFlows)
                m_flows.push_back(flow);
    }
    update();
    Q_EMIT selectionChanged();
}

void TimelineView::goTo(Pick pick) {
    reveal(m_data->profile(), m_ranks[pick.shown], pick.place, UiLanguage::current(), m_choices);
    relist();
    if (const LaneEntry* entry = entryOf(pick))
        scrollTo(*entry, rectOf(pick));
    const TimeRange span = spanOf(pick);
    if (const TimeRange view = scale().view; span.end < view.start || span.start > view.end)
        setView(view.shifted(span.start - view.start - view.length() / 3));
    select(pick);
}

void TimelineView::scrollTo(const LaneEntry& entry, const QRect& box) {
    if (!entry.isPinned && (box.top() < pinnedBottom() || box.bottom() > height()))
        scrollBy(box.top() - (pinnedBottom() + height()) / 2);
    update();
}

void TimelineView::toggleFold(LaneChoices::Id id) {
    if (m_choices.toggled.erase(id) == 0)
        m_choices.toggled.insert(id);
    relist();
}

void TimelineView::click(QPoint point) {
    const LaneEntry* entry = entryAt(point.y());
    const int gutter = contentRect().left();
    if (entry == nullptr || (entry->lane && point.x() >= gutter)) {
        std::optional<Pick> pick = pickAt(point);
        // A gap between the kernels of a stream stands for the idle time there, if the whole device is idle.
        const LaneEntry* idle = nullptr;
        for (const LaneEntry& other : m_entries)
            if (!pick && entry != nullptr && laneOf(*entry).holdsKernels() && other.shown == entry->shown &&
                other.lane && laneOf(other).key == LaneKey{LaneKind::Idle, laneOf(*entry).key.device})
                idle = &other;
        select(idle != nullptr ? pickAt({point.x(), titleRect(*idle).top()}) : pick);
    } else if (entry->lane && point.x() >= gutter - rowHeight()) {
        pin({entry->id}, !entry->isPinned);
    } else if (entry->canFold) {
        toggleFold(entry->id);
    }
}

Text TimelineView::tooltipAt(QPoint point) const {
    const LaneEntry* entry = entryAt(point.y());
    if (entry == nullptr || !entry->lane)
        return {};
    const Lane& lane = laneOf(*entry);
    if (point.x() < contentRect().left())
        return Text::lines(
            {Text::literal(entry->title), lane.role.isEmpty() ? Text() : laneTitle(m_data->profile(), lane.key),
             Text::tr("Click the title to fold the lane, and the circle to pin it. Drag it to move the lane."),
             lane.leftOut > 0 ? Text::tr("Events nested too deep to show: %1").arg(lane.leftOut) : Text()});
    if (const auto level =
            lane.levels.at(scale().timeAt(point.x() - contentRect().left()) - m_ranks[entry->shown].shift))
        return Text::literal(formatLevel(m_data->profile(), lane, *level));
    const auto pick = pickAt(point);
    return pick ? Text::lines({sliceLabel(*m_data, lane, m_ranks[pick->shown].timeline->at(pick->place)),
                               Text::literal(formatDuration(spanOf(*pick).length()))})
                : Text();
}

/// The slice beside the selected one or, in the nearest row above or below that has any, the nearest in time.
std::optional<Pick> TimelineView::neighbour(int key) const {
    std::vector<Pick> rows;
    for (const LaneEntry& entry : m_entries)
        for (std::uint32_t row = 0; entry.lane && row < std::min<std::size_t>(entry.height, laneOf(entry).rows.size());
             ++row)
            rows.push_back({entry.shown, {*entry.lane, row, 0}});
    const auto slicesOf = [this](Pick row) -> const SliceRow& {
        return m_ranks[row.shown].timeline->lanes[row.place.lane].rows[row.place.row];
    };
    if (m_selection && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        Pick next = *m_selection;
        next.place.index += key == Qt::Key_Left ? -1 : 1;
        return next.place.index < slicesOf(next).size() ? std::optional(next) : std::nullopt;
    }
    std::ptrdiff_t at = 0;
    if (m_selection)
        at = std::ranges::find(rows, Pick{m_selection->shown, {m_selection->place.lane, m_selection->place.row, 0}}) -
             rows.begin() + (key == Qt::Key_Up ? -1 : 1);
    if (at < 0 || at >= std::ssize(rows))
        return std::nullopt;
    Pick next = rows[at];
    const SliceRow& slices = slicesOf(next);
    const Ns time = selectedSpan().value_or(scale().view).start - m_ranks[next.shown].shift;
    next.place.index =
        std::min(std::ranges::upper_bound(slices, time, {}, &Slice::end) - slices.begin(), std::ssize(slices) - 1);
    return next;
}

} // namespace npulens
