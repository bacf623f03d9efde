#pragma once

#include "core/result/chart.h"
#include "widgets/common/page_widget.h"
#include "widgets/common/snapshot.h"
#include "widgets/pages/operators/group_tree_model.h"
#include "widgets/state/command_words.h"

class QCheckBox;
class QLabel;
class QPushButton;
class QTreeView;

namespace npulens {

class BarChartView;
class CounterButton;
class DetailPane;
class GroupByBar;
struct RuleSeed;

class KernelsTab : public PageWidget, public Restorable, public HasCommand {
public:
    explicit KernelsTab(Session& session);

    const std::vector<GroupKey>& keys() const;
    const std::vector<CounterColumn>& counters() const;
    Restore snapshot() override;
    QStringList command() const override;

protected:
    void refresh() override;

private:
    QWidget* makeControls();
    void setUpTree();
    void showKernels(GroupTreeModel::Top top, BarChart chart);
    void describeSelection();
    /// The conditions of the filter, and those of the current row and the rows above it.
    RuleSeed seedOfRow() const;
    void collectExpanded(const QModelIndex& parent, std::vector<GroupTreeModel::Place>& places) const;
    void select(const QModelIndex& index);
    void showCurrent();

    GroupTreeModel* m_model;
    QTreeView* m_tree;
    GroupByBar* m_groupBy;
    CounterButton* m_counters;
    QCheckBox* m_aiCpuOnly;
    QLabel* m_summary;
    QPushButton* m_showAll;
    BarChartView* m_chart;
    std::vector<KernelRef> m_barKernels; ///< One of each bar of the chart.
    DetailPane* m_details;
    std::vector<Condition> m_shownConditions;
    std::optional<TimeFilter> m_shownTime;
    Text m_remarks; ///< Why there are no kernels, and what the counters lack.
};

} // namespace npulens
