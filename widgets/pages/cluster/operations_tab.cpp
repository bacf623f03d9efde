#include "widgets/pages/cluster/operations_tab.h"

#include "core/result/job_tables.h"
#include "core/result/late_rank.h"
#include "widgets/common/document_view.h"
#include "widgets/common/layouts.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/cluster/selection_bar.h"
#include "widgets/state/ui_language.h"

#include <QPushButton>

namespace npulens {
namespace {

std::vector<OperationRef> onlyOrAll(const std::vector<OperationRef>& all, const Operation* chosen) {
    const auto one = std::ranges::find(all, chosen, &OperationRef::operation);
    return one != all.end() ? std::vector{*one} : all;
}

} // namespace

OperationsTab::OperationsTab(ClusterState& state)
    : ClusterTab(state), m_groups(new TablePane("groups")), m_operations(new TablePane("operations")),
      m_calls(new TablePane("calls")), m_packets(new TablePane("packets")),
      m_late(named(new DocumentView(session()), "lateRank", Text::tr("Late rank"))),
      m_lists(makeTabs("operationsAndGroups",
                       {{m_operations, Text::tr("Communication operators")}, {m_groups, Text::tr("Groups")}})) {
    for (TablePane* pane : {m_operations, m_groups})
        pane->setTitleVisible(false);
    auto* showMatrix = withText(new QPushButton, Text::tr("Show in the matrix"));
    m_details = inFrame(split("callsBesidePackets", Qt::Horizontal, m_calls, m_packets, {510, 490}));
    layOutWithControls(this, {new SelectionBar(state), showMatrix},
                       split("operationsAndCalls", Qt::Vertical, m_lists, m_details, {560, 440}));
    m_late->setFixedHeight(2 * fontMetrics().height() + 36);
    m_late->hide();
    static_cast<QBoxLayout*>(m_details->layout())->insertWidget(0, m_late);
    m_detailsJob = new ViewJob(session(), m_details);
    connect(&state, &ClusterState::operatorsWanted, this, [this] { m_lists->setCurrentWidget(m_operations); });
    connect(m_groups, &TablePane::rowOpened, &state, &ClusterState::operatorsWanted, Qt::QueuedConnection);
    // Queued, because the answer refills the table that is still handling the click.
    connect(
        m_groups, &TablePane::rowSelected, this, [&state](std::size_t group) { state.choose(group, StringId::None); },
        Qt::QueuedConnection);
    connect(m_operations, &TablePane::rowSelected, this, [this](std::size_t row) {
        m_chosen = m_listed[row].operation;
        showDetails();
    });
    connect(m_calls, &TablePane::rowOpened, this, [this](std::size_t row) {
        Filter filter = session().filter();
        filter.ranks = {std::get<std::int64_t>(m_calls->table().rows[row][0])};
        if (profile().findRank(*filter.ranks.begin()) != nullptr)
            session().go(Page::Cluster, filter);
    });
    connect(showMatrix, &QPushButton::clicked, this, [this, &state] {
        if (const std::vector<OperationRef> operations = onlyOrAll(m_listed, m_chosen); operations.size() == 1)
            state.choose(operations[0].group, operations[0].operation->name);
        Q_EMIT state.matrixWanted();
    });
}

Work<std::vector<OperationRef>> OperationsTab::chosen() const {
    return [selection = state().selection(), one = m_chosen](const JobInputs& in) {
        return onlyOrAll(selectOperations(in.profile(), selection), one);
    };
}

void OperationsTab::refresh() {
    struct Lists {
        Table groups;
        std::vector<OperationRef> listed;
        Table operations;
    };
    job().start(
        [selection = state().selection()](const JobInputs& in) {
            Lists lists{communicationGroupTable(in.profile(), selection.steps),
                        selectOperations(in.profile(), selection)};
            lists.operations = operationTable(in.profile(), lists.listed);
            return lists;
        },
        [this](Lists lists) {
            const Text whyEmpty =
                !lists.groups.rows.empty()
                    ? Text::tr("No communication operator was recorded for this choice.")
                    : Text::tr("The capture has no records of communication. Capture a distributed job with "
                               "profiler_level=Level1, and copy communication.json or the profiler database.");
            for (TablePane* pane : {m_operations, m_groups})
                pane->setWhyEmpty(whyEmpty);
            m_details->setVisible(!lists.listed.empty());
            m_groups->setTable(std::move(lists.groups));
            m_groups->selectRow(state().selection().group);
            m_listed = std::move(lists.listed);
            m_operations->setTable(std::move(lists.operations));
            if (const auto one = std::ranges::find(m_listed, m_chosen, &OperationRef::operation); one != m_listed.end())
                m_operations->selectRow(one - m_listed.begin());
            showDetails();
        });
}

void OperationsTab::showDetails() {
    m_detailsJob->start(
        [choose = chosen()](const JobInputs& in) {
            const std::vector<OperationRef> operations = choose(in);
            const Text scope = operations.size() == 1 ? Text::literal(in.data->text(operations[0].operation->name))
                                                      : Text::tr("sum of %1 operators").arg(std::ssize(operations));
            std::array tables{callTable(in.profile(), operations), packetTable(in.profile(), operations)};
            for (Table& table : tables)
                table.title = Text::tr("%1 (%2)").arg(table.title).arg(scope);
            const bool isOne = operations.size() == 1;
            return std::pair(tables,
                             isOne ? lateRankOf(*in.data, clusterOf(in.profile()).callsOf(*operations[0].operation))
                                   : std::nullopt);
        },
        [this](std::pair<std::array<Table, 2>, std::optional<LateRank>> details) {
            auto& tables = details.first;
            m_late->setVisible(details.second.has_value());
            m_late->setContent([late = details.second](DocumentView::Writer& out) { return out.lateRank(late); });
            m_calls->setTable(std::move(tables[0]));
            m_packets->setWhyEmpty(Text::tr("The capture records no packet sizes for this choice."));
            m_packets->setTable(std::move(tables[1]));
        });
}

} // namespace npulens
