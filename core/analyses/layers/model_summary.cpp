#include "core/analyses/layers/model_summary.h"

#include "core/base/format.h"
#include "core/derive/work/work_notices.h"
#include "core/query/grouping.h"
#include "core/result/brief_cells.h"

namespace npulens {
namespace {

Text kindsOfBlock(const std::vector<BlockKind>& kinds) {
    constexpr std::size_t mostListed = 3;
    if (kinds.size() < 2)
        return {};
    if (kinds.size() > mostListed)
        return Text::tr("There are %1 kinds of layer.").arg(std::ssize(kinds));
    std::vector<Text> labels;
    labels.reserve(kinds.size());
    for (const BlockKind& kind : kinds) {
        const QString layers = formatRangesBriefly({kind.layers.begin(), kind.layers.end()});
        labels.push_back(kind.hasExperts ? Text::tr("%1 with experts").arg(layers) : Text::literal(layers));
    }
    return Text::tr("There are %1 kinds of layer: %2.").arg(std::ssize(kinds)).arg(Text::joined(labels, {"; ", "；"}));
}

Text shareOfHead(const ModelRank& rank) {
    constexpr double worthSaying = 0.05;
    std::map<ModelRole, Ns> times;
    for (const auto& [part, time] : rank.parts)
        times[part.second] += time;
    const double share = shareOf(times[ModelRole::Head] + times[ModelRole::Loss], rank.compute());
    if (share < worthSaying)
        return {};
    return (times[ModelRole::Loss] > 0 ? Text::tr("The output head and the loss take %1.")
                                       : Text::tr("The output head takes %1."))
        .arg(formatShare(share));
}

Text whatRankHolds(const ModelRank& rank) {
    if (rank.structure->layers == 0)
        return Text::tr("No repeated layers were found.");
    return Text::sentences({Text::tr("Rank %1 runs %2, with %3 of its compute time.")
                                .arg(rank.id)
                                .arg(Text::counted(rank.structure->layers, Text::tr("%1 layer"), Text::tr("%1 layers")))
                                .arg(formatShare(shareOf(rank.inLayers, rank.compute()))),
                            kindsOfBlock(rank.structure->kinds), shareOfHead(rank)});
}

Text oddestLayer(const Dataset& data, const std::vector<LayerTime>& times) {
    const auto oddest =
        std::ranges::max_element(times, {}, [](const LayerTime& time) { return time.isOdd ? time.factor() : 0; });
    if (oddest == times.end() || !oddest->isOdd)
        return {};
    const auto [type, excess] = largestExcessOf(data, *oddest);
    return Text::sentences(
        {Text::tr(
             "Layer %1 of rank %2 is an outlier: it takes %3 per pass, against a median of %4 for layers of its kind.")
             .arg(oddest->layer)
             .arg(oddest->rank->id)
             .arg(formatDuration(oddest->total))
             .arg(formatDuration(oddest->usual)),
         excess > 0 ? Text::tr("%1 accounts for the largest part, %2.")
                          .arg(briefKernelName(data.text(type)))
                          .arg(formatDuration(excess))
                    : Text()});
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

} // namespace

std::vector<ResultBlock> modelSummary(const Context& context, const std::vector<ModelRank>& ranks,
                                      const std::vector<LayerTime>& times) {
    const Dataset& data = *context.data;
    const ModelRank& busiest = *std::ranges::max_element(
        ranks, {}, [](const ModelRank& rank) { return std::pair(rank.structure->layers > 0, rank.compute()); });
    std::vector<Text> basis{whereStructureCameFrom(ranks)};
    if (!data.profile().complete)
        basis.push_back(Text::tr("The host's events are still being read, and may change this."));
    if (!busiest.isPerStep && !context.filter.time)
        basis.push_back(Text::tr("The capture has no steps, so times are for the whole capture."));
    basis.push_back(peaksBehindShares(data, kernelsOfRanks(ranks)));
    std::vector<ResultBlock> paragraphs{Text::sentences({whatRankHolds(busiest), oddestLayer(data, times)})};
    if (const Text text = Text::sentences(basis); !text.isEmpty())
        paragraphs.emplace_back(text);
    return paragraphs;
}

} // namespace npulens
