#include "core/derive/pipeline/layer_split.h"

#include <algorithm>
#include <numeric>

namespace npulens {

bool LayerScale::suits(const StageLoads& loads) {
    return loads.hasAllStages() && std::ranges::all_of(loads.stages, [](const StageLoad& stage) {
               return stage.layers > 0 && stage.work.layers > 0;
           });
}

LayerScale::LayerScale(const StageLoads& loads) : m_fewest(loads.chunks), m_timesBefore{0} {
    for (const StageLoad& stage : loads.stages) {
        m_present.push_back(stage.layers);
        m_fixed.push_back(static_cast<double>(stage.work.total() - stage.work.layers));
        m_timesBefore.insert(m_timesBefore.end(), static_cast<std::size_t>(stage.layers),
                             static_cast<double>(stage.work.layers) / static_cast<double>(stage.layers));
    }
    std::partial_sum(m_timesBefore.begin(), m_timesBefore.end(), m_timesBefore.begin());
}

std::vector<double> LayerScale::layerTimes(const LayerSplit& split) const {
    std::vector<double> times(split.size());
    std::int64_t first = 0;
    for (std::size_t stage = 0; stage < split.size(); first += split[stage++])
        times[stage] = m_timesBefore[first + split[stage]] - m_timesBefore[first];
    return times;
}

std::vector<double> LayerScale::works(const LayerSplit& split) const {
    std::vector<double> times = layerTimes(split);
    std::ranges::transform(times, m_fixed, times.begin(), std::plus());
    return times;
}

double LayerScale::heaviestWork(const LayerSplit& split) const {
    return std::ranges::max(works(split));
}

std::optional<LayerSplit> LayerScale::lightened(LayerSplit split, std::size_t stage) const {
    if (split[stage] <= m_fewest)
        return std::nullopt;
    // Among stages that are as light but for noise, the first has most time to spare while the pipeline fills.
    constexpr double noise = 1.02;
    std::vector<double> times = works(split);
    times[stage] = std::numeric_limits<double>::infinity();
    const double light = std::ranges::min(times) * noise;
    ++split[std::ranges::find_if(times, [light](double time) { return time <= light; }) - times.begin()];
    --split[stage];
    return split;
}

std::vector<LayerSplit> LayerScale::pathToEven() const {
    // Unlike the largest, this falls with each good move even where two stages are equally heavy.
    const auto unevenness = [this](const LayerSplit& split) {
        const std::vector<double> times = works(split);
        return std::inner_product(times.begin(), times.end(), times.begin(), 0.0);
    };
    std::vector<LayerSplit> path{m_present};
    while (path.size() < m_timesBefore.size()) {
        std::vector<double> times = works(path.back());
        for (std::size_t stage = 0; stage < times.size(); ++stage)
            times[stage] = path.back()[stage] > m_fewest ? times[stage] : 0;
        std::optional<LayerSplit> next = lightened(path.back(), std::ranges::max_element(times) - times.begin());
        if (!next || unevenness(*next) >= unevenness(path.back()))
            break;
        path.push_back(std::move(*next));
    }
    return path;
}

} // namespace npulens
