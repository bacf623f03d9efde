#include "core/analyses/memory/memory_peak.h"

namespace npulens {

std::vector<TimeRange> memoryScopeOf(const Rank& rank, const Filter& filter) {
    if (filter.time)
        return {filter.time->on(rank.id)};
    if (filter.steps.empty())
        return {{0, std::numeric_limits<Ns>::max()}};
    std::vector<TimeRange> ranges;
    for (const std::int64_t step : filter.steps)
        if (const auto span = rank.spanOfSteps({step}))
            ranges.push_back(*span);
    return ranges;
}

std::optional<Levels::Sample> highestWithin(const Levels& levels, const std::vector<TimeRange>& ranges) {
    std::optional<Levels::Sample> highest;
    for (const TimeRange range : ranges)
        if (const auto peak = levels.peak(range.start, range.end); peak && (!highest || peak->value > highest->value))
            highest = peak;
    return highest;
}

} // namespace npulens
