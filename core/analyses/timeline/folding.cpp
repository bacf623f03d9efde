#include "core/analyses/timeline/folding.h"

#include <algorithm>

namespace npulens {
namespace {

/// The first slice from `from` on that starts at `time` or later. It is seldom far, so the search widens from there.
std::size_t firstFrom(std::span<const Slice> row, std::size_t from, Ns time) {
    std::size_t reach = 1;
    for (; from + reach <= row.size() && row[from + reach - 1].start < time; reach *= 4)
        from += reach;
    const auto near = row.subspan(from, std::min(reach - 1, row.size() - from));
    return from + (std::ranges::lower_bound(near, time, {}, &Slice::start) - near.begin());
}

} // namespace

void foldRow(std::span<const Slice> row, const TimeScale& scale, std::vector<Block>& blocks) {
    constexpr double tinyPixels = 3;
    const Ns tiny = std::max<Ns>(1, std::llround(tinyPixels * scale.nanosecondsPerPixel()));
    const double pixelsPerNanosecond = 1 / scale.nanosecondsPerPixel();
    const auto pixel = [&](Ns time) {
        return static_cast<int>(
            std::clamp(static_cast<double>(time - scale.view.start) * pixelsPerNanosecond, 0.0, scale.width));
    };
    const auto visible = slicesTouching(row, scale.view);
    const std::size_t offset = visible.data() - row.data();
    blocks.clear();
    for (std::size_t next = 0; next < visible.size();) {
        const std::size_t first = next++;
        for (bool goesOn = visible[first].duration() < tiny; goesOn;) {
            // Of those that start within reach, only the last can be long.
            std::size_t beyond = firstFrom(visible, next, visible[next - 1].end + tiny);
            goesOn = beyond > next && visible[beyond - 1].duration() < tiny;
            next = beyond > next && !goesOn ? beyond - 1 : beyond;
        }
        const int left = std::min(pixel(visible[first].start), static_cast<int>(scale.width) - 1);
        blocks.push_back({left, std::max(left + 1, pixel(visible[next - 1].end)),
                          static_cast<std::uint32_t>(offset + first), static_cast<std::uint32_t>(next - first)});
    }
}

std::optional<std::uint32_t> sliceAt(std::span<const Slice> row, const TimeScale& scale, double x) {
    constexpr double reach = 3;
    const Ns time = scale.timeAt(x);
    const auto near = slicesTouching(row, {scale.timeAt(x - reach), scale.timeAt(x + reach)});
    const auto nearest = std::ranges::min_element(near, {}, [time](const Slice& slice) {
        return std::max({slice.start - time, time - slice.end + 1, Ns{0}});
    });
    return near.empty() ? std::nullopt : std::optional<std::uint32_t>(&*nearest - row.data());
}

} // namespace npulens
