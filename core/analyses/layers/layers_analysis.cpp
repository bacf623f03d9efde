#include "core/analyses/layers/layers_analysis.h"

#include "core/analyses/layers/layer_times.h"
#include "core/analyses/layers/model_tree.h"
#include "core/analyses/layers/typical_table.h"
#include "core/base/format.h"
#include "core/query/grouping.h"

namespace npulens {
namespace {

Cell sourceCell(StructureSource source) {
    return QString(source == StructureSource::Host ? "host" : source == StructureSource::Kernels ? "kernels" : "");
}

Table layerRankTable(const Filter& scope, const std::vector<ModelRank>& ranks) {
    using Kind = Column::Kind;
    using enum Column::Audience;
    Table table{Text::tr("Layers by rank"),
                {{"rank", Text::tr("Rank"), Kind::Id},
                 {"stage", Text::tr("Stage"), Kind::Id},
                 {"layers", Text::tr("Layers"), Kind::Count, All, Text::tr("How many repeated layers the rank runs.")},
                 {"in_layers_ns", Text::tr("In the layers"), Kind::Duration, All,
                  Text::tr("The durations of the compute kernels within the layers, in a step.")},
                 {"outside_ns", Text::tr("Outside"), Kind::Duration, All,
                  Text::tr("The same for all other compute kernels, such as those of the head and the optimizer.")},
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

Text whatRankHolds(const Dataset& data, const ModelRank& rank) {
    if (rank.structure->layers == 0)
        return Text::tr("No repeated layers were found.");
    Ns head = 0;
    for (const KernelRef ref : rank.kernels)
        head += rank.placeOf(data, ref).part == ModelPart::Head ? data.at(&KernelTable::duration, ref) : 0;
    const Text layers = Text::tr("Rank %1 runs %2, with %3 of its compute time.")
                            .arg(rank.id)
                            .arg(Text::counted(rank.structure->layers, Text::tr("%1 layer"), Text::tr("%1 layers")))
                            .arg(formatShare(shareOf(rank.inLayers, rank.compute())));
    const double headShare = shareOf(head / rank.steps, rank.compute());
    return headShare < 0.05
               ? layers
               : Text::sentences(
                     {layers, Text::tr("The output head and what follows it take %1.").arg(formatShare(headShare))});
}

Text oddLayerSentence(const std::vector<LayerTime>& times) {
    const auto oddest =
        std::ranges::max_element(times, {}, [](const LayerTime& time) { return time.isOdd ? time.factor() : 0; });
    if (oddest == times.end() || !oddest->isOdd)
        return {};
    return Text::tr(
               "Layer %1 of rank %2 stands out: it takes %3 in a pass, where the median layer of its kind takes %4.")
        .arg(oddest->layer)
        .arg(oddest->rank->id)
        .arg(formatDuration(oddest->total))
        .arg(formatDuration(oddest->usual));
}

Text whereStructureCameFrom(const std::vector<ModelRank>& ranks) {
    const std::array<std::pair<StructureSource RankStructure::*, Text>, 3> aspects{
        {{&RankStructure::phasesFrom, Text::tr("phases")},
         {&RankStructure::layersFrom, Text::tr("layers")},
         {&RankStructure::modulesFrom, Text::tr("modules")}}};
    std::vector<Text> sentences;
    for (const StructureSource source : {StructureSource::Host, StructureSource::Kernels}) {
        std::vector<Text> names;
        for (const auto& [member, name] : aspects) {
            std::set<std::int64_t> ids;
            for (const ModelRank& rank : ranks)
                if (rank.structure->*member == source)
                    ids.insert(rank.id);
            if (!ids.empty())
                names.push_back(ids.size() == ranks.size() ? name
                                                           : Text::tr("%1 (%2)").arg(name).arg(
                                                                 Text::tr("Ranks %1").arg(formatRangesBriefly(ids))));
        }
        if (!names.empty())
            sentences.push_back((source == StructureSource::Host ? Text::tr("From the host's events: %1.")
                                                                 : Text::tr("Inferred from the order of kernels: %1."))
                                    .arg(Text::list(names)));
    }
    return sentences.empty() ? Text() : Text::sentences(sentences);
}

/// Whether most of its matrix work has no figure for want of shapes.
bool lacksShapes(const Dataset& data, const ModelRank& rank) {
    Ns lead = 0;
    for (const KernelRef ref : rank.kernels)
        if (const KernelWork& work = workOf(data, ref); work.isMatrixWork)
            lead += (work.basis == WorkBasis::NoShapes ? 1 : -1) * data.at(&KernelTable::duration, ref);
    return lead > 0;
}

std::vector<ResultBlock> modelSummary(const Context& context, const std::vector<ModelRank>& ranks,
                                      const std::vector<LayerTime>& times) {
    const Dataset& data = *context.data;
    const ModelRank& busiest = *std::ranges::max_element(
        ranks, {}, [](const ModelRank& rank) { return std::pair(rank.structure->layers > 0, rank.compute()); });
    std::vector<Text> sentences{whatRankHolds(data, busiest), oddLayerSentence(times), whereStructureCameFrom(ranks)};
    if (!data.profile().complete)
        sentences.push_back(Text::tr("The host's events are still being read, and may change this."));
    if (!busiest.isPerStep && !context.filter.time)
        sentences.push_back(Text::tr("The capture has no steps, so times are for all of it."));
    if (lacksShapes(data, busiest))
        sentences.push_back(
            data.profile().isGpu()
                ? Text::tr(
                      "For FLOP/s and the share of peak, capture with record_shapes=True, and without graph replay.")
                : Text::tr("For FLOP/s and the share of peak, capture with record_shapes=True at profiler level 1 or "
                           "above."));
    std::erase_if(sentences, [](const Text& sentence) { return sentence.isEmpty(); });
    return {Text::sentences(sentences)};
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
    section.blocks = ranks.empty()
                         ? std::vector<ResultBlock>{Text::tr("There are no compute kernels here, and so no layers.")}
                         : modelSummary(context, ranks, times);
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
    Result result{.sections = {std::move(section)}};
    if (shown.size() < stages.size())
        result.omissions.push_back(
            Text::tr("The model's trees of the stages other than the first, the busiest and the last."));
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
