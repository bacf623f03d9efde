#include "core/analyses/layers/model_tree.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/query/grouping.h"

namespace npulens {
namespace {

constexpr std::array phasesOfTree{Phase::Forward, Phase::Recompute, Phase::Backward,
                                  Phase::Prefill, Phase::Decode,    Phase::Mixed};
/// The node above these two has no path of its own.
const QStringList headAndLoss{"head", "loss"};

struct TreeRow {
    Row cells;
    int depth = 0;
    std::shared_ptr<const Lead> lead;
};

class StageTree {
public:
    StageTree(const Dataset& data, const ModelStage& stage) : m_data(data), m_stage(stage) {
        for (const ModelRank* rank : stage.ranks) {
            m_rankIds.insert(rank->id);
            for (const BlockKind& kind : rank->structure->kinds)
                if (kind.moduleClass != StringId::None)
                    m_layerClasses.insert(data.text(kind.moduleClass));
            const double weight = 1 / static_cast<double>(rank->steps * std::ssize(stage.ranks));
            for (const KernelRef ref : rank->kernels)
                add(ref, rank->placeOf(data, ref), weight);
        }
    }

    std::vector<TreeRow> rows(const Filter& scope) const {
        std::vector<TreeRow> rows;
        std::vector<std::pair<std::size_t, int>> open{{0, 0}};
        while (!open.empty()) {
            const auto [index, depth] = open.back();
            open.pop_back();
            std::vector<std::size_t> children = m_nodes[index].children;
            // A head without a loss stands alone.
            if (index > 0 && !m_nodes[index].path && children.size() == 1) {
                open.emplace_back(children.front(), depth);
                continue;
            }
            rows.push_back(rowOf(index, depth, scope));
            // Without modules, a row for all that is in none would only repeat the root.
            if (index == 0 && children.size() == 1 && m_nodes[children.front()].path == QString())
                continue;
            std::ranges::stable_sort(children, {}, [this](std::size_t child) {
                return m_nodes[child].path == QString() ? 2 : m_nodes[child].path == "optimizer" ? 1 : 0;
            });
            for (auto child = children.rbegin(); child != children.rend(); ++child)
                open.emplace_back(*child, depth + 1);
        }
        return rows;
    }

private:
    struct Node {
        std::optional<QString> path;
        std::size_t parent = 0;
        std::vector<std::size_t> children; ///< In the order of their first kernels.
        std::set<QString> modules;         ///< Of the kernels within it.
        std::array<double, static_cast<std::size_t>(Phase::Mixed) + 1> times{};
        double total = 0;
        WorkSum work;
        bool isOutsideLayers = false; ///< Some kernel within it.
        std::vector<bool> layers;
    };

    std::size_t childOf(std::size_t parent, const std::optional<QString>& path) {
        const auto [known, isNew] = m_children.try_emplace({parent, path}, m_nodes.size());
        if (isNew) {
            m_nodes[parent].children.push_back(m_nodes.size());
            m_nodes.push_back({.path = path, .parent = parent});
        }
        return known->second;
    }

    std::size_t leafOf(StringId module) {
        if (const auto known = m_leaves.constFind(module); known != m_leaves.cend())
            return *known;
        const QString path = m_data.text(module);
        std::size_t node = headAndLoss.contains(path) ? childOf(0, std::nullopt) : 0;
        for (qsizetype part = 0; part <= path.count('/'); ++part)
            node = childOf(node, path.section('/', 0, part));
        for (std::size_t outer = node; m_nodes[outer].modules.insert(path).second;)
            outer = m_nodes[outer].parent;
        return *m_leaves.insert(module, node);
    }

    void add(KernelRef ref, const KernelPlace& place, double weight) {
        const Ns duration = m_data.at(&KernelTable::duration, ref);
        const KernelWork work = workWithin(m_data, ref);
        for (std::size_t index = leafOf(place.module);; index = m_nodes[index].parent) {
            Node& node = m_nodes[index];
            node.times[static_cast<std::size_t>(place.phase)] += static_cast<double>(duration) * weight;
            node.total += static_cast<double>(duration) * weight;
            node.work.add(work, duration);
            node.isOutsideLayers |= place.layer == noId;
            if (place.layer != noId) {
                node.layers.resize(std::max(node.layers.size(), static_cast<std::size_t>(place.layer) + 1));
                node.layers[place.layer] = true;
            }
            if (index == 0)
                break;
        }
    }

    Text labelOf(std::size_t index) const {
        const Node& node = m_nodes[index];
        if (index == 0) {
            const Text ranks = (m_rankIds.size() == 1 ? Text::tr("Rank %1") : Text::tr("Ranks %1"))
                                   .arg(formatRangesBriefly(m_rankIds));
            return m_stage.number == noId
                       ? ranks
                       : Text::tr("%1 (%2)").arg(Text::tr("Stage %1").arg(m_stage.number)).arg(ranks);
        }
        if (!node.path)
            return Text::tr("Head and loss");
        const std::int64_t layers = std::ranges::count(node.layers, true);
        Text counted = Text::counted(layers, Text::tr("%1 layer"), Text::tr("%1 layers"));
        if (*node.path == "layer")
            return counted;
        const QString name = node.path->section('/', -1);
        if (!node.isOutsideLayers && m_layerClasses.contains(name))
            return Text::literal(name + " × " + QString::number(layers));
        // It holds nothing but layers, and is none itself.
        const bool holdsLayers =
            !node.isOutsideLayers && layers > 1 && (node.parent == 0 || m_nodes[node.parent].isOutsideLayers);
        return holdsLayers ? Text::tr("%1 (%2)").arg(name).arg(counted) : modelPartTitle(*node.path);
    }

    /// Conditions only narrow, so several modules are chosen by what they share, less the others that have it too.
    std::vector<Condition> conditionsOf(const Node& node) const {
        using enum Condition::Operator;
        if (node.modules.size() == 1)
            return {{GroupKey::Module, Equal, *node.modules.begin()}};
        std::vector<Condition> conditions;
        if (node.path)
            conditions.push_back({GroupKey::Module, Contains, *node.path});
        for (const QString& other : m_nodes.front().modules)
            if (!node.modules.contains(other) && other.contains(node.path.value_or(QString()), Qt::CaseInsensitive))
                conditions.push_back({GroupKey::Module, NotEqual, other});
        return conditions;
    }

    TreeRow rowOf(std::size_t index, int depth, const Filter& scope) const {
        const Node& node = m_nodes[index];
        const auto timeCell = [](double time) { return Cell(std::int64_t{std::llround(time)}); };
        const Text label = labelOf(index);
        Row cells{idCell(m_stage.number),
                  std::int64_t{depth},
                  node.path ? Cell(*node.path) : Cell(),
                  label,
                  timeCell(node.total),
                  m_nodes.front().total > 0 ? node.total / m_nodes.front().total : 0.0};
        for (const Phase phase : phasesOfTree) {
            const double time = node.times[static_cast<std::size_t>(phase)];
            cells.push_back(time > 0 ? timeCell(time) : Cell());
        }
        append(cells, rateCells(node.work));
        return {cells, depth,
                std::make_shared<const Lead>(leadToKernels(
                    scope, m_rankIds, index == 0 ? std::vector<Condition>() : conditionsOf(node), label))};
    }

    const Dataset& m_data;
    const ModelStage& m_stage;
    std::set<std::int64_t> m_rankIds;
    std::set<QString> m_layerClasses; ///< Where the host's modules are the layers.
    std::vector<Node> m_nodes{1};
    std::map<std::pair<std::size_t, std::optional<QString>>, std::size_t> m_children;
    QHash<StringId, std::size_t> m_leaves;
};

std::vector<Column> modelTreeColumns() {
    using Kind = Column::Kind;
    using enum Column::Audience;
    std::vector<Column> columns{
        {"stage", Text::tr("Stage"), Kind::Id, Programs},
        {"depth", {}, Kind::Count, Programs},
        {"module", keyTitle(GroupKey::Module), Kind::Text, Programs},
        {"part", Text::tr("Part")},
        {"total_ns", Text::tr("Time"), Kind::Duration, All,
         Text::tr("The time of its compute kernels in a step, averaged across ranks.")},
        {"share", Text::tr("Share"), Kind::Share, All, Text::tr("Its share of the stage's compute time.")}};
    for (const Phase phase : phasesOfTree)
        columns.push_back({phaseWord(phase) + "_ns", phaseTitle(phase), Kind::Duration, All,
                           Text::tr("The share of its time spent in this phase.")});
    append(columns, rateColumns());
    return columns;
}

} // namespace

Text modelPartTitle(const QString& path) {
    static const std::map<ModelRole, Text> titles{{ModelRole::Unknown, Text::tr("(in no module)")},
                                                  {ModelRole::Embedding, Text::tr("Embedding")},
                                                  {ModelRole::Layer, Text::tr("Layer")},
                                                  {ModelRole::Attention, Text::tr("Attention")},
                                                  {ModelRole::Mlp, Text::literal("MLP")},
                                                  {ModelRole::Head, Text::tr("Output head")},
                                                  {ModelRole::Loss, Text::tr("Loss")},
                                                  {ModelRole::Sampling, Text::tr("Sampling")},
                                                  {ModelRole::Optimizer, Text::tr("Optimizer")}};
    for (const auto& [role, title] : titles)
        if (pathOfRole(role) == path.toStdString())
            return title;
    return Text::literal(path.section('/', -1));
}

Table modelTree(const Dataset& data, const Filter& scope, const std::vector<ModelStage>& stages) {
    // The work is made in parallel too, which a worker should not have to wait for.
    if (!stages.empty())
        workOf(data.profile(), stages.front().busiest->index);
    std::vector<std::vector<TreeRow>> trees(stages.size());
    parallelFor(stages.size(),
                [&](std::size_t index, std::size_t) { trees[index] = StageTree(data, stages[index]).rows(scope); });
    Table table{Text::tr("The model"), modelTreeColumns()};
    std::vector<int> depths;
    std::vector<std::shared_ptr<const Lead>> leads;
    for (std::vector<TreeRow>& tree : trees)
        for (TreeRow& row : tree) {
            table.rows.push_back(std::move(row.cells));
            depths.push_back(row.depth);
            leads.push_back(std::move(row.lead));
        }
    table.depthOf = [depths](std::size_t row) { return depths[row]; };
    table.leadOf = [leads](std::size_t row) { return leads[row]; };
    hideEmptyColumns(table);
    return table;
}

} // namespace npulens
