#include "core/result/duration_spread.h"

#include "core/base/statistics.h"

#include <cmath>
#include <numeric>

namespace npulens {
namespace {

double exactMeanOf(const DurationSpread& spread) {
    return static_cast<double>(spread.total) / static_cast<double>(spread.count);
}

} // namespace

DurationSpread DurationSpread::of(std::vector<Ns> durations) {
    DurationSpread spread{std::ssize(durations),
                          std::accumulate(durations.begin(), durations.end(), Ns{0}),
                          std::ranges::min(durations),
                          interpolatedPercentile(durations, 25),
                          interpolatedPercentile(durations, 50),
                          interpolatedPercentile(durations, 75),
                          std::ranges::max(durations)};
    const double mean = exactMeanOf(spread);
    for (const Ns duration : durations) {
        const double distance = static_cast<double>(duration) - mean;
        spread.squares += distance * distance;
    }
    return spread;
}

void DurationSpread::pool(const DurationSpread& other) {
    if (count == 0) {
        *this = other;
        return;
    }
    const double apart = exactMeanOf(*this) - exactMeanOf(other);
    squares += other.squares + apart * apart * static_cast<double>(count) * static_cast<double>(other.count) /
                                   static_cast<double>(count + other.count);
    count += other.count;
    total += other.total;
    min = std::min(min, other.min);
    max = std::max(max, other.max);
}

std::optional<std::int64_t> DurationSpread::deviation() const {
    if (count < 2)
        return std::nullopt;
    return std::llround(std::sqrt(squares / static_cast<double>(count - 1)));
}

std::vector<Column> scatterColumns() {
    constexpr Column::Kind duration = Column::Kind::Duration;
    constexpr Column::Audience programs = Column::Audience::Programs;
    return {{"q1_ns", Text::tr("Lower quartile"), duration, programs},
            {"q3_ns", Text::tr("Upper quartile"), duration, programs},
            {"std_ns", Text::tr("Standard deviation"), duration, programs}};
}

Row scatterCells(const DurationSpread& spread) {
    return {spread.lowerQuartile, spread.upperQuartile, optionalCell(spread.deviation())};
}

} // namespace npulens
