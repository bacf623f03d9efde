#pragma once

#include "widgets/pages/cluster/cluster_state.h"
#include "widgets/state/command_words.h"

class QTabWidget;

namespace npulens {

class DocumentView;
class MatrixTab;
class OperationsTab;
class StepTab;

/// The verdict, above tabs with the evidence. It always shows all ranks; the chosen ones filter the other pages.
class ClusterPage : public PageWidget, public HasCommand {
public:
    explicit ClusterPage(Session& session);

    /// Each of its tables, under the choices in force.
    std::vector<Export> exports() override;
    QTabWidget* ownTabs() const override { return m_tabs; }
    QStringList command() const override;

protected:
    void refresh() override;

private:
    ClusterState* m_state;
    DocumentView* m_verdict;

    MatrixTab* m_matrix;
    StepTab* m_steps;
    OperationsTab* m_operations;
    QTabWidget* m_tabs;
};

} // namespace npulens
