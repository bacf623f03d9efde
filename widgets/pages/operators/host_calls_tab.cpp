#include "widgets/pages/operators/host_calls_tab.h"

#include "core/analyses/host/host_time.h"
#include "core/query/rank_scope.h"
#include "widgets/common/controls.h"
#include "widgets/common/id_box.h"
#include "widgets/common/layouts.h"
#include "widgets/common/own_rule_dialog.h"
#include "widgets/common/table_pane.h"

#include <QPushButton>
#include <QTableView>

namespace npulens {
namespace {

/// Without a rank it has only its columns.
std::pair<Table, EventCache::Events> hostCallsOf(const JobInputs& in, std::optional<std::uint32_t> rank,
                                                 LaneKind kind) {
    const EventCache::Events events = rank ? in.requireEvents(*rank) : std::make_shared<const RankTimeline>();
    return {hostCallTable(*in.wholeData, in.wholeData->profile().ranks[rank.value_or(0)], *events, kind, in.filter),
            events};
}

} // namespace

HostCallsTab::HostCallsTab(Session& session, LaneKind kind)
    : PageWidget(session), m_kind(kind), m_rank(new RankBox("hostRank")),
      m_showInTimeline(makeButton(kind == LaneKind::Operators ? "hostToTimeline" : "cannToTimeline",
                                  Text::tr("Show in timeline"), [this] { showInTimeline(); })),
      m_hint(new Hint(kind == LaneKind::Operators ? "hostHint" : "cannHint")),
      m_table(new TablePane(kind == LaneKind::Operators ? "hostOperators" : "cannCalls")) {
    connect(m_rank, &QComboBox::activated, this, &PageWidget::outdate);
    connect(m_table, &TablePane::rowSelected, this, [this](std::size_t row) {
        m_selected = std::get<QString>(m_table->table().rows[row].front());
        m_showInTimeline->setEnabled(true);
    });
    if (kind == LaneKind::Operators)
        addNewRuleAction(session, m_table->findChild<QTableView*>(), [this] {
            return RuleSeed{m_selected, m_selected, true};
        });
    layOutWithControls(this, {m_rank, m_showInTimeline}, m_table)->insertWidget(1, m_hint);
}

std::optional<std::uint32_t> HostCallsTab::chooseRank() {
    return m_rank->refill(session().wholeData()->profile(), session().filter(),
                          [](const Rank& rank) { return !rank.eventFiles.isEmpty(); });
}

void HostCallsTab::refresh() {
    const auto rank = chooseRank();
    if (rank && session().isComplete())
        job().start([rank, kind = m_kind](const JobInputs& in) { return hostCallsOf(in, rank, kind); },
                    [this](std::pair<Table, EventCache::Events> calls) {
                        showCalls(std::move(calls.first), calls.second.get());
                    });
    else
        showCalls({}, nullptr);
}

void HostCallsTab::showCalls(Table table, const RankTimeline* timeline) {
    m_table->setTable(std::move(table));
    m_showInTimeline->setEnabled(false);
    m_hint->setHint(!session().isComplete()                        ? Text::tr("Reading the events…")
                    : timeline != nullptr && timeline->problem     ? timeline->problem->message()
                    : timeline != nullptr && timeline->has(m_kind) ? Text()
                    : m_kind == LaneKind::Operators
                        ? whatToCapture(Need::HostEvents)
                        : Text::tr("No CANN calls were recorded. Capture with profiler_level=Level1, and copy "
                                   "trace_view.json or the profiler database."));
}

void HostCallsTab::showInTimeline() {
    const auto data = session().wholeData();
    const auto find = [data, kind = m_kind, name = data->profile().strings->find(m_selected.toStdString()),
                       filter = session().filter()](std::uint32_t rank, const RankTimeline& timeline) {
        const std::optional<Coverage> scope = hostScope(data->profile().ranks[rank], filter);
        Occurrences found;
        for (const Lane& lane : timeline.lanes)
            for (const SliceRow& row : lane.key.kind == kind ? std::span(lane.rows) : std::span<const SliceRow>())
                for (const Slice& slice : row)
                    if (slice.name == name && (!scope || scope->within(slice.start, slice.start + 1) > 0))
                        found.hostEvents.push_back({slice.start, slice.end});
        return found;
    };
    session().showInTimeline(
        {Text::literal(m_selected), {data->profile().ranks[m_rank->currentData().toUInt()].id}, find});
}

std::vector<PageWidget::Export> HostCallsTab::exports() {
    const bool ofOperators = m_kind == LaneKind::Operators;
    return {csvExport(ofOperators ? Text::tr("Host operators") : Text::tr("CANN calls"),
                      ofOperators ? "host-operators" : "cann-calls", [this] {
                          return [rank = chooseRank(), kind = m_kind](const JobInputs& in) {
                              return hostCallsOf(in, rank, kind).first;
                          };
                      })};
}

QStringList HostCallsTab::command() const {
    return rankCommand("host", session(), m_rank->chosen())
           << "--table" << (m_kind == LaneKind::Operators ? "operators" : "runtime");
}

} // namespace npulens
