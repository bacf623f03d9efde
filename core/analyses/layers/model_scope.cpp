#include "core/analyses/layers/model_scope.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/cluster/resolve.h"

namespace npulens {
namespace {

void measureModelRank(const Dataset& data, const Filter& scope, ModelRank& model) {
    const Rank& rank = data.profile().ranks[model.index];
    model.isPerStep = rank.kernelsHaveSteps();
    std::vector<bool> isChosen(model.structure->places.size());
    std::set<std::int32_t> steps;
    for (std::uint32_t row = 0; row < rank.kernels.size(); ++row) {
        const std::int32_t step = rank.kernels.step[row];
        if (!scope.hasStep(step) && !rank.range)
            continue;
        isChosen[rank.wholeRow(row)] = true;
        if (rank.kernels.role[row] != KernelRole::Compute || (model.isPerStep && step == noId))
            continue;
        steps.insert(steps.end(), step);
        model.kernels.push_back({model.index, row});
        const KernelPlace& place = model.placeOf(data, model.kernels.back());
        (place.layer != noId ? model.inLayers : model.outside) += rank.kernels.duration[row];
        model.parts[{place.phase, place.role}] += rank.kernels.duration[row];
    }
    model.steps = std::max<std::int64_t>(1, std::ssize(steps));
    model.inLayers /= model.steps;
    model.outside /= model.steps;
    for (auto& [part, time] : model.parts)
        time /= model.steps;
    for (const LayerRun& run : model.structure->runs)
        model.hasRun.push_back(isChosen[run.firstRow] && isChosen[run.lastRow]);
}

} // namespace

std::vector<ModelRank> modelRanksIn(const Dataset& data, const Filter& scope) {
    const Profile& profile = data.profile();
    std::vector<ModelRank> ranks;
    for (std::uint32_t index = 0; index < profile.ranks.size(); ++index)
        if (const std::int64_t id = profile.ranks[index].id; scope.hasRank(id))
            ranks.push_back({index, id, clusterOf(profile).places[index].stage, &structureOf(profile, index)});
    parallelFor(ranks.size(), [&](std::size_t index, std::size_t) { measureModelRank(data, scope, ranks[index]); });
    std::erase_if(ranks, [](const ModelRank& rank) { return rank.kernels.empty(); });
    return ranks;
}

std::vector<ModelStage> modelStagesOf(const std::vector<ModelRank>& ranks) {
    std::map<std::int64_t, std::vector<const ModelRank*>> byStage;
    for (const ModelRank& rank : ranks)
        byStage[rank.stage].push_back(&rank);
    std::vector<ModelStage> stages;
    stages.reserve(byStage.size());
    for (const auto& [number, members] : byStage)
        stages.push_back({byStage.size() > 1 || number > 0 ? number : noId, members,
                          *std::ranges::max_element(members, {}, &ModelRank::compute)});
    return stages;
}

std::vector<KernelRef> kernelsOfRanks(const std::vector<ModelRank>& ranks) {
    std::vector<KernelRef> kernels;
    for (const ModelRank& rank : ranks)
        append(kernels, rank.kernels);
    return kernels;
}

Text layersLabel(const std::vector<std::int16_t>& layers) {
    return (layers.size() == 1 ? Text::tr("Layer %1") : Text::tr("Layers %1"))
        .arg(formatRangesBriefly({layers.begin(), layers.end()}));
}

Lead leadToKernels(Filter scope, std::set<std::int64_t> ranks, std::vector<Condition> conditions, const Text& title) {
    scope.ranks = std::move(ranks);
    scope.conditions = std::move(conditions);
    scope.conditions.push_back({GroupKey::Class, Condition::Operator::NotEqual, "communication"});
    return {.filter = std::move(scope), .title = title};
}

std::vector<Column> rateColumns() {
    using Kind = Column::Kind;
    constexpr Column::Audience all = Column::Audience::All;
    return {{"flop_rate", Text::literal("FLOP/s"), Kind::FlopRate, all,
             Text::tr("Its matrix FLOPs divided by the time of all its kernels.")},
            {"bandwidth_gb_s", Text::tr("Memory traffic"), Kind::Bandwidth, all,
             Text::tr("The bytes that its kernels read and write, divided by their time. Cache hits are included.")},
            {"peak_share", Text::tr("Of peak"), Kind::Ratio, all,
             Text::tr("The time that its matrix FLOPs would take at peak, divided by the time of all its kernels.")}};
}

std::vector<Cell> rateCells(const WorkSum& work) {
    const auto cell = [](std::optional<double> value, double factor) { return value ? Cell(*value * factor) : Cell(); };
    return {cell(work.flopRate(), 1), cell(work.byteRate(), 1e-9), cell(work.peakShare(), 1)};
}

void hideEmptyColumns(Table& table) {
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const auto isMissing = [index](const Row& row) { return std::holds_alternative<std::monostate>(row[index]); };
        if (Column& column = table.columns[index];
            column.audience == Column::Audience::All && std::ranges::all_of(table.rows.stored(), isMissing))
            column.audience = Column::Audience::Programs;
    }
}

} // namespace npulens
