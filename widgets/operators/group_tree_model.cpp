#include "widgets/operators/group_tree_model.h"

#include "core/report/operator_tables.h"
#include "core/text/format.h"
#include "widgets/common/table_model.h"
#include "widgets/state/ui_language.h"

#include <QColor>

#include <algorithm>

namespace npulens {

struct GroupTreeModel::Node {
    Group group;
    Node* parent = nullptr;
    std::size_t depth = 0;
    int row = 0;
    std::vector<std::unique_ptr<Node>> children;
    std::optional<CoreKind> coreKind; ///< Unknown if the kernels differ. Found when first drawn.
};

namespace {

const Column& labelColumn() {
    static const Column column{"label", Text::tr("Operator")};
    return column;
}

} // namespace

GroupTreeModel::GroupTreeModel(QObject* parent) : QAbstractItemModel(parent), m_root(std::make_unique<Node>()) {}

GroupTreeModel::~GroupTreeModel() = default;

void GroupTreeModel::setKernels(std::shared_ptr<const Dataset> data, std::vector<KernelRef> kernels,
                                std::vector<GroupKey> keys) {
    beginResetModel();
    m_data = std::move(data);
    m_keys = std::move(keys);
    m_root = std::make_unique<Node>();
    m_root->group.statistics = m_data ? statisticsOf(*m_data, kernels) : Statistics();
    m_root->group.kernels = std::move(kernels);
    endResetModel();
}

GroupTreeModel::Node& GroupTreeModel::nodeOf(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<Node*>(index.internalPointer()) : *m_root;
}

GroupTreeModel::Node& GroupTreeModel::expanded(Node& node) const {
    if (!node.children.empty() || node.group.kernels.empty() || node.depth > m_keys.size())
        return node;
    const auto add = [&node](Group group) {
        node.children.push_back(std::make_unique<Node>(Node{std::move(group), &node, node.depth + 1}));
    };
    if (node.depth < m_keys.size())
        for (Group& group : groupKernels(*m_data, node.group.kernels, {m_keys[node.depth]}))
            add(std::move(group));
    else
        for (const KernelRef& ref : node.group.kernels)
            add({{ref}, statisticsOf(*m_data, {&ref, 1})});
    sortChildren(node);
    return node;
}

Cell GroupTreeModel::sortValue(const Node& node) const {
    if (m_sortColumn != LabelColumn)
        return statisticsCells(node.group.statistics, m_root->group.statistics.total)[m_sortColumn - 1];
    const KernelRef first = node.group.first();
    if (node.depth > m_keys.size())
        return static_cast<std::int64_t>(first.rank) << 32 | first.row;
    // "Step 10" comes after "Step 9".
    const GroupKey key = m_keys[node.depth - 1];
    const bool isNumber = key == GroupKey::Rank || key == GroupKey::Step || key == GroupKey::Graph;
    return isNumber ? Cell(static_cast<std::int64_t>(keyValue(*m_data, key, first))) : Cell(shown(labelOf(node)));
}

void GroupTreeModel::sortChildren(Node& node) const {
    std::vector<std::pair<Cell, std::unique_ptr<Node>>> keyed;
    keyed.reserve(node.children.size());
    for (std::unique_ptr<Node>& child : node.children) {
        sortChildren(*child);
        Cell value = sortValue(*child);
        keyed.emplace_back(std::move(value), std::move(child));
    }
    const bool ascending = m_sortOrder == Qt::AscendingOrder;
    std::ranges::stable_sort(keyed, [ascending](const auto& left, const auto& right) {
        return cellIsLess((ascending ? left : right).first, (ascending ? right : left).first, Column::Kind::Text);
    });
    for (int row = 0; row < std::ssize(keyed); ++row) {
        node.children[row] = std::move(keyed[row].second);
        node.children[row]->row = row;
    }
}

void GroupTreeModel::sort(int column, Qt::SortOrder order) {
    if (column < 0 || column >= columnCount({}))
        return;
    Q_EMIT layoutAboutToBeChanged({}, VerticalSortHint);
    m_sortColumn = column;
    m_sortOrder = order;
    sortChildren(*m_root);
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex& index : before)
        after << createIndex(nodeOf(index).row, index.column(), &nodeOf(index));
    changePersistentIndexList(before, after);
    Q_EMIT layoutChanged({}, VerticalSortHint);
}

const Group& GroupTreeModel::group(const QModelIndex& index) const {
    return nodeOf(index).group;
}

bool GroupTreeModel::isKernel(const QModelIndex& index) const {
    return nodeOf(index).depth > m_keys.size();
}

Text GroupTreeModel::labelOf(const Node& node) const {
    const auto label = [&](GroupKey key) { return keyLabel(*m_data, key, node.group.first()); };
    const auto marked = [&node](const Text& text) {
        const Text marks = stackMarks(node.group.statistics);
        return marks.isEmpty() ? text : Text::tr("%1 (%2)").arg(text).arg(marks);
    };
    if (node.depth > m_keys.size())
        return marked(Text::list({label(GroupKey::Rank), label(GroupKey::Step), label(GroupKey::Name)}));
    const GroupKey key = m_keys[node.depth - 1];
    return key == GroupKey::Stack || key == GroupKey::Line ? marked(label(key)) : label(key);
}

GroupTreeModel::Place GroupTreeModel::placeOf(const QModelIndex& index) const {
    return {nodeOf(index).group.first(), nodeOf(index).depth};
}

QModelIndex GroupTreeModel::indexOf(const Place& place) const {
    Node* node = m_root.get();
    if (!std::ranges::binary_search(node->group.kernels, place.example))
        return {};
    while (node->depth < std::min(place.depth, m_keys.size() + 1))
        node = std::ranges::find_if(expanded(*node).children, [&](const std::unique_ptr<Node>& child) {
                   return std::ranges::binary_search(child->group.kernels, place.example);
               })->get();
    return node == m_root.get() ? QModelIndex() : createIndex(node->row, 0, node);
}

QModelIndex GroupTreeModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeOf(parent).children[row].get()) : QModelIndex();
}

QModelIndex GroupTreeModel::parent(const QModelIndex& index) const {
    Node* above = nodeOf(index).parent;
    return above == nullptr || above == m_root.get() ? QModelIndex() : createIndex(above->row, 0, above);
}

bool GroupTreeModel::hasChildren(const QModelIndex& parent) const {
    return parent.column() <= 0 && !isKernel(parent) && !group(parent).kernels.empty();
}

int GroupTreeModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(expanded(nodeOf(parent)).children.size());
}

int GroupTreeModel::columnCount(const QModelIndex& /*parent*/) const {
    return 1 + static_cast<int>(statisticsColumns().size());
}

QVariant GroupTreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    Node& node = nodeOf(index);
    if (index.column() != LabelColumn)
        return cellData(statisticsCells(node.group.statistics, m_root->group.statistics.total)[index.column() - 1],
                        statisticsColumns()[index.column() - 1], role);
    if (!node.coreKind) {
        const CoreKind first = m_data->coreKind(node.group.first());
        const auto isSame = [&](KernelRef ref) { return m_data->coreKind(ref) == first; };
        node.coreKind = std::ranges::all_of(node.group.kernels, isSame) ? first : CoreKind::Unknown;
    }
    return labelData(node, role);
}

QVariant GroupTreeModel::labelData(const Node& node, int role) const {
    const CoreKind kind = node.coreKind.value_or(CoreKind::Unknown);
    switch (role) {
    case Qt::DecorationRole:
        return QColor(coreKindColour(kind));
    case Qt::DisplayRole:
        // Colour is never the only signal, least of all for this.
        return shown(kind == CoreKind::AiCpu && node.depth == 1
                         ? Text::tr("%1 (%2)").arg(labelOf(node)).arg(coreKindName(kind))
                         : labelOf(node));
    case Qt::ToolTipRole:
        return plainTooltip(
            shown(Text::lines({labelOf(node), kind == CoreKind::Unknown ? Text() : coreKindName(kind)})));
    default:
        return columnHeaderData(labelColumn(), role);
    }
}

QVariant GroupTreeModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({}))
        return {};
    return columnHeaderData(section == LabelColumn ? labelColumn() : statisticsColumns()[section - 1], role);
}

} // namespace npulens
