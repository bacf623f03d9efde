#include "widgets/pages/cluster/types_tab.h"

#include "core/analyses/cluster/cluster_tables.h"
#include "core/model/operator_names.h"
#include "widgets/common/controls.h"
#include "widgets/common/layouts.h"
#include "widgets/common/table_pane.h"
#include "widgets/state/ui_language.h"

#include <QLabel>

namespace npulens {

TypesTab::TypesTab(ClusterState& state) : ClusterTab(state), m_table(new TablePane("types")) {
    layOutWithControls(this,
                       {makeCaption(Text::tr("Click a type to see it on its slowest rank. In communication, "
                                             "the fastest rank is the one that the others wait for."))},
                       m_table);
    connect(m_table, &TablePane::rowOpened, this, [this](std::size_t row) { open(TypeSpread(m_spreads[row])); });
}

void TypesTab::refresh() {
    job().start(
        [](const JobInputs& in) {
            std::vector<TypeSpread> spreads = typeSpreads(in.profile(), in.filter.steps);
            Table table = typeSpreadTable(spreads);
            return std::pair(std::move(spreads), std::move(table));
        },
        [this](std::pair<std::vector<TypeSpread>, Table> made) {
            m_spreads = std::move(made.first);
            m_table->setWhyEmpty(whatToCapture(Need::DeviceWork));
            m_table->setTable(std::move(made.second));
        });
}

void TypesTab::open(const TypeSpread& spread) {
    Filter onSlowest = session().filter().scope();
    onSlowest.ranks = {spread.timeAndRank.back().second};
    onSlowest.conditions = {{GroupKey::Type, Condition::Operator::Equal, QString::fromUtf8(bytesOf(spread.type))}};
    session().go(Page::Operators, onSlowest);
    // That rank has no kernel table, so its calls must do.
    state().choose(std::nullopt, profile().strings->find(familyOfOperator(spread.type) + "-total"));
    Q_EMIT state().operatorsWanted();
}

} // namespace npulens
