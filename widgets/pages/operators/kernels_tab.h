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
class ColumnLayout;
class CommunicationBox;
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
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// A chart of groups, with one kernel of each bar.
    struct Bars {
        BarChart chart;
        std::vector<KernelRef> examples;

        Bars() = default;
        Bars(const Dataset& data, const Text& title, std::span<const Group> groups, GroupKey key);
    };

    QWidget* makeControls();
    void setUpTree();
    void fitLabelColumn();
    void showKernels(GroupTreeModel::Top top);
    void describeSelection();
    /// The conditions of the filter, and those of the current row and the rows above it.
    RuleSeed seedOfRow() const;
    void collectExpanded(const QModelIndex& parent, std::vector<GroupTreeModel::Place>& places) const;
    void select(const QModelIndex& index);
    void showCurrent();
    /// Charts the groups of the current row's level, below the row above it.
    void chartCurrentLevel();

    GroupTreeModel* m_model;
    QTreeView* m_tree;
    ColumnLayout* m_columns = nullptr;
    GroupByBar* m_groupBy;
    CounterButton* m_counters;
    QCheckBox* m_aiCpuOnly;
    CommunicationBox* m_communication;
    QLabel* m_summary;
    QPushButton* m_showAll;
    BarChartView* m_chart;
    Bars m_topBars;
    std::vector<KernelRef> m_barKernels;            ///< One of each bar of the chart.
    std::optional<GroupTreeModel::Place> m_charted; ///< The row whose groups it shows. Depth 0 is the whole tree.
    DetailPane* m_details;
    std::vector<Condition> m_shownConditions;
    std::optional<TimeFilter> m_shownTime;
    Text m_amount; ///< What the kernels add up to or why there are none, what is hidden, and what the figures lack.
};

} // namespace npulens
