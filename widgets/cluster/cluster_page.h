#pragma once

#include "widgets/cluster/cluster_state.h"

class QTabWidget;

namespace npulens {

class DocumentView;
class MatrixTab;
class OperationsTab;
class StepTab;

/// The verdict, above tabs with the evidence. It always shows all ranks; the chosen ones filter the other pages.
class ClusterPage : public PageWidget {
public:
    struct Export {
        Text title;
        QString name;
        std::function<Table(const Dataset&)> make;
    };

    explicit ClusterPage(Session& session);

    /// Each of its tables, under the choices in force.
    std::vector<Export> exports() const;

protected:
    void refresh() override;

private:
    ClusterState* m_state;
    DocumentView* m_verdict;
    QTabWidget* m_tabs;
    MatrixTab* m_matrix;
    StepTab* m_steps;
    OperationsTab* m_operations;
};

} // namespace npulens
