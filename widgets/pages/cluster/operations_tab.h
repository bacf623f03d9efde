#pragma once

#include "core/analyses/cluster/cluster_tables.h"
#include "widgets/pages/cluster/cluster_state.h"

class QTabWidget;

namespace npulens {

class DocumentView;
class TablePane;

/// The groups, the operators of the chosen one, and each rank's time and the packet sizes of the chosen operator.
class OperationsTab : public ClusterTab {
public:
    explicit OperationsTab(ClusterState& state);

    /// The chosen operator or, without one, all of the selection.
    Work<std::vector<OperationRef>> chosen() const;

protected:
    void refresh() override;

private:
    void showDetails();

    TablePane* m_groups;
    TablePane* m_operations;
    TablePane* m_calls;
    TablePane* m_packets;
    DocumentView* m_late;
    QTabWidget* m_lists;
    QWidget* m_details = nullptr;
    ViewJob* m_detailsJob = nullptr;
    std::vector<OperationRef> m_listed;
    const Operation* m_chosen = nullptr; ///< Compared, never followed: its profile may be gone.
};

} // namespace npulens
