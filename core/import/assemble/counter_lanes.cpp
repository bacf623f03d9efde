#include "core/import/assemble/counter_lanes.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace npulens {
namespace {

/// Sorts "HBM 2" before "HBM 10".
QString withPaddedNumbers(const QString& text) {
    static const QRegularExpression part(R"((\D*)(\d*))");
    QString padded;
    for (const QRegularExpressionMatch& match : part.globalMatch(text))
        padded += match.captured(1) + match.captured(2).rightJustified(20, '0');
    return padded;
}

Lane laneOfCounter(const RecordedCounter& counter, std::int64_t number, Ns shift) {
    // Levels are whole numbers. The largest gets as many digits as a double holds.
    constexpr double digits = 15;
    double largest = 0;
    for (const auto& [time, value] : counter.samples)
        largest = std::max(largest, std::abs(value));
    Lane lane{.key = {LaneKind::Counter, noId, number, noId, counter.family, counter.name}, .unit = counter.unit};
    lane.levelStep = largest > 1e-280 ? std::pow(10.0, std::ceil(std::log10(largest)) - digits) : 1;
    std::vector<Levels::Sample> samples;
    samples.reserve(counter.samples.size());
    for (const auto& [time, value] : counter.samples)
        samples.push_back({time + shift, std::llround(value / lane.levelStep)});
    lane.levels = Levels(std::move(samples));
    return lane;
}

} // namespace

std::vector<Lane> counterLanes(const std::vector<RecordedCounter>& counters, Ns shift, const StringPool& strings) {
    std::vector<std::tuple<QString, QString, std::size_t>> order;
    order.reserve(counters.size());
    for (const RecordedCounter& counter : counters)
        order.emplace_back(withPaddedNumbers(strings.text(counter.family)),
                           withPaddedNumbers(strings.text(counter.name)), order.size());
    std::ranges::sort(order);
    std::vector<Lane> lanes;
    lanes.reserve(order.size());
    for (const auto& [family, name, index] : order)
        lanes.push_back(laneOfCounter(counters[index], std::ssize(lanes), shift));
    return lanes;
}

} // namespace npulens
