#include "core/derive/structure/interleaving.h"

#include <numeric>

namespace npulens {
namespace {

/// The passes of one direction, in rounds that end with the step or with the optimizer.
std::vector<std::vector<std::size_t>> roundsOf(const StructureDraft& draft, bool backward) {
    std::vector<std::vector<std::size_t>> rounds;
    for (std::size_t pass = 0; pass < draft.passes.size(); ++pass) {
        if (draft.passes[pass].opensRound)
            rounds.emplace_back();
        if ((draft.structure.passes[pass].phase == Phase::Backward) == backward)
            rounds.back().push_back(pass);
    }
    return rounds;
}

/// Megatron's order: a group of micro-batches goes through each chunk in turn. `marked` are those of an outer chunk.
std::vector<std::int32_t> orderThatFits(const std::vector<bool>& marked, bool marksLast) {
    const auto microbatches = std::ranges::count(marked, true);
    if (microbatches == 0 || microbatches == std::ssize(marked) || std::ssize(marked) % microbatches != 0)
        return {};
    const auto chunks = static_cast<std::int32_t>(std::ssize(marked) / microbatches);
    const auto first = std::ranges::find(marked, true);
    const auto group = std::find(first, marked.end(), false) - first;
    std::vector<std::int32_t> order;
    for (std::ptrdiff_t done = 0; done < microbatches; done += group)
        for (std::int32_t chunk = 0; chunk < chunks; ++chunk)
            order.insert(order.end(), static_cast<std::size_t>(std::min(group, microbatches - done)), chunk);
    const std::int32_t outer = marksLast ? chunks - 1 : 0;
    const auto fits = [outer](std::int32_t chunk, bool isMarked) { return (chunk == outer) == isMarked; };
    return std::equal(order.begin(), order.end(), marked.begin(), fits) ? order : std::vector<std::int32_t>();
}

/// The host's modules tell which layers a pass ran.
void takeChunksFromLayers(RankStructure& structure) {
    std::vector<std::int16_t> lowest(structure.passes.size(), std::numeric_limits<std::int16_t>::max());
    for (const LayerRun& run : structure.runs)
        lowest[run.pass] = std::min(lowest[run.pass], run.layer);
    std::set<std::int16_t> firsts{0};
    for (std::size_t pass = 0; pass < lowest.size(); ++pass)
        if (structure.passes[pass].phase != Phase::Backward)
            firsts.insert(lowest[pass]);
    structure.chunks = static_cast<std::int32_t>(firsts.size());
    for (std::size_t pass = 0; pass < lowest.size(); ++pass)
        structure.passes[pass].chunk =
            static_cast<std::int32_t>(std::distance(firsts.begin(), firsts.upper_bound(lowest[pass])) - 1);
}

void takeChunksFromOrder(StructureDraft& draft, const std::vector<std::int32_t>& order) {
    RankStructure& structure = draft.structure;
    for (const bool backward : {false, true})
        for (const std::vector<std::size_t>& round : roundsOf(draft, backward)) {
            if (round.size() != order.size())
                continue;
            structure.chunks = order.back() + 1;
            for (std::size_t turn = 0; turn < round.size(); ++turn)
                structure.passes[round[turn]].chunk = backward ? order.back() - order[turn] : order[turn];
        }
    std::vector<std::int32_t> firstLayers(static_cast<std::size_t>(structure.chunks) + 1);
    for (const LayerRun& run : structure.runs) {
        std::int32_t& layers = firstLayers[structure.passes[run.pass].chunk + 1];
        layers = std::max(layers, run.layer + 1);
    }
    std::partial_sum(firstLayers.begin(), firstLayers.end(), firstLayers.begin());
    const auto shift = [&](auto& each) {
        if (each.layer != noId)
            each.layer = static_cast<std::int16_t>(std::min<std::int32_t>(
                each.layer + firstLayers[structure.passes[each.pass].chunk], std::numeric_limits<std::int16_t>::max()));
    };
    std::ranges::for_each(structure.runs, shift);
    std::ranges::for_each(structure.places, shift);
}

} // namespace

std::vector<std::int32_t> findChunkOrder(const std::vector<StructureDraft>& drafts) {
    for (const StructureDraft& draft : drafts) {
        if (!draft.isPipelined)
            continue;
        for (const std::vector<std::size_t>& round : roundsOf(draft, false))
            for (const bool byHead : {false, true}) {
                std::vector<bool> marked;
                marked.reserve(round.size());
                for (const std::size_t pass : round)
                    marked.push_back(byHead ? draft.passes[pass].hasHead : draft.passes[pass].hasEmbedding);
                // A group has as many micro-batches as the pipeline has stages.
                if (std::vector<std::int32_t> order = orderThatFits(marked, byHead); !order.empty() && order[1] == 0)
                    return order;
            }
    }
    return {};
}

void assignChunks(StructureDraft& draft, const std::vector<std::int32_t>& order) {
    RankStructure& structure = draft.structure;
    if (draft.isPipelined && structure.layersFrom == StructureSource::Host)
        takeChunksFromLayers(structure);
    else if (draft.isPipelined && !order.empty())
        takeChunksFromOrder(draft, order);
    for (const bool backward : {false, true})
        for (const std::vector<std::size_t>& round : roundsOf(draft, backward)) {
            std::vector<std::int32_t> done(static_cast<std::size_t>(structure.chunks));
            for (const std::size_t pass : round)
                structure.passes[pass].microbatch = done[structure.passes[pass].chunk]++;
        }
}

} // namespace npulens
