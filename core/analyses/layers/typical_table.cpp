#include "core/analyses/layers/typical_table.h"

#include "core/analyses/layers/model_tree.h"
#include "core/base/append.h"
#include "core/base/statistics.h"
#include "core/derive/structure/typical_layer.h"
#include "core/query/grouping.h"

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

    void addRun(std::int16_t layer, Ns time) {
        byLayer[layer].time += time;
        ++byLayer[layer].runs;
        total += time;
    }

    /// The median, the least and the most of the layers' means, and the layer with the most.
    std::vector<Cell> cells() const {
        std::vector<std::pair<Ns, std::int16_t>> means;
        means.reserve(byLayer.size());
        for (const auto& [layer, sum] : byLayer)
            means.emplace_back(sum.time / sum.runs, layer);
        const auto [least, most] = std::ranges::minmax(means);
        return {lowerMedian(means).first, least.first, most.first, std::int64_t{most.second}};
    }
};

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
                looks.push_back(typeOf(kernels, row));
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
    static StringId typeOf(const KernelTable& kernels, std::uint32_t row) {
        return kernels.type[row] != StringId::None ? kernels.type[row] : kernels.name[row];
    }

    static std::vector<Column> columns() {
        using Kind = Column::Kind;
        using enum Column::Audience;
        std::vector<Column> columns{
            {"rank", Text::tr("Rank"), Kind::Id, Programs},
            {"kind", {}, Kind::Id, Programs},
            {"phase", keyTitle(GroupKey::Phase), Kind::Text, Programs},
            {"position", {}, Kind::Id, Programs},
            {"module", keyTitle(GroupKey::Module), Kind::Text, Programs},
            {"type", Text::tr("Kernel"), Kind::Name},
            {"module_label", keyTitle(GroupKey::Module), Kind::Text, Readers,
             Text::tr("The innermost module around it.")},
            {"input_shapes", Text::tr("Input shapes"), Kind::Shapes},
            {"median_ns", Text::tr("Median"), Kind::Duration, All,
             Text::tr("Its time in one pass, in the median layer.")},
            {"min_ns", Text::tr("Min"), Kind::Duration, All,
             Text::tr("Its mean time in the layer where it is fastest.")},
            {"max_ns", Text::tr("Max"), Kind::Duration, All,
             Text::tr("Its mean time in the layer where it is slowest.")},
            {"slowest_layer", Text::tr("In layer"), Kind::Id, All, Text::tr("The layer where it is slowest.")},
            {"share", Text::tr("Share"), Kind::Share, All, Text::tr("Its part of the layer's time.")}};
        append(columns, rateColumns());
        return columns;
    }

    void addLayer(const ModelRank& rank, const KernelTable& kernels, const TypicalLayer& layer,
                  const std::vector<std::int32_t>& positions) {
        const RankStructure& structure = *rank.structure;
        const std::vector<KernelWork>& work = workOf(m_data.profile(), rank.index).kernels;
        LayerSpread whole;
        LayerSpread others;
        std::vector<LayerSpread> parts(layer.rows.size());
        for (const std::uint32_t index : layer.runs) {
            if (!rank.hasRun[index])
                continue;
            const LayerRun& run = structure.runs[index];
            Ns time = 0;
            Ns otherTime = 0;
            for (std::uint32_t row = run.firstRow; row <= run.lastRow; ++row) {
                if (structure.places[row].layer != run.layer || kernels.role[row] != KernelRole::Compute)
                    continue;
                LayerSpread& part = positions[row] != noId ? parts[positions[row]] : others;
                part.work.add(work[row], kernels.duration[row]);
                part.rows.push_back(row);
                whole.work.add(work[row], kernels.duration[row]);
                time += kernels.duration[row];
                if (positions[row] != noId)
                    part.addRun(run.layer, kernels.duration[row]);
                else
                    otherTime += kernels.duration[row];
            }
            whole.addRun(run.layer, time);
            others.addRun(run.layer, otherTime);
        }

        const QString phase = QString::fromUtf8(bytesOf(phaseName(layer.phase)));
        const auto add = [&](int depth, const Row& head, const LayerSpread& spread, Lead lead) {
            Row row{rank.id, static_cast<std::int64_t>(layer.kind), phase};
            append(row, head);
            append(row, spread.cells());
            row.emplace_back(shareOf(spread.total, whole.total));
            append(row, rateCells(spread.work));
            m_table.rows.push_back(std::move(row));
            m_depths.push_back(depth);
            m_leads.push_back(std::make_shared<const Lead>(std::move(lead)));
        };
        const BlockKind& kind = structure.kinds[layer.kind];
        const std::vector<Condition> inKind = conditionsOfKind(kind, phase);
        const Text title =
            Text::list({phaseTitle(layer.phase), layersLabel(kind.layers), Text::tr("Rank %1").arg(rank.id)});
        const Text build = kind.hasExperts ? Text::tr("With experts") : Text::literal(m_data.text(kind.moduleClass));
        add(0, {{}, {}, title, build, {}}, whole, leadToKernels(m_scope, {rank.id}, inKind, title));
        for (std::size_t position = 0; position < parts.size(); ++position) {
            if (parts[position].rows.empty())
                continue;
            const std::uint32_t row = layer.rows[position];
            const QString module = m_data.text(structure.places[row].module);
            const QString type = m_data.text(typeOf(kernels, row));
            const Cell shapes =
                kernels.inputShapes[row] != StringId::None ? Cell(m_data.text(kernels.inputShapes[row])) : Cell();
            add(1, {static_cast<std::int64_t>(position), module, type, modelPartTitle(module), shapes}, parts[position],
                leadToRows(rank, parts[position].rows, Text::literal(type)));
        }
        if (const Text label = Text::tr("(other kernels, of some layers or on side streams)"); !others.rows.empty())
            add(1, {{}, {}, label, {}, {}}, others, leadToRows(rank, others.rows, label));
    }

    static std::vector<Condition> conditionsOfKind(const BlockKind& kind, const QString& phase) {
        using enum Condition::Operator;
        std::vector<Condition> conditions{{GroupKey::Phase, Equal, phase},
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
