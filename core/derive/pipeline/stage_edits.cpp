#include "core/derive/pipeline/stage_edits.h"

#include "core/base/append.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/parallel/hiding.h"
#include "core/derive/parallel/traffic.h"

#include <algorithm>

namespace npulens {
namespace {

using PlaceTest = bool (*)(const KernelPlace&);

/// Nothing for a rank that borrows its kernels, which shares their fate.
Edit changesOfKernelsIn(const Profile& profile, std::uint32_t rank, PlaceTest isChosen) {
    const std::vector<KernelPlace>& places = structureOf(profile, rank).places;
    Occurrences where;
    for (std::uint32_t row = 0; row < places.size(); ++row)
        if (isChosen(places[row]))
            where.kernels.push_back(row);
    if (where.isEmpty())
        return {};
    return {
        {Change::Target::Kernels, 1, profile.ranks[rank].id, std::make_shared<const Occurrences>(std::move(where))}};
}

Edit changesOfExchanges(const Profile& profile, std::uint32_t rank, const std::vector<std::uint32_t>& exchanges) {
    auto where = leadingExchanges(profile, rank, exchanges);
    return where ? Edit{{Change::Target::Transfers, 1, profile.ranks[rank].id, std::move(where)}} : Edit();
}

/// The kernels come first.
Edit changesOfPassWork(const Profile& profile, std::uint32_t index, PlaceTest isChosen) {
    const PipelineRank& rank = pipelineOf(profile).ranks[index];
    const std::vector<Exchange>& lent = meetingsOf(profile).ofRank[rank.lender];
    const std::vector<KernelPlace>& places = structureOf(profile, rank.lender).places;
    std::vector<std::uint32_t> exchanges = rank.inPasses;
    std::erase_if(exchanges, [&](std::uint32_t exchange) { return !isChosen(places[lent[exchange].row]); });
    Edit edit = changesOfKernelsIn(profile, index, isChosen);
    append(edit, changesOfExchanges(profile, index, exchanges));
    return edit;
}

std::vector<std::uint32_t> exchangesOfParameters(const Profile& profile, std::uint32_t rank) {
    const Traffic& traffic = trafficOf(profile);
    std::vector<std::uint32_t> exchanges;
    for (std::uint32_t index = 0; index < traffic.ofRank[rank].size(); ++index)
        if (traffic.roles[traffic.ofRank[rank][index].role].dimension == Dimension::Data)
            exchanges.push_back(index);
    return exchanges;
}

double parameterMegabytes(const Profile& profile, std::uint32_t rank) {
    double megabytes = 0;
    for (const std::uint32_t index : exchangesOfParameters(profile, rank))
        megabytes += megabytesOf(profile, profile.ranks[rank], meetingsOf(profile).ofRank[rank][index]);
    return megabytes;
}

Edit changesOfParameters(const Profile& profile, std::uint32_t rank) {
    Edit edit =
        changesOfKernelsIn(profile, rank, [](const KernelPlace& place) { return place.phase == Phase::Optimizer; });
    append(edit, changesOfExchanges(profile, rank, exchangesOfParameters(profile, rank)));
    return edit;
}

/// Every weight is multiplied once by each token, so the time of the matmuls stands for the number of parameters.
double matmulTimeIn(const Profile& profile, std::uint32_t rank, ModelPart part) {
    const std::vector<KernelPlace>& places = structureOf(profile, rank).places;
    const std::vector<KernelClass>& classes = classesOf(profile, rank);
    Ns time = 0;
    for (std::uint32_t row = 0; row < places.size(); ++row)
        if (places[row].part == part && classes[row] == KernelClass::Matmul)
            time += profile.ranks[rank].kernels.duration[row];
    return static_cast<double>(time);
}

/// The first and the last stage also hold the embedding and the head, which stay where they are.
double shareOfLayersInParameters(const Profile& profile, const StageLoads& loads, const StageLoad& load) {
    if (load.stage != 0 && load.stage != loads.stageCount - 1)
        return 1;
    // A neighbour in the middle has only layers, so its traffic tells what they weigh.
    if (loads.stageCount > 2) {
        const StageLoad& middle = loads.stages[load.stage == 0 ? 1 : load.stage - 1];
        const double ofLayer = parameterMegabytes(profile, middle.typical) / static_cast<double>(middle.layers);
        if (const double own = parameterMegabytes(profile, load.typical); own > 0 && ofLayer > 0)
            return std::min(1.0, ofLayer * static_cast<double>(load.layers) / own);
    }
    // The embedding is as large as the head.
    const double vocabulary = matmulTimeIn(profile, loads.stages.back().typical, ModelPart::Head);
    const double layers = matmulTimeIn(profile, load.typical, ModelPart::Layer);
    return layers > 0 ? layers / (layers + vocabulary) : 1;
}

void appendScaled(Edit& edit, const Edit& changes, double factor) {
    for (const Change& change : changes)
        edit.emplace_back(change).factor = factor;
}

} // namespace

Edit evenStagesEdit(const Profile& profile, const StageLoads& loads) {
    const PlaceTest isInPass = [](const KernelPlace& place) { return place.pass != noId; };
    const auto mean = static_cast<double>(loads.meanWork());
    Edit edit;
    for (const StageLoad& stage : loads.stages)
        for (const std::uint32_t rank : pipelineOf(profile).stages.at(stage.stage))
            appendScaled(edit,
                         loads.hasPasses ? changesOfPassWork(profile, rank, isInPass)
                                         : Edit{{.rank = profile.ranks[rank].id}},
                         mean / static_cast<double>(std::max<Ns>(1, stage.work.total())));
    return edit;
}

LayerMoves::LayerMoves(const Profile& profile, const StageLoads& loads) : m_scale(loads) {
    const PlaceTest isInLayer = [](const KernelPlace& place) { return place.part == ModelPart::Layer; };
    // Where only some hosts were recorded, a change to the host cannot be replayed.
    const std::vector<RankGraph>& graphs = graphOf(profile).ranks;
    const bool movesLaunches =
        std::ranges::all_of(graphs, &RankGraph::hasHost) || std::ranges::none_of(graphs, &RankGraph::hasHost);

    for (const StageLoad& load : loads.stages) {
        Stage& stage = m_stages.emplace_back();
        for (const std::uint32_t rank : pipelineOf(profile).stages.at(load.stage)) {
            const Edit changes = changesOfPassWork(profile, rank, isInLayer);
            append(stage.ofLayers, changes);
            if (movesLaunches && !changes.empty() && changes.front().target == Change::Target::Kernels)
                stage.ofLayers.emplace_back(changes.front()).target = Change::Target::Host;
            append(stage.ofParameters, changesOfParameters(profile, rank));
        }
        stage.layersInParameters = shareOfLayersInParameters(profile, loads, load);
    }
}

Edit LayerMoves::editFor(const LayerSplit& split) const {
    const std::vector<double> before = m_scale.layerTimes(m_scale.present());
    const std::vector<double> after = m_scale.layerTimes(split);
    Edit edit;
    for (std::size_t index = 0; index < m_stages.size(); ++index) {
        const Stage& stage = m_stages[index];
        const double growth = static_cast<double>(split[index]) / static_cast<double>(m_scale.present()[index]) - 1;
        appendScaled(edit, stage.ofLayers, after[index] / before[index]);
        appendScaled(edit, stage.ofParameters, 1 + growth * stage.layersInParameters);
    }
    return edit;
}

} // namespace npulens
