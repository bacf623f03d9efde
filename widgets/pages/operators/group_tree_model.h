#pragma once

#include "core/query/grouping.h"
#include "core/result/counter_figures.h"
#include "core/result/step_average.h"

#include <QAbstractItemModel>

#include <memory>

namespace npulens {

/// Kernels grouped by one key per level, with the single kernels below the last. A level is grouped when first asked
/// for, and a long one hands out its rows as the view scrolls.
class GroupTreeModel : public QAbstractItemModel {
public:
    enum { LabelColumn, CountColumn, TotalColumn, PerStepColumn, ShareColumn };

    /// Names a row in a way that outlasts regrouping, filtering and the next loading stage.
    struct Place {
        KernelRef example;
        std::size_t depth = 0; ///< 1 for a top row.
    };

    struct Figures {
        Statistics statistics;
        std::vector<Cell> work; ///< From the time on the path to the last counter.
    };

    /// The top level, which takes a pass over all kernels. Any thread can make it.
    struct Top {
        std::shared_ptr<const Dataset> data;
        std::vector<GroupKey> keys;
        Group all; ///< With only its count and total.
        Partition parts;
        CounterFigures counters;
        StepAverage average;
        /// By part, for the groups that are too large to be added up while they are drawn.
        std::map<std::uint32_t, Figures> ofLargeGroups;

        Top(std::shared_ptr<const Dataset> dataset, const Filter& filter, std::vector<GroupKey> levels,
            const std::vector<CounterColumn>& wanted);
    };

    explicit GroupTreeModel(QObject* parent = nullptr);
    ~GroupTreeModel() override;

    void setKernels(Top top);
    /// Their columns are the model's last.
    const CounterFigures& counters() const { return m_counters; }
    static int firstCounterColumn();
    /// One for each level.
    const std::vector<GroupKey>& keys() const { return m_keys; }
    /// The costliest groups below a row that is above the last level.
    std::vector<Group> costliestBelow(const QModelIndex& parent, std::size_t most) const;
    const Dataset* dataset() const { return m_data.get(); }
    /// For an invalid index, the whole tree, with only its count and total.
    const Group& group(const QModelIndex& index) const;
    bool isKernel(const QModelIndex& index) const;
    Place placeOf(const QModelIndex& index) const;
    /// Invalid if the kernel is not in the tree. For a row very far down, that of the level above.
    QModelIndex indexOf(const Place& place);

    using QObject::parent;
    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    bool hasChildren(const QModelIndex& parent) const override;
    int rowCount(const QModelIndex& parent) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    struct Node;

    Node& nodeOf(const QModelIndex& index) const;
    Node& expanded(Node& node) const;
    Node& childOf(Node& node, int row) const;
    QModelIndex indexOf(Node& node) const;
    void showRows(Node& node, int count);
    void sortChildren(Node& node) const;
    std::vector<std::uint32_t> orderOf(const Node& node) const;
    const Column& columnAt(int column) const;
    Cell figureOf(Node& node, int column) const;
    std::optional<Ns> perStepOf(KernelRefs kernels, Ns total, std::size_t depth) const;
    Text labelOf(const Node& node) const;
    QVariant labelData(const Node& node, int role) const;

    std::shared_ptr<const Dataset> m_data;
    std::vector<GroupKey> m_keys;
    CounterFigures m_counters;
    StepAverage m_average;
    std::map<std::uint32_t, Figures> m_ofLargeGroups;
    std::unique_ptr<Node> m_root;
    int m_sortColumn = TotalColumn;
    Qt::SortOrder m_sortOrder = Qt::DescendingOrder;
};

} // namespace npulens
