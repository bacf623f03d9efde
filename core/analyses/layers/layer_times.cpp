#include "core/analyses/layers/layer_times.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/result/phase_colour.h"

namespace npulens {
namespace {

/// Layers of one kind differ by a few per cent in real captures.
constexpr double oddLayerFactor = 1.15;

constexpr std::array layerPhases{Phase::Forward, Phase::Recompute, Phase::Backward,
                                 Phase::Prefill, Phase::Decode,    Phase::Mixed};

void compareWithinKind(std::span<LayerTime> layers) {
    std::map<Phase, std::vector<Ns>> means;
    for (const LayerTime& layer : layers)
        for (const auto& [phase, mean] : layer.means)
            means[phase].push_back(mean);
    std::map<Phase, Ns> medians;
    for (auto& [phase, values] : means)
        medians[phase] = lowerMedian(values);
    for (LayerTime& layer : layers)
        for (const auto& [phase, mean] : layer.means) {
            layer.total += mean;
            layer.usual += medians[phase];
        }
    // Where many are slower, they are of another kind that the kernels do not show, as with a longer attention window.
    const auto isSlow = [](const LayerTime& layer) { return layer.factor() >= oddLayerFactor; };
    const bool areFew = 3 * std::ranges::count_if(layers, isSlow) <= std::ssize(layers);
    for (LayerTime& layer : layers)
        layer.isOdd = areFew && isSlow(layer);
}

std::vector<LayerTime> timesOfLayers(const Dataset& data, const ModelRank& rank) {
    const RankStructure& structure = *rank.structure;
    const KernelTable& kernels = data.profile().wholeJob().ranks[rank.index].kernels;
    std::map<std::int16_t, std::map<Phase, std::pair<Ns, std::int64_t>>> sums;
    for (std::size_t index = 0; index < structure.runs.size(); ++index) {
        if (!rank.hasRun[index])
            continue;
        const LayerRun& run = structure.runs[index];
        auto& [time, runs] = sums[run.layer][run.phase];
        ++runs;
        for (std::uint32_t row = run.firstRow; row <= run.lastRow; ++row)
            if (structure.places[row].layer == run.layer && kernels.role[row] == KernelRole::Compute)
                time += kernels.duration[row];
    }
    std::vector<LayerTime> times;
    for (std::size_t kind = 0; kind < structure.kinds.size(); ++kind) {
        const std::size_t first = times.size();
        for (const std::int16_t layer : structure.kinds[kind].layers) {
            if (!sums.contains(layer))
                continue;
            times.push_back({&rank, layer, kind});
            for (const auto& [phase, sum] : sums[layer])
                times.back().means[phase] = sum.first / sum.second;
        }
        compareWithinKind(std::span(times).subspan(first));
    }
    std::ranges::sort(times, {}, &LayerTime::layer);
    return times;
}

Lead leadToLayer(const Filter& scope, const LayerTime& time) {
    return leadToKernels(scope, {time.rank->id},
                         {{GroupKey::Layer, Condition::Operator::Equal, QString::number(time.layer)}},
                         Text::list({Text::tr("Rank %1").arg(time.rank->id), layersLabel({time.layer})}));
}

} // namespace

std::vector<LayerTime> layerTimesOf(const Dataset& data, const std::vector<ModelStage>& stages) {
    std::vector<LayerTime> times;
    for (const ModelStage& stage : stages) {
        std::vector<std::vector<LayerTime>> ofRanks(stage.ranks.size());
        parallelFor(ofRanks.size(),
                    [&](std::size_t index, std::size_t) { ofRanks[index] = timesOfLayers(data, *stage.ranks[index]); });
        // A layer that is odd on many ranks is listed once, with its worst.
        std::map<std::int16_t, const LayerTime*> shown;
        const auto weight = [&stage](const LayerTime* time) {
            return time->isOdd ? time->factor() : time->rank == stage.busiest ? 1.0 : 0.0;
        };
        for (const std::vector<LayerTime>& ofRank : ofRanks)
            for (const LayerTime& time : ofRank)
                if (const LayerTime*& best = shown[time.layer]; best == nullptr || weight(&time) > weight(best))
                    best = &time;
        for (const auto& [layer, time] : shown)
            times.push_back(*time);
    }
    return times;
}

std::pair<StringId, Ns> largestExcessOf(const Dataset& data, const LayerTime& time) {
    const RankStructure& structure = *time.rank->structure;
    const KernelTable& kernels = data.profile().wholeJob().ranks[time.rank->index].kernels;
    // By whether they are the layer's own, and by phase.
    std::map<std::pair<bool, Phase>, std::vector<const LayerRun*>> alike;
    for (std::size_t index = 0; index < structure.runs.size(); ++index)
        if (const LayerRun& run = structure.runs[index];
            time.rank->hasRun[index] && time.means.contains(run.phase) &&
            std::ranges::binary_search(structure.kinds[time.kind].layers, run.layer))
            alike[{run.layer == time.layer, run.phase}].push_back(&run);
    std::map<StringId, double> excess{{StringId::None, 0}};
    for (const auto& [key, runs] : alike) {
        const double weight = (key.first ? 1.0 : -1.0) / static_cast<double>(runs.size());
        for (const LayerRun* run : runs)
            for (std::uint32_t row = run->firstRow; row <= run->lastRow; ++row)
                if (structure.places[row].layer == run->layer && kernels.role[row] == KernelRole::Compute)
                    excess[kernels.typeOrName(row)] += weight * static_cast<double>(kernels.duration[row]);
    }
    const auto largest = std::ranges::max_element(excess, {}, [](const auto& each) { return each.second; });
    return {largest->first, std::llround(largest->second)};
}

Table layerTimeTable(const Filter& scope, const std::vector<LayerTime>& times) {
    using Kind = Column::Kind;
    using enum Column::Audience;
    Table table{Text::tr("Layer by layer"),
                {{"rank", Text::tr("Rank"), Kind::Id},
                 {"layer", Text::tr("Layer"), Kind::Id},
                 {"kind", {}, Kind::Id, Programs}}};
    for (const Phase phase : layerPhases)
        table.columns.push_back({phaseWord(phase) + "_ns", phaseTitle(phase), Kind::Duration, All,
                                 Text::tr("The layer's mean compute time in one pass of this phase.")});
    table.columns.push_back({"factor", Text::tr("Relative to peers"), Kind::Factor, All,
                             Text::tr("Its time divided by the median of the rank's layers of the same kind.")});
    table.columns.push_back({"odd", {}, Kind::Flag, Programs});
    std::vector<std::shared_ptr<const Lead>> leads;
    for (const LayerTime& time : times) {
        Row row{time.rank->id, std::int64_t{time.layer}, static_cast<std::int64_t>(time.kind)};
        for (const Phase phase : layerPhases)
            row.push_back(
                optionalCell(time.means.contains(phase) ? std::optional(time.means.at(phase)) : std::nullopt));
        row.insert(row.end(), {time.factor(), QString(time.isOdd ? "true" : "false")});
        table.rows.push_back(std::move(row));
        leads.push_back(std::make_shared<const Lead>(leadToLayer(scope, time)));
    }
    table.leadOf = [leads](std::size_t row) { return leads[row]; };
    hideEmptyColumns(table);
    return table;
}

BarChart layerTimeChart(const Filter& scope, const std::vector<LayerTime>& times) {
    const bool hasStages = !times.empty() && times.front().rank->stage != times.back().rank->stage;
    BarChart chart{.title = hasStages ? Text::tr("Time per pass by layer (stage:layer)")
                                      : Text::tr("Time per pass by layer"),
                   .horizontal = false};
    for (const LayerTime& time : times) {
        const Lead lead = leadToLayer(scope, time);
        const QString stage = hasStages ? QString::number(time.rank->stage) + ':' : QString();
        chart.bars.push_back({Text::literal(stage + QString::number(time.layer)), lead.filter, lead.title, time.isOdd});
    }
    for (const Phase phase : layerPhases) {
        BarChart::Series series{phaseTitle(phase), phaseColour(phase), {}};
        for (const LayerTime& time : times)
            series.values.push_back(time.means.contains(phase) ? time.means.at(phase) : 0);
        if (std::ranges::count(series.values, 0) < std::ssize(times))
            chart.series.push_back(std::move(series));
    }
    return chart;
}

} // namespace npulens
