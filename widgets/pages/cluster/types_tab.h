#pragma once

#include "core/derive/cluster/type_spread.h"
#include "widgets/pages/cluster/cluster_state.h"

namespace npulens {

class TablePane;

/// Kernel and communication types across ranks. A row leads to its kernels on the slowest rank.
class TypesTab : public ClusterTab {
public:
    explicit TypesTab(ClusterState& state);

protected:
    void refresh() override;

private:
    void open(const TypeSpread& spread);

    TablePane* m_table;
    std::vector<TypeSpread> m_spreads;
};

} // namespace npulens
