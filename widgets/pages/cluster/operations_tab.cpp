#include "widgets/pages/cluster/operations_tab.h"

#include "core/result/job_tables.h"
#include "widgets/common/layouts.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/cluster/selection_bar.h"
#include "widgets/state/ui_language.h"

#include <QPushButton>

namespace npulens {

OperationsTab::OperationsTab(ClusterState& state)
    : ClusterTab(state), m_groups(new TablePane("groups")), m_operations(new TablePane("operations")),
      m_calls(new TablePane("calls")), m_packets(new TablePane("packets")) {
    auto* showMatrix = withText(new QPushButton, Text::tr("Show in the matrix"));
    layOutWithControls(this, {new SelectionBar(state), showMatrix},
                       split("groupsAndCalls", Qt::Horizontal,
                             split("groupsAndOperations", Qt::Vertical, m_groups, m_operations, {220, 300}),
                             split("callsAndPackets", Qt::Vertical, m_calls, m_packets, {330, 190}), {700, 560}));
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
        if (const std::vector<OperationRef> operations = chosen(); operations.size() == 1)
            state.choose(operations[0].group, operations[0].operation->name);
        Q_EMIT state.matrixWanted();
    });
}

std::vector<OperationRef> OperationsTab::chosen() const {
    std::vector<OperationRef> all = selectOperations(profile(), state().selection());
    const auto one = std::ranges::find(all, m_chosen, &OperationRef::operation);
    return one != all.end() ? std::vector{*one} : all;
}

void OperationsTab::refresh() {
    const ClusterSelection selection = state().selection();
    m_groups->setTable(communicationGroupTable(profile(), selection.steps));
    m_groups->selectRow(selection.group);
    m_listed = selectOperations(profile(), selection);
    m_operations->setTable(operationTable(profile(), m_listed));
    if (const auto one = std::ranges::find(m_listed, m_chosen, &OperationRef::operation); one != m_listed.end())
        m_operations->selectRow(one - m_listed.begin());
    showDetails();
}

void OperationsTab::showDetails() {
    const std::vector<OperationRef> operations = chosen();
    const Text scope = operations.size() == 1 ? Text::literal(profile().strings->text(operations[0].operation->name))
                                              : Text::tr("sum of %1 operators").arg(std::ssize(operations));
    for (TablePane* pane : {m_calls, m_packets}) {
        Table table = (pane == m_calls ? callTable : packetTable)(profile(), operations);
        table.title = Text::tr("%1 (%2)").arg(table.title).arg(scope);
        pane->setTable(std::move(table));
    }
}

} // namespace npulens
