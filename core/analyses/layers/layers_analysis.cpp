#include "core/analyses/layers/layers_analysis.h"

#include "core/analyses/capture_advice.h"
#include "core/analyses/layers/layer_times.h"
#include "core/analyses/layers/model_summary.h"
#include "core/analyses/layers/model_tree.h"
#include "core/analyses/layers/part_chart.h"
#include "core/analyses/layers/typical_table.h"
#include "core/base/append.h"
#include "core/derive/work/work_notices.h"

namespace npulens {
namespace {

Cell sourceCell(StructureSource source) {
    return QString(source == StructureSource::Host ? "host" : source == StructureSource::Kernels ? "kernels" : "");
}

Table layerRankTable(const Filter& scope, const std::vector<ModelRank>& ranks) {
    using Kind = Column::Kind;
    using enum Column::Audience;
    Table table{
        Text::tr("Layers by rank"),
        {{"rank", Text::tr("Rank"), Kind::Id},
         {"stage", Text::tr("Stage"), Kind::Id},
         {"layers", Text::tr("Layers"), Kind::Count, All, Text::tr("How many repeated layers the rank runs.")},
         {"in_layers_ns", Text::tr("In the layers"), Kind::Duration, All,
          Text::tr("The time per step of the compute kernels inside the layers.")},
         {"outside_ns", Text::tr("Outside the layers"), Kind::Duration, All,
          Text::tr(
              "The time per step of all other compute kernels, such as those of the output head and the optimizer.")},
         {"chunks", {}, Kind::Count, Programs},
         {"phases_from", {}, Kind::Text, Programs},
         {"layers_from", {}, Kind::Text, Programs},
         {"modules_from", {}, Kind::Text, Programs}}};
    std::vector<std::int64_t> ids;
    for (const ModelRank& rank : ranks) {
        const RankStructure& structure = *rank.structure;
        table.rows.push_back({rank.id, idCell(rank.stage), structure.layers, rank.inLayers, rank.outside,
                              std::int64_t{structure.chunks}, sourceCell(structure.phasesFrom),
                              sourceCell(structure.layersFrom), sourceCell(structure.modulesFrom)});
        ids.push_back(rank.id);
    }
    table.leadOf = [scope, ids](std::size_t row) {
        return std::make_shared<const Lead>(leadToKernels(scope, {ids[row]}, {}, Text::tr("Rank %1").arg(ids[row])));
    };
    hideEmptyColumns(table);
    return table;
}

/// A report shows the trees of the first, the busiest and the last stage.
std::vector<ModelStage> stagesForReport(const std::vector<ModelStage>& stages) {
    const auto busiest =
        std::ranges::max_element(stages, {}, [](const ModelStage& stage) { return stage.busiest->compute(); });
    std::vector<ModelStage> shown;
    std::ranges::copy_if(stages, std::back_inserter(shown), [&](const ModelStage& stage) {
        return &stage == &stages.front() || &stage == &stages.back() || &stage == &*busiest;
    });
    return shown;
}

Result runLayers(const Context& context) {
    const Dataset& data = *context.data;
    const Filter scope = context.filter.scope();
    const std::vector<ModelRank> ranks = modelRanksIn(data, scope);
    const std::vector<ModelStage> stages = modelStagesOf(ranks);
    const std::vector<LayerTime> times = layerTimesOf(data, stages);
    context.progress.throwIfCancelled();
    const bool isReport = context.purpose == Purpose::Report;
    const std::vector<ModelStage> shown = isReport ? stagesForReport(stages) : stages;

    Section section{Text::tr("Layers")};
    if (!ranks.empty())
        section.blocks = modelSummary(context, ranks, times);
    if (std::ranges::any_of(ranks, [](const ModelRank& rank) { return rank.inLayers > 0; }))
        section.blocks.emplace_back(modelPartChart(scope, stages));
    if (times.size() > 1)
        section.blocks.emplace_back(layerTimeChart(scope, times));
    const auto add = [&](const char* name, Table table) {
        if (!table.rows.empty() || context.purpose == Purpose::Alone)
            section.blocks.emplace_back(Listing{name, std::move(table)});
    };
    add("model", modelTree(data, scope, shown));
    add("typical", typicalLayerTable(data, scope, stages));
    if (!isReport) {
        add("by_layer", layerTimeTable(scope, times));
        add("ranks", layerRankTable(scope, ranks));
    }
    Result result{.notice = ranks.empty() ? whatToCaptureFor(context.profile(), Need::Kernels) : Text()};
    if (!ranks.empty() || context.purpose == Purpose::Alone)
        result.sections = {std::move(section)};
    // A report has these from its part on efficiency.
    if (context.purpose == Purpose::Alone) {
        const std::vector<KernelRef> kernels = kernelsOfRanks(ranks);
        result.diagnostics = faultsInWork(data, kernels);
        append(result.diagnostics, gapsInWork(data, kernels));
    }
    if (shown.size() < stages.size())
        result.omissions.push_back(Text::tr("The model trees of all stages but the first, the busiest and the last."));
    return result;
}

} // namespace

Analysis layersAnalysis() {
    return {.id = "layers",
            .title = Text::tr("Layers"),
            .help = Text::tr("Show the model's parts, a typical layer, and the time of each layer"),
            .examples = {"./profile", "./profile --rank 2 --table typical -o layer.csv"},
            .run = runLayers};
}

} // namespace npulens
