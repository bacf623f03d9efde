#pragma once

#include "core/analyses/cluster/cluster_tables.h"
#include "core/result/heat_map.h"
#include "widgets/pages/cluster/cluster_state.h"

class QComboBox;
class QLabel;

namespace npulens {

class HeatMapView;
class TablePane;

/// The heat map, its links as a table, and the operators on the chosen link.
class MatrixTab : public ClusterTab {
public:
    explicit MatrixTab(ClusterState& state);

    /// Of the chosen link, as things stand now.
    Work<Table> linkOperators() const;

protected:
    void refresh() override;

private:
    void showMap(HeatMap map, Table links);
    void select(std::optional<std::size_t> entry);

    QComboBox* m_metric;
    QLabel* m_whyEmpty;
    HeatMapView* m_map;
    TablePane* m_links;
    TablePane* m_operators;
    ViewJob* m_operatorsJob;
    ClusterSelection m_shownSelection;
    std::optional<std::pair<LinkEnd, LinkEnd>> m_chosen;
    std::vector<LinkRef> m_behindChosen;
};

} // namespace npulens
