#include "core/model/timeline.h"

#include <algorithm>

namespace npulens {

void Lane::layOut(std::vector<Slice> slices) {
    const auto outerFirst = [](const Slice& slice) { return std::pair(slice.start, -slice.end); };
    if (!std::ranges::is_sorted(slices, {}, outerFirst))
        std::ranges::stable_sort(slices, {}, outerFirst);
    // The end of the last slice in each row, down to the deepest that is still open.
    std::vector<Ns> ends;
    for (const Slice& slice : slices) {
        while (!ends.empty() && ends.back() <= slice.start)
            ends.pop_back();
        std::size_t row = ends.size();
        while (row > 0 && (ends[row - 1] < slice.end || ends[row - 1] <= slice.start))
            --row;
        while (row < ends.size() && ends[row] > slice.start)
            ++row;
        if (row == mostRows) {
            ++leftOut;
            continue;
        }
        ends.resize(std::max(ends.size(), row + 1));
        rows.resize(std::max(rows.size(), row + 1));
        ends[row] = slice.end;
        rows[row].push_back(slice);
    }
    for (SliceRow& row : rows)
        row.shrink_to_fit();
}

const CopyFacts* Lane::copyOf(const Slice& slice) const {
    if (slice.link != noLink)
        return nullptr;
    const auto copy = std::ranges::lower_bound(copies, slice.start, {}, &std::pair<Ns, CopyFacts>::first);
    return copy != copies.end() && copy->first == slice.start ? &copy->second : nullptr;
}

std::span<const Slice> slicesTouching(std::span<const Slice> row, TimeRange range) {
    const auto first = std::ranges::lower_bound(row, range.start, {}, &Slice::end);
    return {first, std::ranges::upper_bound(first, row.end(), range.end, {}, &Slice::start)};
}

bool RankTimeline::has(LaneKind kind) const {
    return std::ranges::any_of(lanes, [kind](const Lane& lane) { return lane.key.kind == kind; });
}

std::optional<SlicePlace> RankTimeline::find(LaneKind kind, HostPoint point) const {
    for (std::uint32_t lane = 0; point && lane < lanes.size(); ++lane)
        if (lanes[lane].key.kind == kind && lanes[lane].key.id == point.thread)
            return innermost(lane, point.time);
    return std::nullopt;
}

std::optional<SlicePlace> RankTimeline::innermost(std::uint32_t lane, Ns time) const {
    std::optional<SlicePlace> touching;
    for (std::uint32_t row = lanes[lane].rows.size(); row-- > 0;) {
        const SliceRow& slices = lanes[lane].rows[row];
        const auto found = slicesTouching(slices, {time, time});
        if (found.empty())
            continue;
        const SlicePlace place{lane, row, static_cast<std::uint32_t>(&found.back() - slices.data())};
        // One that ends just then counts only if no other is there.
        if (found.back().end > time || found.back().start == time)
            return place;
        touching = touching.value_or(place);
    }
    return touching;
}

std::span<const std::pair<SlicePlace, SlicePlace>> RankTimeline::flowsFrom(SlicePlace place) const {
    constexpr auto source = &std::pair<SlicePlace, SlicePlace>::first;
    return {std::ranges::lower_bound(flows, place, {}, source), std::ranges::upper_bound(flows, place, {}, source)};
}

std::size_t RankTimeline::bytes() const {
    std::size_t total = operators.size() * sizeof(OperatorFacts) + launches.size() * sizeof(LaunchPath) +
                        flows.size() * 2 * sizeof(SlicePlace);
    for (const Lane& lane : lanes) {
        total += lane.levels.samples().size() * sizeof(Levels::Sample);
        for (const SliceRow& row : lane.rows)
            total += row.size() * sizeof(Slice);
    }
    return total;
}

} // namespace npulens
