#pragma once

#include "widgets/common/page_widget.h"

class QPushButton;
class QTabWidget;

namespace npulens {

class ChangesTab;
class GateTab;
class Hint;
class IdBox;
class RunBox;

/// The open profile, with the toolbar's ranks and steps, against a baseline. Its suite tab needs neither.
class ComparePage : public PageWidget {
public:
    explicit ComparePage(Session& session);
    std::vector<Export> exports() override;

protected:
    void refresh() override { showState(); }

private:
    void showState();

    QLineEdit* m_path;
    RunBox* m_runs;
    IdBox* m_ranks;
    IdBox* m_steps;
    QPushButton* m_itself;
    std::vector<std::pair<QPushButton*, Ns StepTime::*>> m_extremes;
    Hint* m_hint;
    ChangesTab* m_changes;
    GateTab* m_gate;
    QTabWidget* m_tabs;
};

} // namespace npulens
