#include "core/analyses/layers/part_chart.h"

#include "core/analyses/layers/model_tree.h"

namespace npulens {
namespace {

/// In the order in which a pass meets them.
const std::vector<std::pair<ModelRole, std::uint32_t>> roleColours{
    {ModelRole::Embedding, 0x9C755F}, {ModelRole::Layer, 0x3A8FC8},     {ModelRole::Attention, 0x0072B2},
    {ModelRole::Mlp, 0x56B4E9},       {ModelRole::Head, 0xE69F00},      {ModelRole::Loss, 0xB8442E},
    {ModelRole::Sampling, 0x8A6BBE},  {ModelRole::Optimizer, 0x009E73}, {ModelRole::Unknown, 0xB4BBC2}};

/// Adds nothing if the stage has no time in that phase.
void addPartBar(BarChart& chart, const Filter& scope, const ModelStage& stage, std::optional<Phase> phase) {
    std::map<ModelRole, Ns> times;
    std::set<std::int64_t> ids;
    for (const ModelRank* rank : stage.ranks) {
        ids.insert(rank->id);
        for (const auto& [part, time] : rank->parts)
            if (!phase || part.first == *phase)
                times[part.second] += time;
    }
    if (times.empty())
        return;
    const Text label = phase ? phaseTitle(*phase) : Text::tr("Stage %1").arg(stage.number);
    std::vector<Condition> conditions;
    if (phase)
        conditions.push_back({GroupKey::Phase, Condition::Operator::Equal, phaseWord(*phase)});
    chart.bars.push_back({label, leadToKernels(scope, ids, conditions, label).filter});
    for (std::size_t index = 0; index < roleColours.size(); ++index)
        chart.series[index].values.push_back(times[roleColours[index].first] / std::ssize(stage.ranks));
}

} // namespace

BarChart modelPartChart(const Filter& scope, const std::vector<ModelStage>& stages) {
    BarChart chart{.title = Text::tr("Compute time by part of the model")};
    chart.series.reserve(roleColours.size());
    for (const auto& [role, colour] : roleColours)
        chart.series.push_back({modelPartTitle(QString::fromUtf8(bytesOf(pathOfRole(role)))), colour, {}});
    using enum Phase;
    for (const ModelStage& stage : stages) {
        if (stages.size() > 1)
            addPartBar(chart, scope, stage, std::nullopt);
        else
            for (const Phase phase : {Forward, Recompute, Backward, Optimizer, Prefill, Mixed, Decode, Unknown})
                addPartBar(chart, scope, stage, phase);
    }
    std::erase_if(chart.series, [](const BarChart::Series& series) {
        return std::ranges::count(series.values, 0) == std::ssize(series.values);
    });
    return chart;
}

} // namespace npulens
