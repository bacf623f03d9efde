#include "widgets/pages/operators/group_tree_model.h"

#include "core/base/append.h"
#include "core/base/decimal.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/work/work.h"
#include "core/result/operator_tables.h"
#include "core/result/path_lead.h"
#include "widgets/common/table_model.h"
#include "widgets/state/ui_language.h"

#include <QColor>

#include <algorithm>
#include <bit>

namespace npulens {

struct GroupTreeModel::Node {
    Group group;
    Node* parent = nullptr;
    std::size_t depth = 0;
    int row = 0;
    std::optional<CoreKind> coreKind; ///< Unknown if the kernels differ. Found when first drawn.

    std::vector<Cell> work;      ///< Likewise.
    std::optional<Cell> perStep; ///< Likewise.

    Partition parts;                  ///< Empty above single kernels.
    std::vector<std::uint32_t> order; ///< The part or kernel of each row below.
    int shownRows = 0;
    std::map<std::uint32_t, std::unique_ptr<Node>> children; ///< Those that were asked for, by part.

    KernelRefs kernelsOf(std::uint32_t part) const {
        return parts.size() > 0 ? parts.kernels(part) : KernelRefs(group.kernels).subspan(part, 1);
    }
};

namespace {

constexpr int rowsAtOnce = 500;

/// How far rows are put in order while so many are shown.
int orderedRows(int shown) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(shown, 4096))));
}

/// The numbers below `count`, of which the first `needed` are in the order of their keys and then their own.
template <typename KeyOf>
std::vector<std::uint32_t> orderBy(std::size_t count, std::size_t needed, Qt::SortOrder direction, const KeyOf& keyOf) {
    using Entry = std::pair<std::invoke_result_t<KeyOf, std::uint32_t>, std::uint32_t>;
    const auto before = [direction](const Entry& one, const Entry& other) {
        const auto order = one.first <=> other.first;
        return std::is_eq(order) ? one.second < other.second : std::is_lt(order) == (direction == Qt::AscendingOrder);
    };
    // Most keys are dropped as they are made, since holding them all costs more than comparing them.
    const std::size_t batches = std::min(workerCount(), count / 10'000 + 1);
    std::vector<std::vector<Entry>> bestOfBatch(batches);
    parallelFor(batches, [&](std::size_t batch, std::size_t) {
        std::vector<Entry> best;
        bool isPruned = false;
        for (std::uint32_t index = count * batch / batches; index < count * (batch + 1) / batches; ++index) {
            Entry entry{keyOf(index), index};
            if (isPruned && !before(entry, best[needed - 1]))
                continue;
            best.push_back(std::move(entry));
            if (best.size() == 2 * needed) {
                std::ranges::nth_element(best, best.begin() + static_cast<std::ptrdiff_t>(needed) - 1, before);
                best.resize(needed);
                isPruned = true;
            }
        }
        std::ranges::sort(best, before);
        bestOfBatch[batch] = std::move(best);
    });
    std::vector<Entry> best;
    for (std::vector<Entry>& entries : bestOfBatch) {
        std::ranges::move(entries, std::back_inserter(best));
        std::ranges::inplace_merge(best, best.end() - std::ssize(entries), before);
    }

    std::vector<std::uint32_t> order;
    order.reserve(count);
    std::vector<bool> isPlaced(count);
    for (const Entry& entry : best)
        isPlaced[order.emplace_back(entry.second)] = true;
    for (std::uint32_t index = 0; index < count; ++index)
        if (!isPlaced[index])
            order.push_back(index);
    return order;
}

/// Labels of names and shapes follow the stored text, and making hundreds of thousands of them takes a second.
std::string sortText(const Dataset& data, GroupKey key, KernelRef ref, Language language) {
    const KeyValue value = keyValue(data, key, ref);
    const auto stored = [&data](KeyValue id) {
        return data.profile().strings->view(StringId{static_cast<std::uint32_t>(id)});
    };
    std::string text;
    if (key == GroupKey::Shape) {
        text.reserve(stored(value >> 32).size() + 1 + stored(value).size());
        text.append(stored(value >> 32)).append(1, ' ').append(stored(value));
    } else if (key == GroupKey::Name || key == GroupKey::Type) {
        text = stored(value);
    }
    if (text.empty() || text.starts_with("_Z"))
        text = keyLabel(data, key, ref).in(language).toStdString();
    for (char& each : text)
        each = lowered(each);
    return text;
}

/// Those after the label.
const std::vector<Column>& figureColumns() {
    static const std::vector<Column> columns = [] {
        std::vector<Column> all = statisticsColumns();
        all.insert(all.begin() + GroupTreeModel::PerStepColumn - 1, StepAverage::column());
        all.push_back(pathColumn());
        append(all, workColumns());
        return all;
    }();
    return columns;
}

/// Negative for the time per step and the statistics. The time on the path is 0, and workColumns() follow.
std::ptrdiff_t workFigureOf(int column) {
    return column - 2 - std::ssize(statisticsColumns());
}

std::vector<Cell> workFigures(const Dataset& data, const CounterFigures& counters, KernelRefs kernels) {
    std::vector<Cell> cells{optionalCell(timeOnPath(data, kernels))};
    append(cells, workCells(data, kernels));
    append(cells, counters.cells(kernels));
    return cells;
}

const Column& labelColumn() {
    static const Column column{"label", Text::tr("Operator")};
    return column;
}

} // namespace

GroupTreeModel::GroupTreeModel(QObject* parent) : QAbstractItemModel(parent), m_root(std::make_unique<Node>()) {}

GroupTreeModel::~GroupTreeModel() = default;

GroupTreeModel::Top::Top(std::shared_ptr<const Dataset> dataset, const Filter& filter, std::vector<GroupKey> levels,
                         const std::vector<CounterColumn>& wanted)
    : data(std::move(dataset)), keys(std::move(levels)), all{selectKernels(*data, filter)},
      counters(*data, filter, wanted), average(*data, filter) {
    all.statistics = {std::ssize(all.kernels), totalDuration(*data, all.kernels)};
    // Otherwise the first row that is drawn would wait for the work and the path of the whole job.
    if (!all.kernels.empty()) {
        workOf(*data, all.first());
        timeOnPath(*data, KernelRefs(all.kernels).first(1));
    }
    if (!keys.empty() && !all.kernels.empty())
        parts = Partition(*data, all.kernels, {keys.front()});
    constexpr std::size_t largeGroup = 50'000;
    std::vector<std::function<void()>> jobs;
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
        if (const KernelRefs kernels = parts.kernels(part); kernels.size() >= largeGroup) {
            Figures& figures = ofLargeGroups[part];
            jobs.emplace_back([this, &figures, kernels] { figures.statistics = statisticsOf(*data, kernels); });
            jobs.emplace_back([this, &figures, kernels] { figures.work = workFigures(*data, counters, kernels); });
        }
    }
    runTogether(jobs);
}

void GroupTreeModel::setKernels(Top top) {
    beginResetModel();
    m_data = std::move(top.data);
    m_keys = std::move(top.keys);
    m_counters = std::move(top.counters);
    m_average = std::move(top.average);
    if (m_sortColumn >= columnCount({}))
        m_sortColumn = TotalColumn;
    m_root = std::make_unique<Node>();
    m_root->group = std::move(top.all);
    m_root->parts = std::move(top.parts);
    m_ofLargeGroups = std::move(top.ofLargeGroups);
    endResetModel();
}

GroupTreeModel::Node& GroupTreeModel::nodeOf(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<Node*>(index.internalPointer()) : *m_root;
}

GroupTreeModel::Node& GroupTreeModel::expanded(Node& node) const {
    if (!node.order.empty() || node.group.kernels.empty() || node.depth > m_keys.size())
        return node;
    if (node.depth > 0 && node.depth < m_keys.size())
        node.parts = Partition(*m_data, node.group.kernels, {m_keys[node.depth]});
    node.order = orderOf(node);
    node.shownRows = std::min(rowsAtOnce, static_cast<int>(node.order.size()));
    return node;
}

GroupTreeModel::Node& GroupTreeModel::childOf(Node& node, int row) const {
    std::unique_ptr<Node>& child = node.children[node.order[row]];
    if (!child) {
        const KernelRefs kernels = node.kernelsOf(node.order[row]);
        child = std::make_unique<Node>(Node{{{kernels.begin(), kernels.end()}}, &node, node.depth + 1, row});
        if (const auto known = m_ofLargeGroups.find(node.order[row]);
            node.depth == 0 && known != m_ofLargeGroups.end()) {
            child->group.statistics = known->second.statistics;
            child->work = known->second.work;
        }
    }
    return *child;
}

std::vector<std::uint32_t> GroupTreeModel::orderOf(const Node& node) const {
    const bool ofKernels = node.parts.size() == 0;
    const auto by = [&](const auto& keyOf) {
        return orderBy(ofKernels ? node.group.kernels.size() : node.parts.size(), orderedRows(node.shownRows),
                       m_sortOrder, keyOf);
    };
    if (const int counter = m_sortColumn - firstCounterColumn(); counter >= 0)
        return by([&](std::uint32_t part) {
            return m_counters.value(counter, node.kernelsOf(part)).value_or(std::numeric_limits<double>::lowest());
        });
    if (workFigureOf(m_sortColumn) == 0)
        return by([&](std::uint32_t part) { return timeOnPath(*m_data, node.kernelsOf(part)).value_or(-1); });
    if (const std::ptrdiff_t figure = workFigureOf(m_sortColumn) - 1; figure >= 0)
        return by([&](std::uint32_t part) {
            const WorkSum work = sumWork(*m_data, node.kernelsOf(part));
            return std::array{work.flops(), work.bytes(), work.peakShare()}[figure].value_or(-1);
        });
    if (m_sortColumn == PerStepColumn && !ofKernels)
        return by([&](std::uint32_t part) {
            return perStepOf(node.kernelsOf(part), node.parts.total(part), node.depth + 1).value_or(-1);
        });
    if (m_sortColumn != LabelColumn) {
        static const QHash<QString, int> percents{{"min_ns", 0}, {"median_ns", 50}, {"p99_ns", 99}, {"max_ns", 100}};
        const QString& column = columnAt(m_sortColumn).key;
        const int percent = percents.value(column, -1);
        return by([&, isMean = column == "mean_ns"](std::uint32_t part) -> std::int64_t {
            const KernelRefs kernels = node.kernelsOf(part);
            return m_sortColumn == CountColumn ? std::ssize(kernels)
                   : ofKernels                 ? totalDuration(*m_data, kernels)
                   : percent >= 0              ? durationPercentile(*m_data, kernels, percent)
                                               : node.parts.total(part) / (isMean ? std::ssize(kernels) : 1);
        });
    }
    // "Step 10" comes after "Step 9".
    const GroupKey key = ofKernels ? GroupKey::Rank : m_keys[node.depth];
    if (isNumberKey(key))
        return by([&](std::uint32_t part) {
            return static_cast<std::int64_t>(ofKernels ? part : keyValue(*m_data, key, node.kernelsOf(part).front()));
        });
    return by([&, language = UiLanguage::current()](std::uint32_t part) {
        return sortText(*m_data, key, node.kernelsOf(part).front(), language);
    });
}

void GroupTreeModel::sortChildren(Node& node) const {
    if (node.order.empty())
        return;
    node.order = orderOf(node);
    std::vector<int> rows(node.order.size());
    for (int row = 0; row < std::ssize(rows); ++row)
        rows[node.order[row]] = row;
    for (const auto& [part, child] : node.children) {
        child->row = rows[part];
        sortChildren(*child);
    }
}

QModelIndex GroupTreeModel::indexOf(Node& node) const {
    for (const Node* each = &node; each->parent != nullptr; each = each->parent)
        if (each->row >= each->parent->shownRows)
            return {};
    return node.parent == nullptr ? QModelIndex() : createIndex(node.row, 0, &node);
}

void GroupTreeModel::showRows(Node& node, int count) {
    count = std::min(count, static_cast<int>(node.order.size()));
    if (count <= node.shownRows)
        return;
    beginInsertRows(indexOf(node), node.shownRows, count - 1);
    if (orderedRows(std::exchange(node.shownRows, count)) < count)
        sortChildren(node);
    endInsertRows();
}

bool GroupTreeModel::canFetchMore(const QModelIndex& parent) const {
    return parent.column() <= 0 && nodeOf(parent).shownRows < std::ssize(nodeOf(parent).order);
}

void GroupTreeModel::fetchMore(const QModelIndex& parent) {
    showRows(nodeOf(parent), nodeOf(parent).shownRows + rowsAtOnce);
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
        after << (indexOf(nodeOf(index)).isValid() ? createIndex(nodeOf(index).row, index.column(), &nodeOf(index))
                                                   : QModelIndex());
    changePersistentIndexList(before, after);
    Q_EMIT layoutChanged({}, VerticalSortHint);
}

const Group& GroupTreeModel::group(const QModelIndex& index) const {
    Group& group = nodeOf(index).group;
    if (group.statistics.count == 0 && !group.kernels.empty())
        group.statistics = statisticsOf(*m_data, group.kernels);
    return group;
}

std::vector<Group> GroupTreeModel::costliestBelow(const QModelIndex& parent, std::size_t most) const {
    return expanded(nodeOf(parent)).parts.costliest(most);
}

/// A single kernel has none.
std::optional<Ns> GroupTreeModel::perStepOf(KernelRefs kernels, Ns total, std::size_t depth) const {
    return depth > m_keys.size() ? std::nullopt : m_average.of(kernels, total, std::span(m_keys).first(depth));
}

/// For the time per step and the statistics, which the node has.
Cell GroupTreeModel::figureOf(Node& node, int column) const {
    const Group& group = node.group;
    if (column != PerStepColumn)
        return statisticsCells(group.statistics,
                               m_root->group.statistics.total)[column - (column < PerStepColumn ? 1 : 2)];
    if (!node.perStep)
        node.perStep = optionalCell(perStepOf(group.kernels, group.statistics.total, node.depth));
    return *node.perStep;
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

QModelIndex GroupTreeModel::indexOf(const Place& place) {
    Node* node = m_root.get();
    if (!std::ranges::binary_search(node->group.kernels, place.example))
        return {};
    while (node->depth < std::min(place.depth, m_keys.size() + 1)) {
        expanded(*node);
        const auto row = static_cast<int>(
            std::ranges::find_if(
                node->order,
                [&](std::uint32_t part) { return std::ranges::binary_search(node->kernelsOf(part), place.example); }) -
            node->order.begin());
        // Laying out every row above it would stall the window.
        if (row >= orderedRows(node->shownRows))
            break;
        showRows(*node, row + 1);
        node = &childOf(*node, row);
    }
    return indexOf(*node);
}

QModelIndex GroupTreeModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, &childOf(nodeOf(parent), row)) : QModelIndex();
}

QModelIndex GroupTreeModel::parent(const QModelIndex& index) const {
    Node* above = nodeOf(index).parent;
    return above == nullptr || above == m_root.get() ? QModelIndex() : createIndex(above->row, 0, above);
}

bool GroupTreeModel::hasChildren(const QModelIndex& parent) const {
    return parent.column() <= 0 && !isKernel(parent) && !nodeOf(parent).group.kernels.empty();
}

int GroupTreeModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : expanded(nodeOf(parent)).shownRows;
}

int GroupTreeModel::firstCounterColumn() {
    return 1 + static_cast<int>(figureColumns().size());
}

int GroupTreeModel::columnCount(const QModelIndex& /*parent*/) const {
    return firstCounterColumn() + static_cast<int>(m_counters.columns().size());
}

const Column& GroupTreeModel::columnAt(int column) const {
    return column == LabelColumn           ? labelColumn()
           : column < firstCounterColumn() ? figureColumns()[column - 1]
                                           : m_counters.columns()[column - firstCounterColumn()];
}

QVariant GroupTreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    Node& node = nodeOf(index);
    if (const std::ptrdiff_t figure = workFigureOf(index.column()); figure >= 0) {
        if (node.work.empty())
            node.work = workFigures(*m_data, m_counters, node.group.kernels);
        return cellData(node.work[figure], columnAt(index.column()), role);
    }
    // This gives the node its statistics.
    group(index);
    if (index.column() != LabelColumn)
        return cellData(figureOf(node, index.column()), columnAt(index.column()), role);
    if (!node.coreKind) {
        const CoreKind first = m_data->coreKind(node.group.first());
        const StringId core = m_data->at(&KernelTable::core, node.group.first());
        const auto isSame = [&](KernelRef ref) {
            return m_data->at(&KernelTable::core, ref) == core || m_data->coreKind(ref) == first;
        };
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
        return shown(kind == CoreKind::AiCpu && node.depth == 1 && m_keys.front() != GroupKey::Core &&
                             m_keys.front() != GroupKey::Class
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
    if (role == columnAbsentRole)
        return section == PerStepColumn && !m_average.hasSteps();
    return columnHeaderData(columnAt(section), role);
}

} // namespace npulens
