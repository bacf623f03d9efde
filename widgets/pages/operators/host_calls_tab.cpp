#include "widgets/pages/operators/host_calls_tab.h"

#include "core/analyses/host/host_time.h"
#include "core/analyses/host/runtime_totals.h"
#include "core/import/tables/call_totals.h"
#include "core/query/host_gap.h"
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

/// The table, and what a reader must know about it. Without a rank it has only its columns.
std::pair<Table, Text> hostCallsOf(const JobInputs& in, std::optional<std::uint32_t> index, LaneKind kind) {
    const Profile& profile = in.wholeData->profile();
    const Rank& rank = profile.ranks[index.value_or(0)];
    if (!index)
        return {hostCallTable({}, rank, kind), {}};
    if (rank.eventFiles.isEmpty()) {
        RuntimeTotals totals = runtimeTotalsOf(profile, rank, in.filter, *in.progress);
        std::vector<Text> remarks{totals.remark};
        for (const Diagnostic& problem : totals.diagnostics)
            remarks.push_back(problem.message());
        return {std::move(totals.table), Text::sentences(remarks)};
    }
    const EventCache::Events events = in.requireEvents(*index);
    return {hostCallTable(*in.wholeData, rank, *events, kind, in.filter), events->problem ? events->problem->message()
                                                                          : events->has(kind)
                                                                              ? Text()
                                                                              : whyNoHostCalls(rank, kind)};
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
    m_table->keepFiguresInSight();
    layOutWithControls(this, {m_rank, m_showInTimeline}, m_table)->insertWidget(1, m_hint);
}

std::optional<std::uint32_t> HostCallsTab::chooseRank() {
    const Profile& profile = session().wholeData()->profile();
    return m_rank->refill(profile, session().filter(), [&](const Rank& rank) {
        return !rank.eventFiles.isEmpty() ||
               (m_kind == LaneKind::Cann && profile.complete && !callTotalsFileOf(profile, rank).isEmpty());
    });
}

Text HostCallsTab::title() const {
    const auto data = session().wholeData();
    return m_kind == LaneKind::Operators ? Text::tr("Host operators")
           : data                        ? runtimeCallsTitle(data->profile())
                                         : Text::tr("Runtime calls");
}

void HostCallsTab::refresh() {
    const auto rank = chooseRank();
    const Profile& profile = session().wholeData()->profile();
    // Totals have no place in the timeline.
    m_showInTimeline->setVisible(rank && !profile.ranks[*rank].eventFiles.isEmpty());
    if (!session().isComplete())
        showCalls({}, Text::tr("Reading the events…"));
    else if (!rank)
        showCalls({}, whyNoHostCalls(profile, session().filter(), m_kind));
    else
        job().start([rank, kind = m_kind](const JobInputs& in) { return hostCallsOf(in, rank, kind); },
                    [this](std::pair<Table, Text> calls) { showCalls(std::move(calls.first), calls.second); });
}

void HostCallsTab::showCalls(Table table, const Text& hint) {
    m_table->setTable(std::move(table));
    m_showInTimeline->setEnabled(false);
    m_hint->setHint(hint);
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
    return {csvExport(ofOperators ? Text::tr("Host operators") : Text::tr("Runtime calls"),
                      ofOperators ? "host-operators" : "runtime-calls", [this] {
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
