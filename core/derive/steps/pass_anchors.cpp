#include "core/derive/steps/pass_anchors.h"

#include "core/base/statistics.h"

#include <QHash>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace npulens {
namespace {

constexpr std::int64_t shortestPass = 3;
/// Each costs a few walks through the sequence.
constexpr std::size_t mostAnchorsTried = 32;

/// Only the first distances may be uneven, as those of a warm-up are.
std::optional<PassAnchors> evenlySpread(std::span<const std::int64_t> places, std::int64_t sequenceLength) {
    if (places.size() < 2 || std::ssize(places) * shortestPass > sequenceLength + shortestPass)
        return std::nullopt;
    std::vector<std::int64_t> distances(places.size() - 1);
    std::transform(places.begin() + 1, places.end(), places.begin(), distances.begin(), std::minus());
    std::vector<std::int64_t> sorted = distances;
    const std::int64_t period = upperMedian(sorted);
    const auto isEven = [period](std::int64_t distance) {
        return distance * 3 >= period * 2 && distance * 2 <= period * 3;
    };
    const auto first = std::ranges::find_if(distances, isEven);
    places = places.subspan(first - distances.begin());
    if (period < shortestPass || !std::all_of(first, distances.end(), isEven) ||
        (std::ssize(places) + 1) * period * 2 < sequenceLength)
        return std::nullopt;
    return PassAnchors{{places.begin(), places.end()}, period};
}

template <typename Visit>
void forPlacesOfEachLabel(std::span<const std::uint32_t> labels, const Visit& visit) {
    std::vector<std::size_t> next(labels.empty() ? 0 : std::ranges::max(labels) + 1);
    for (const std::uint32_t label : labels)
        ++next[label];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
    std::vector<std::int64_t> places(labels.size());
    for (std::int64_t place = 0; place < std::ssize(labels); ++place)
        places[next[labels[place]]++] = place;
    std::size_t first = 0;
    for (const std::size_t end : next) {
        visit(std::span(places).subspan(first, end - first));
        first = end;
    }
}

} // namespace

std::vector<std::uint32_t> labelPairs(std::span<const std::uint32_t> first, std::span<const std::uint32_t> second) {
    QHash<quint64, std::uint32_t> labelsPlusOne;
    std::vector<std::uint32_t> labels;
    labels.reserve(first.size());
    for (std::size_t place = 0; place + 1 < second.size(); ++place) {
        std::uint32_t& known = labelsPlusOne[quint64{first[place]} << 32 | second[place + 1]];
        if (known == 0)
            known = labelsPlusOne.size();
        labels.push_back(known - 1);
    }
    return labels;
}

std::vector<PassAnchors> findPassAnchors(const KernelSequence& sequence) {
    // Of the many that tell the same, the earliest and the latest lie nearest to the edges of a pass.
    std::map<std::pair<long, std::size_t>, std::array<PassAnchors, 2>, std::greater<>> alike;
    const auto consider = [&](std::span<const std::int64_t> places) {
        const std::optional<PassAnchors> found = evenlySpread(places, std::ssize(sequence.kinds));
        if (!found)
            return;
        auto& [earliest, latest] = alike[{std::lround(std::log2(found->period) * 4), found->places.size()}];
        if (earliest.places.empty() || found->places.back() < earliest.places.back())
            earliest = *found;
        if (latest.places.empty() || found->places.back() > latest.places.back())
            latest = *found;
    };
    forPlacesOfEachLabel(sequence.kinds, consider);
    // Where a pass has no kernel of its own, a shape or the order of two kernels may be its own.
    forPlacesOfEachLabel(sequence.forms, consider);
    forPlacesOfEachLabel(labelPairs(sequence.kinds, sequence.kinds), consider);

    std::vector<PassAnchors> chosen;
    for (auto& [key, ends] : alike) {
        if (ends[0].places != ends[1].places)
            chosen.push_back(std::move(ends[0]));
        chosen.push_back(std::move(ends[1]));
        if (chosen.size() >= mostAnchorsTried)
            break;
    }
    return chosen;
}

} // namespace npulens
