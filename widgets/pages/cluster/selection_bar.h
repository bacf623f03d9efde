#pragma once

#include "widgets/pages/cluster/cluster_state.h"

class QComboBox;

namespace npulens {

/// Chooses the group and the operator. Steps are chosen in the toolbar, with the other pages.
class SelectionBar : public ClusterTab {
public:
    explicit SelectionBar(ClusterState& state);

protected:
    void refresh() override;

private:
    QComboBox* m_groups;
    QComboBox* m_names;
};

} // namespace npulens
