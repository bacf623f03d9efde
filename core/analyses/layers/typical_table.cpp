#include "core/analyses/layers/typical_table.h"

#include "core/analyses/layers/model_tree.h"
#include "core/base/append.h"
#include "core/base/statistics.h"
#include "core/derive/structure/typical_layer.h"
#include "core/query/grouping.h"
#include "core/result/brief_cells.h"

namespace npulens {
namespace {

/// One kernel of a typical layer, or all of it, over the runs of the layers.
struct LayerSpread {
    struct Sum {
        Ns time = 0;
        std::int64_t runs = 0;
    };
    std::map<std::int16_t, Sum> byLayer;
    WorkSum work;
    Ns total = 0;
    std::vector<std::uint32_t> rows;

    void add(std::int16_t layer, std::uint32_t row, const KernelWork& own, Ns duration) {
        byLayer[layer].time += duration;
        work.add(own, duration);
        total += duration;
        rows.push_back(row);
    }

    /// The median, the least and the most of the layers' means, the most over the median, and the layer with the most.
    /// A layer of `whole` that lacks the kernel counts with no time.
    std::vector<Cell> cells(const LayerSpread& whole) const {
        std::vector<std::pair<Ns, std::int16_t>> means;
        means.reserve(whole.byLayer.size());
        for (const auto& [layer, all] : whole.byLayer)
            means.emplace_back(byLayer.contains(layer) ? byLayer.at(layer).time / all.runs : 0, layer);
        const auto [least, most] = std::ranges::minmax(means);
        const Ns median = lowerMedian(means).first;
        return {median, least.first, most.first, median > 0 ? Cell(shareOf(most.first, median)) : Cell(),
                std::int64_t{most.second}};
    }
};

/// Kernels that have no place in the typical layer, by whether they run on a side stream, and by type.
using StrayKernels = std::map<std::pair<bool, StringId>, std::vector<std::uint32_t>>;

class TypicalTableMaker {
public:
    TypicalTableMaker(const Dataset& data, const Filter& scope) : m_data(data), m_scope(scope) {}

    void addRank(const ModelRank& rank) {
        const TypicalLayers& typical = typicalLayersOf(m_data.profile(), rank.index);
        const KernelTable& kernels = m_data.profile().wholeJob().ranks[rank.index].kernels;
        std::set<std::vector<StringId>> own;
        for (const TypicalLayer& layer : typical.layers) {
            std::vector<StringId> looks{static_cast<StringId>(layer.phase)};
            for (const std::uint32_t row : layer.rows)
                looks.push_back(kernels.typeOrName(row));
            const auto isChosen = [&rank](std::uint32_t run) { return rank.hasRun[run]; };
            if (!m_shown.contains(looks) && std::ranges::any_of(layer.runs, isChosen)) {
                addLayer(rank, kernels, layer, typical.positions);
                own.insert(looks);
            }
        }
        m_shown.merge(own);
    }

    Table take() {
        m_table.depthOf = [depths = std::move(m_depths)](std::size_t row) { return depths[row]; };
        m_table.leadOf = [leads = std::move(m_leads)](std::size_t row) { return leads[row]; };
        hideEmptyColumns(m_table);
        return std::move(m_table);
    }

private:
    static std::vector<Column> columns() {
        using Kind = Column::Kind;
        using enum Column::Audience;
        std::vector<Column> columns{
            {"rank", Text::tr("Rank"), Kind::Id, Programs},
            {"kind", {}, Kind::Id, Programs},
            {"phase", keyTitle(GroupKey::Phase), Kind::Text, Programs},
            {"position", {}, Kind::Id, Programs},
            {"module", keyTitle(GroupKey::Module), Kind::Text, Programs},
            {"type", keyTitle(GroupKey::Type), Kind::Name, Programs},
            {"input_shapes", Text::tr("Input shapes"), Kind::Shapes, Programs},
            {"kernel", Text::tr("Kernel"), Kind::Text, Readers, Text::tr("Its type, or the beginning of its name.")},
            {"module_label", keyTitle(GroupKey::Module), Kind::Text, Readers,
             Text::tr("The innermost module that contains it.")},
            {"shapes", Text::tr("Input shapes"), Kind::Text, Readers, Text::tr("The dimensions of each tensor.")},
            {"median_ns", Text::tr("Median"), Kind::Duration, All,
             Text::tr("Its time per pass, as the median across layers.")},
            {"min_ns", Text::tr("Min"), Kind::Duration, All,
             Text::tr("Its mean time in the layer where it is fastest.")},
            {"max_ns", Text::tr("Max"), Kind::Duration, All,
             Text::tr("Its mean time in the layer where it is slowest.")},
            {"spread", Text::tr("Max / median"), Kind::Factor, All, Text::tr("How far its slowest layer stands out.")},
            {"slowest_layer", Text::tr("Slowest layer"), Kind::Id, All, Text::tr("The layer where it is slowest.")},
            {"share", Text::tr("Share"), Kind::Share, All, Text::tr("Its share of the layer's time.")}};
        append(columns, rateColumns());
        return columns;
    }

    void addLayer(const ModelRank& rank, const KernelTable& kernels, const TypicalLayer& layer,
                  const std::vector<std::int32_t>& positions) {
        const RankStructure& structure = *rank.structure;
        const std::span<const KernelWork> work = workOf(m_data.profile(), rank.index).kernels;
        const auto addTo = [&](LayerSpread& spread, std::uint32_t row) {
            spread.add(structure.places[row].layer, row, work[row], kernels.duration[row]);
        };
        LayerSpread whole;
        std::vector<LayerSpread> parts(layer.rows.size());
        StrayKernels strays;
        for (const std::uint32_t index : layer.runs) {
            if (!rank.hasRun[index])
                continue;
            const LayerRun& run = structure.runs[index];
            ++whole.byLayer[run.layer].runs;
            for (std::uint32_t row = run.firstRow; row <= run.lastRow; ++row) {
                if (structure.places[row].layer != run.layer || kernels.role[row] != KernelRole::Compute)
                    continue;
                addTo(whole, row);
                if (positions[row] != noId)
                    addTo(parts[positions[row]], row);
                else
                    strays[{!structure.places[row].isInLine, kernels.typeOrName(row)}].push_back(row);
            }
        }

        const auto add = [&](int depth, const Row& head, const LayerSpread& spread, Lead lead) {
            Row row{rank.id, static_cast<std::int64_t>(layer.kind), phaseWord(layer.phase)};
            append(row, head);
            append(row, spread.cells(whole));
            row.emplace_back(shareOf(spread.total, whole.total));
            append(row, rateCells(spread.work));
            m_table.rows.push_back(std::move(row));
            m_depths.push_back(depth);
            m_leads.push_back(std::make_shared<const Lead>(std::move(lead)));
        };
        QStringList types;
        for (const auto& entry : strays)
            types << m_data.text(entry.first.second);
        for (const LayerSpread& part : parts)
            if (!part.rows.empty())
                types << m_data.text(kernels.typeOrName(part.rows.front()));
        types.removeDuplicates();
        const auto addKernel = [&](const Cell& position, std::uint32_t row, const Text& where,
                                   const LayerSpread& spread) {
            const QString module = m_data.text(structure.places[row].module);
            const QString type = m_data.text(kernels.typeOrName(row));
            const QString shapes = m_data.text(kernels.inputShapes[row]);
            add(1,
                {position, module, type, shapes.isEmpty() ? Cell() : Cell(shapes), briefKernelName(type, types),
                 where.isEmpty() ? modelPartTitle(module) : where,
                 shapes.isEmpty() ? Cell() : Cell(briefShapes(shapes))},
                spread, leadToRows(rank, spread.rows, Text::literal(briefKernelName(type))));
        };

        const BlockKind& kind = structure.kinds[layer.kind];
        const Text title =
            Text::list({phaseTitle(layer.phase), layersLabel(kind.layers), Text::tr("Rank %1").arg(rank.id)});
        const Text build = kind.hasExperts ? Text::tr("With experts") : Text::literal(m_data.text(kind.moduleClass));
        add(0, {{}, {}, {}, {}, title, build, {}}, whole,
            leadToKernels(m_scope, {rank.id}, conditionsOfKind(kind, layer.phase), title));
        for (std::size_t position = 0; position < parts.size(); ++position)
            if (!parts[position].rows.empty())
                addKernel(static_cast<std::int64_t>(position), layer.rows[position], {}, parts[position]);

        constexpr std::size_t mostStrays = 6;
        LayerSpread rest;
        std::size_t listed = 0;
        for (const std::vector<std::uint32_t>& rows : byFallingTime(std::move(strays), kernels)) {
            LayerSpread own;
            for (const std::uint32_t row : rows)
                addTo(listed < mostStrays ? own : rest, row);
            if (listed++ < mostStrays)
                addKernel({}, rows.front(),
                          structure.places[rows.front()].isInLine ? Text::tr("(only in some runs)")
                                                                  : Text::tr("(on a side stream)"),
                          own);
        }
        if (const Text label = Text::tr("Other kernels"); !rest.rows.empty()) {
            std::ranges::sort(rest.rows);
            add(1, {{}, {}, {}, {}, label, {}, {}}, rest, leadToRows(rank, rest.rows, label));
        }
    }

    static std::vector<std::vector<std::uint32_t>> byFallingTime(StrayKernels&& strays, const KernelTable& kernels) {
        std::multimap<Ns, std::vector<std::uint32_t>, std::greater<>> sorted;
        for (auto& [kind, rows] : strays) {
            Ns time = 0;
            for (const std::uint32_t row : rows)
                time += kernels.duration[row];
            sorted.emplace(time, std::move(rows));
        }
        std::vector<std::vector<std::uint32_t>> groups;
        groups.reserve(sorted.size());
        for (auto& [time, rows] : sorted)
            groups.push_back(std::move(rows));
        return groups;
    }

    static std::vector<Condition> conditionsOfKind(const BlockKind& kind, Phase phase) {
        using enum Condition::Operator;
        std::vector<Condition> conditions{{GroupKey::Phase, Equal, phaseWord(phase)},
                                          {GroupKey::Layer, AtLeast, QString::number(kind.layers.front())},
                                          {GroupKey::Layer, AtMost, QString::number(kind.layers.back())}};
        for (int layer = kind.layers.front(); layer < kind.layers.back(); ++layer)
            if (!std::ranges::binary_search(kind.layers, layer))
                conditions.push_back({GroupKey::Layer, NotEqual, QString::number(layer)});
        return conditions;
    }

    /// No key tells two like kernels of one layer apart, so the timeline shows them.
    Lead leadToRows(const ModelRank& rank, const std::vector<std::uint32_t>& rows, const Text& title) const {
        Lead lead{Lead::Place::Timeline, m_scope, title};
        lead.where[rank.id].kernels.assign(rows.begin(), rows.end());
        return lead;
    }

    const Dataset& m_data;
    const Filter& m_scope;
    Table m_table{Text::tr("A typical layer"), columns()};
    std::vector<int> m_depths;
    std::vector<std::shared_ptr<const Lead>> m_leads;
    std::set<std::vector<StringId>> m_shown; ///< The phase and the types of what other ranks have shown.
};

} // namespace

Table typicalLayerTable(const Dataset& data, const Filter& scope, const std::vector<ModelStage>& stages) {
    std::vector<const ModelRank*> ranks;
    ranks.reserve(stages.size());
    for (const ModelStage& stage : stages)
        ranks.push_back(stage.busiest);
    std::ranges::stable_sort(ranks, std::greater(), &ModelRank::compute);
    TypicalTableMaker maker(data, scope);
    for (const ModelRank* rank : ranks)
        maker.addRank(*rank);
    return maker.take();
}

} // namespace npulens
