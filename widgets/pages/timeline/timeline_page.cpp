#include "widgets/pages/timeline/timeline_page.h"

#include "core/base/format.h"
#include "core/derive/replay/prediction.h"
#include "core/query/cluster_selection.h"
#include "core/render/trace_excerpt.h"
#include "core/result/path_lead.h"
#include "widgets/common/controls.h"
#include "widgets/common/id_box.h"
#include "widgets/common/layouts.h"
#include "widgets/pages/timeline/slice_details.h"
#include "widgets/pages/timeline/timeline_flags.h"
#include "widgets/state/ui_language.h"

#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QShortcut>
#include <QTimer>

namespace npulens {
namespace {

constexpr std::size_t mostRanks = 16;
constexpr std::size_t mostRanksUnasked = 2;

bool hasTimes(const Rank& rank) {
    return !rank.eventFiles.isEmpty() || (rank.startTimesUsable && rank.kernels.size() > 0);
}

/// The first few that have something to show, of `wanted` or of all.
std::set<std::int64_t> firstRanks(const Profile& profile, const std::set<std::int64_t>& wanted, std::size_t most) {
    std::set<std::int64_t> ids;
    for (const Rank& rank : profile.ranks)
        if (ids.size() < most && hasTimes(rank) && (wanted.empty() || wanted.contains(rank.id)))
            ids.insert(rank.id);
    return ids;
}

/// Why some of `wanted` are not among `shown`.
Text whyLeftOut(const Profile& profile, const std::set<std::int64_t>& wanted, const std::set<std::int64_t>& shown) {
    std::array<std::set<std::int64_t>, 3> ranks;
    for (const std::int64_t id : wanted)
        if (const Rank* rank = profile.findRank(id); !shown.contains(id))
            ranks[rank == nullptr ? 0 : hasTimes(*rank) ? 2 : 1].insert(id);
    std::vector<Text> reasons{
        Text::tr("The profile lacks these ranks: %1."), Text::tr("These ranks have no events with usable times: %1."),
        Text::tr("At most %1 ranks are shown together, so these are left out: %2.").arg(std::int64_t{mostRanks})};
    for (std::size_t reason = 0; reason < reasons.size(); ++reason)
        reasons[reason] = ranks[reason].empty() ? Text() : reasons[reason].arg(formatRangesBriefly(ranks[reason]));
    return Text::sentences(reasons);
}

Text whatIsMissing(const Profile& profile, const std::vector<ShownRank>& ranks) {
    for (const ShownRank& rank : ranks)
        if (const auto& problem = rank.timeline->problem)
            return problem->file.isEmpty() ? problem->message()
                                           : Text::tr("%1: %2").arg(problem->place()).arg(problem->message());
    const auto lacks = [&ranks](LaneKind kind) {
        return std::ranges::none_of(ranks, [kind](const ShownRank& rank) { return rank.timeline->has(kind); });
    };
    if (ranks.empty())
        return Text::tr("These ranks have no events with usable times. Capture with ProfilerActivity.CPU and "
                        "ProfilerActivity.NPU, and copy trace_view.json or the profiler database.");
    if (profile.isForeignTrace())
        return ranks.front().timeline->lanes.empty() ? Text::tr("The trace holds no event with a time.") : Text();
    return lacks(LaneKind::Operators) ? Text::tr("For the framework's lanes, capture with ProfilerActivity.CPU, and "
                                                 "copy trace_view.json or the profiler database.")
           : lacks(LaneKind::Python)  ? Text::tr("For Python's lanes, capture with with_stack=True.")
                                      : Text();
}

} // namespace

TimelinePage::TimelinePage(Session& session)
    : PageWidget(session), m_view(new TimelineView(session)),
      m_details(new DocumentView(session, DocumentView::Rows::OfWholeProfile)), m_hint(new Hint("timelineHint")),
      m_rankBox(new IdBox(
          "timelineRanks", [this](const IdBox::Ids& ids) { chooseRanks(ids); }, IdBox::Strangers::PassedOn)),
      m_steps(new QComboBox), m_laneFilter(makeSearchBox("laneFilter", Text::tr("Filter lanes"))),
      m_search(makeSearchBox("timelineSearch", Text::tr("Find events"))), m_count(new QLabel),
      m_clear(makeButton("clearHighlight", Text::tr("Clear"),
                         [this] {
                             m_spotlight.reset();
                             highlight();
                         })),
      m_unalign(makeButton("unalign", Text::tr("Use the recorded clocks"), [this] { useClock(Clock::Recorded); })),
      m_realign(makeButton("realign", Text::tr("Use the estimated clock"), [this] { useClock(Clock::Estimated); })),
      m_events(session.jobs(), JobKind::Background, Text::tr("Reading the events…")),
      m_highlights(session.jobs(), JobKind::Background, Text::tr("Updating…")),
      m_path(session.jobs(), JobKind::Task, Text::tr("Updating…")),
      m_measuring(session.jobs(), JobKind::Background, {}) {
    named(m_view, "timeline", Text::tr("Timeline"));

    named(m_details, "sliceDetails", Text::tr("Details"));
    setFocusProxy(m_view);
    connect(m_view, &TimelineView::selectionChanged, this, &TimelinePage::describe);
    connect(m_view, &TimelineView::measuredChanged, this, &TimelinePage::measure);
    connect(m_view, &TimelineView::hiddenLanesChanged, this, [this] {
        if (m_data && m_data == this->session().wholeData())
            showHint();
    });
    connect(&session.selection(), &Selection::spotlightChanged, this, &PageWidget::outdate);

    auto* lanes = new QWidget;
    auto* grid = new QGridLayout(lanes);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(0);
    grid->addWidget(m_hint, 0, 0);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_clear);
    buttons->addWidget(m_unalign);
    buttons->addWidget(m_realign);
    grid->addLayout(buttons, 0, 1, 1, 2, Qt::AlignTop);
    grid->addWidget(m_view, 1, 0, 1, 2);
    grid->addWidget(m_view->scrollBar(), 1, 2);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(0, 1);
    layOutWithControls(this, makeControls(), split("lanesAndDetails", Qt::Horizontal, lanes, m_details, {860, 420}));
}

QList<QWidget*> TimelinePage::makeControls() {
    m_rankBox->setMinimumContentsLength(8);
    m_steps->setObjectName("fitStep");
    m_count->setObjectName("matchCount");
    connect(m_steps, &QComboBox::activated, this, [this](int index) {
        const ShownRank& rank = m_view->ranks().front();
        if (const auto span =
                session().wholeData()->profile().ranks[rank.index].spanOfSteps({m_steps->itemData(index).toLongLong()}))
            m_view->setView(framed(span->shifted(rank.shift)));
        m_steps->setCurrentIndex(-1);
    });
    connect(m_laneFilter, &QLineEdit::textChanged, m_view, &TimelineView::setLaneFilter);
    connect(m_search, &QLineEdit::textEdited, this, [this] {
        m_spotlight.reset();
        highlight();
    });
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { step(!QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier)); });
    QList<QWidget*> controls = QList<QWidget*>{m_rankBox, m_laneFilter, m_steps} + rangeButtons(session(), m_view);
    controls << makeButton("showPath", Text::tr("Critical path"), [this] { showPath(); }) << m_search;
    for (const bool forward : {false, true}) {
        QPushButton* button = makeButton(forward ? "nextMatch" : "previousMatch", Text::literal(forward ? "›" : "‹"),
                                         [this, forward] { step(forward); });
        button->setFixedWidth(28);
        keepTranslated(button, [button, forward] {
            button->setToolTip(shown(forward ? Text::tr("Next match") : Text::tr("Previous match")));
            button->setAccessibleName(button->toolTip());
        });
        new QShortcut(forward ? QKeySequence::FindNext : QKeySequence::FindPrevious, this,
                      [this, forward] { step(forward); });
        controls << button;
    }
    return controls << m_count;
}

void TimelinePage::chooseRanks(const std::set<std::int64_t>& ids) {
    const Profile& profile = session().wholeData()->profile();
    const auto known = firstRanks(profile, ids, mostRanks);
    m_ranksLeftOut = whyLeftOut(profile, ids, known);
    if (!known.empty() && known != m_ranks) {
        m_ranks = known;
        outdate();
    } else {
        showHint();
    }
}

void TimelinePage::showEvent(QShowEvent* event) {
    PageWidget::showEvent(event);
    // The focus of the page that was left passes to the first control of this one.
    QTimer::singleShot(0, this, [this] {
        if (m_rankBox->hasFocus())
            m_view->setFocus();
    });
}

bool TimelinePage::applyEstimatedClock() {
    // A range that was chosen on one rank's own clock would slip against it.
    if (m_clock != Clock::Estimated || (session().filter().time && m_ranks.size() == 1))
        return false;
    const ClockShifts shifts = estimatedShifts(m_data->profile());
    if (shifts == session().selection().clockShifts())
        return false;
    if (shifts.contains(*m_ranks.begin()))
        session().selection().setTimeView(std::nullopt);
    session().selection().setClockShifts(shifts);
    return true;
}

void TimelinePage::useClock(Clock clock) {
    m_clock = clock;
    session().selection().setClockShifts({});
    m_view->setFocus();
}

Text TimelinePage::describeClock() const {
    if (m_clock == Clock::OnCollective)
        return m_alignment;
    if (m_view->ranks().size() < 2)
        return {};
    return m_clock == Clock::Recorded ? Text::tr("Each rank is on its own clock.")
                                      : describeEstimatedClock(m_data->profile(), m_ranks);
}

void TimelinePage::refresh() {
    const auto data = session().wholeData();
    const Profile& profile = data->profile();
    const bool isNew = std::exchange(m_profile, profile.strings).lock() != profile.strings;
    if (std::exchange(m_data, data) != data)
        m_events.drop();
    if (isNew) {
        m_spotlight.reset();
        m_clock = Clock::Estimated;
        m_rangeTables.reset();
    }
    const std::set<std::int64_t> before = m_ranks;
    if (const auto& wanted = session().filter().ranks;
        std::exchange(m_filterRanks, wanted) != wanted || isNew || m_ranks.empty())
        m_ranks = firstRanks(profile, wanted,
                             profile.isForeignTrace() ? mostRanks
                             : wanted.empty()         ? 1
                                                      : mostRanksUnasked);
    if (auto spotlight = session().selection().takeSpotlight()) {
        const bool isShown =
            std::ranges::any_of(m_ranks, [&](std::int64_t id) { return spotlight->ranks.contains(id); });
        const auto ids = firstRanks(profile, spotlight->ranks, spotlight->needsAllRanks ? mostRanks : 1);
        if (!ids.empty() && (!isShown || spotlight->needsAllRanks))
            m_ranks = ids;
        m_spotlight = std::move(spotlight);
        m_fitsSpotlight = true;
        m_search->clear();
        m_view->setFocus();
    }
    if (isNew || m_ranks != before)
        m_ranksLeftOut = {};
    m_rankBox->setIds(firstRanks(profile, {}, profile.ranks.size()), m_ranks, {}, Text::tr("Rank %1"));

    std::vector<ShownRank> ranks;
    std::vector<std::uint32_t> missing;
    const std::shared_ptr<EventCache>& cache = session().opened().events();
    const auto& shifts = session().selection().clockShifts();
    for (const std::int64_t id : m_ranks) {
        const auto index = static_cast<std::uint32_t>(profile.findRank(id) - profile.ranks.data());
        if (auto timeline = cache ? cache->find(index) : nullptr)
            ranks.push_back({index, std::move(timeline), shiftOf(shifts, id)});
        else if (cache)
            missing.push_back(index);
    }
    // Reading a rank's events has worked the estimate out, off this thread.
    if (!ranks.empty() && applyEstimatedClock())
        return;
    m_view->setRanks(std::move(ranks));
    measure();
    readEvents(missing);
    m_unalign->setVisible(std::ranges::any_of(m_view->ranks(), [](const ShownRank& rank) { return rank.shift != 0; }));
    m_realign->setVisible(m_clock != Clock::Estimated);
    fillSteps();
    highlight();
    if (m_view->ranks().size() == m_ranks.size())
        selectAwaited();
}

void TimelinePage::readEvents(const std::vector<std::uint32_t>& ranks) {
    m_problem = {};
    if (m_events.isRunning() && !ranks.empty() && ranks == m_reading)
        return;
    m_events.drop();
    m_reading = ranks;
    if (ranks.empty())
        return;
    m_events.startInStages(
        [ranks, cache = session().opened().events()](Progress& progress, const Job<EventCache::Events>::Take& publish) {
            for (const std::uint32_t rank : std::span(ranks).first(ranks.size() - 1))
                publish(cache->load(rank, progress));
            return cache->load(ranks.back(), progress);
        },
        // Until the view has them, this keeps the cache from dropping them.
        [this](const EventCache::Events&) {
            m_reading.erase(m_reading.begin());
            outdate();
        },
        [this](const Diagnostic& reason) {
            m_problem = Text::sentences({Text::tr("The events were not read. Reload to read them."), reason.message()});
            showHint();
        });
}

Restore TimelinePage::snapshot() {
    return
        [this, ranks = m_ranks, pick = m_view->ranks().size() == m_ranks.size() ? m_view->selection() : std::nullopt] {
            m_ranks = ranks;
            m_awaited = pick;
            m_view->select(std::nullopt);
            outdate();
        };
}

void TimelinePage::selectAwaited() {
    const std::optional<Pick> pick = std::exchange(m_awaited, std::nullopt);
    if (!pick || pick->shown >= m_view->ranks().size())
        return;
    // A reload may have brought other events.
    const std::vector<Lane>& lanes = m_view->ranks()[pick->shown].timeline->lanes;
    const SlicePlace place = pick->place;
    if (place.lane < lanes.size() && place.row < lanes[place.lane].rows.size() &&
        place.index < lanes[place.lane].rows[place.row].size())
        m_view->select(pick);
}

void TimelinePage::fillSteps() {
    m_steps->clear();
    m_steps->setPlaceholderText(shown(Text::tr("Fit a step")));
    m_steps->setAccessibleName(m_steps->placeholderText());
    if (!m_view->ranks().empty())
        for (const std::int64_t step : session().wholeData()->profile().ranks[m_view->ranks().front().index].steps())
            m_steps->addItem(shown(Text::tr("Step %1").arg(step)), qint64{step});
    m_steps->setMinimumWidth(fontMetrics().horizontalAdvance(m_steps->placeholderText()) + 36);
    m_steps->setCurrentIndex(-1);
    m_steps->setEnabled(m_steps->count() > 0);
}

void TimelinePage::highlight() {
    m_awaitedStep.reset();
    if (m_view->ranks().empty() || (!m_spotlight && m_search->text().isEmpty())) {
        m_highlights.drop();
        showHighlights({});
        return;
    }
    m_highlights.start(
        [data = m_data, ranks = m_view->ranks(), spotlight = m_spotlight, words = m_search->text()](Progress&) {
            if (!spotlight)
                return Highlights::ofSearch(*data, ranks, words);
            std::vector<Occurrences> occurrences;
            occurrences.reserve(ranks.size());
            for (const ShownRank& rank : ranks)
                occurrences.push_back(spotlight->on(rank.index, *rank.timeline));
            return Highlights::of(ranks, occurrences);
        },
        [this](Highlights highlights) {
            if (m_data == session().wholeData())
                showHighlights(std::move(highlights));
        },
        [this](const Diagnostic& reason) { m_count->setText(shown(reason.message())); });
    m_view->setHighlights({});
    m_count->setText("…");
    showHint();
}

void TimelinePage::showHighlights(Highlights highlights) {
    const bool isLoading = !session().isComplete() || m_view->ranks().size() < m_ranks.size();
    m_view->setHighlights(std::move(highlights));
    const Highlights& found = m_view->highlights();
    m_count->setText(m_spotlight || !m_search->text().isEmpty()
                         ? shown(Text::tr("Found: %1").arg(formatCount(found.count())))
                         : QString());
    if (!isLoading && std::exchange(m_fitsSpotlight, false) && found.extent()) {
        m_view->setView(framed(*found.extent()));
        if (const auto first = found.step(found.extent()->start, std::nullopt, true))
            m_view->goTo(first->pick);
    }
    if (const auto forward = std::exchange(m_awaitedStep, std::nullopt))
        step(*forward);
    showHint();
}

void TimelinePage::showHint() {
    const std::vector<ShownRank>& ranks = m_view->ranks();
    const bool isLoading = !session().isComplete() || ranks.size() < m_ranks.size();
    Text spotlight;
    if (m_spotlight && !m_highlights.isRunning())
        spotlight = (m_view->highlights().extent() ? Text::tr("Highlighted: %1.")
                                                   : Text::tr("This has no position in time on the ranks shown: %1."))
                        .arg(m_spotlight->title);
    m_clear->setVisible(m_spotlight.has_value());
    m_hint->setHint(!m_problem.isEmpty() ? m_problem
                    : isLoading          ? Text::tr("Reading the events…")
                                : Text::sentences({m_ranksLeftOut, spotlight, describeClock(), m_view->whatIsHidden(),
                                                   whatIsMissing(m_data->profile(), ranks)}));
}

void TimelinePage::showPath() {
    m_path.start(
        session().inputs().bind(
            [](const JobInputs& in) { return leadToPath(in.profile(), clusterSteps(in.profile(), in.filter)); }),
        [this, data = m_data](const Lead& lead) {
            if (lead.where.empty())
                m_hint->setHint(whyNoReplay());
            else if (data == session().wholeData())
                session().followLead(lead);
        },
        [this](const Diagnostic& reason) { m_hint->setHint(reason.message()); });
}

void TimelinePage::step(bool forward) {
    if (m_highlights.isRunning()) {
        m_awaitedStep = forward;
        return;
    }
    const auto& selected = m_view->selection();
    const TimeRange view = m_view->scale().view;
    const Highlights& highlights = m_view->highlights();
    if (const auto found = highlights.step(selected  ? m_view->spanOf(*selected).start
                                           : forward ? view.start
                                                     : view.end,
                                           selected, forward)) {
        m_view->goTo(found->pick);
        m_count->setText(
            shown(Text::tr("%1 of %2").arg(formatCount(found->number)).arg(formatCount(highlights.count()))));
    }
}

void TimelinePage::align(KernelRef anchor) {
    const Profile& profile = session().wholeData()->profile();
    std::map<std::int64_t, Ns> shifts;
    std::set<std::int64_t> apart = m_ranks;
    // All of its members, so that a range that is chosen next holds for those not shown as well.
    for (std::uint32_t index = 0; index < profile.ranks.size(); ++index) {
        if (const auto shift = clockShift(profile, anchor, index)) {
            shifts[profile.ranks[index].id] = *shift;
            apart.erase(profile.ranks[index].id);
        }
    }
    m_alignment = Text::sentences(
        {Text::tr("The ranks are aligned on the end of %1.")
             .arg(profile.strings->text(profile.ranks[anchor.rank].kernels.name[anchor.row])),
         apart.empty()
             ? Text()
             : Text::tr("These ranks are not part of it, and keep their clocks: %1.").arg(formatRanges(apart))});
    m_clock = Clock::OnCollective;
    session().selection().setClockShifts(shifts);
}

void TimelinePage::measure() {
    const std::optional<TimeRange> range = m_view->measured();
    if (!range || range->length() == 0 || m_view->ranks().empty()) {
        m_measuring.drop();
        if (std::exchange(m_rangeTables, std::nullopt))
            describe();
        return;
    }
    m_measuring.start([data = m_data, ranks = m_view->ranks(),
                       range](Progress& progress) { return rangeTables(*data, ranks, *range, progress); },
                      [this](RangeTables tables) {
                          m_rangeTables = std::move(tables);
                          if (m_data == session().wholeData())
                              describe();
                      },
                      [this](const Diagnostic& reason) { m_hint->setHint(reason.message()); });
}

std::vector<PageWidget::Export> TimelinePage::exports() {
    const auto prepare = [this]() -> ExportWork {
        const Filter& filter = session().filter();
        TraceExcerpt excerpt{
            firstRanks(session().wholeData()->profile(), filter.ranks, filter.ranks.empty() ? 1 : mostRanks),
            session().selection().clockShifts()};
        // The export is offered before the page has been seen.
        const bool isInView = m_data == session().wholeData() && !m_view->ranks().empty();
        if (isInView) {
            excerpt.ranks = m_ranks;
            excerpt.range = m_view->measured().value_or(filter.time ? filter.time->range : m_view->scale().view);
            excerpt.flags = m_view->flags().all();
        }
        return [excerpt, isInView](const JobInputs& in, const QString& path, const Sink& sink) {
            formatForFile(path, {Format::Json});
            TraceExcerpt aligned = excerpt;
            if (!isInView)
                aligned.shifts = estimatedShifts(in.wholeData->profile());
            writeTraceExcerpt(
                *in.wholeData, aligned, [&in](std::uint32_t rank) { return in.requireEvents(rank); },
                {in.language, in.mask}, sink);
        };
    };
    return {{Text::tr("The range as a trace for Perfetto…"), "trace", {"json"}, prepare}};
}

void TimelinePage::describe() {
    if (m_laneFilter->text() != m_view->laneFilter())
        m_laneFilter->setText(m_view->laneFilter());
    m_details->setContent([this](DocumentView::Writer& out) {
        Html html;
        if (m_rangeTables)
            html = rangeDetails(out, *m_rangeTables, *m_view, [this] {
                if (auto* action = window()->findChild<QAction*>("export-trace"))
                    action->trigger();
            });
        if (!m_rangeTables || m_view->selection())
            html += sliceDetails(out, *m_view, session().filter(), [this](KernelRef anchor) { align(anchor); });
        return html;
    });
}

} // namespace npulens
