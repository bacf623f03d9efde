#pragma once

#include "core/derive/structure/structure.h"
#include "core/derive/work/work.h"
#include "core/result/lead.h"
#include "core/result/table.h"

namespace npulens {

/// What the filter leaves of one rank.
struct ModelRank {
    std::uint32_t index = 0;
    std::int64_t id = 0;
    std::int64_t stage = noId;
    const RankStructure* structure = nullptr;
    /// The compute kernels. Where there are steps, those outside them are left out.
    std::vector<KernelRef> kernels;
    std::int64_t steps = 1;
    bool isPerStep = false;
    Ns inLayers = 0; ///< Per step, like the next.
    Ns outside = 0;
    std::map<std::pair<Phase, ModelRole>, Ns> parts; ///< Likewise.
    std::vector<bool> hasRun;                        ///< By RankStructure::runs: whether the whole run is chosen.

    Ns compute() const { return inLayers + outside; }
    const KernelPlace& placeOf(const Dataset& data, KernelRef ref) const {
        return structure->places[data.rank(ref).wholeRow(ref.row)];
    }
};

/// The ranks of one pipeline stage, or all ranks of a job without stages.
struct ModelStage {
    std::int64_t number = noId;
    std::vector<const ModelRank*> ranks;
    const ModelRank* busiest = nullptr;
};

/// Those with compute kernels.
std::vector<ModelRank> modelRanksIn(const Dataset& data, const Filter& scope);
std::vector<ModelStage> modelStagesOf(const std::vector<ModelRank>& ranks);
std::vector<KernelRef> kernelsOfRanks(const std::vector<ModelRank>& ranks);

/// As in conditions and in the keys of columns.
inline QString phaseWord(Phase phase) {
    return QString::fromUtf8(bytesOf(phaseName(phase)));
}

/// "Layers 0-2, 5"
Text layersLabel(const std::vector<std::int16_t>& layers);
/// To the compute kernels of these ranks that meet the conditions.
Lead leadToKernels(Filter scope, std::set<std::int64_t> ranks, std::vector<Condition> conditions, const Text& title);

/// FLOP/s, GB/s and the share of peak.
std::vector<Column> rateColumns();
std::vector<Cell> rateCells(const WorkSum& work);
/// Readers are spared the columns in which no row has a value.
void hideEmptyColumns(Table& table);

} // namespace npulens
