#pragma once

#include "core/analyses/cluster/cluster_steps.h"
#include "widgets/pages/cluster/cluster_state.h"

class QComboBox;

namespace npulens {

class BarChartView;
class TablePane;

/// Step time per rank or stage. Choosing one filters the other pages.
class StepTab : public ClusterTab {
public:
    explicit StepTab(ClusterState& state);

    StepOrder order() const;

protected:
    void refresh() override;

private:
    void showTimes(ClusterStepTimes all);
    void choose(std::size_t bar);

    QComboBox* m_level;
    QComboBox* m_order;
    BarChartView* m_chart;
    TablePane* m_table;
};

} // namespace npulens
