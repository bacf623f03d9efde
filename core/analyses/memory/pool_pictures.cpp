#include "core/analyses/memory/pool_pictures.h"

#include "core/base/format.h"

#include <algorithm>

namespace npulens {
namespace {

/// The largest holders have a series each. Then come all others, and free memory.
class OwnerColours {
public:
    OwnerColours(const PoolState& state, const BlockOwners& owners) : m_owners(owners) {
        constexpr std::array<std::uint32_t, 6> colours{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00};
        std::vector<OwnedBlocks> groups = owners.group(state.blocks, BlockOwners::By::Line);
        if (state.at != state.history.peakAt)
            std::ranges::copy(
                owners.group(PoolState(state.history, state.history.peakAt).blocks, BlockOwners::By::Line),
                std::back_inserter(groups));
        std::ranges::stable_sort(groups, std::greater(), &OwnedBlocks::bytes);
        for (const OwnedBlocks& group : groups) {
            constexpr std::int64_t visible = 200;
            if (m_named.size() < colours.size() && group.bytes >= state.history.peak / visible &&
                std::ranges::count(m_named, group.owner) == 0) {
                m_series.push_back({owners.label(group.owner), colours.at(m_named.size())});
                m_named.push_back(group.owner);
            }
        }
        m_series.push_back({Text::tr("Other lines"), 0x7A7F87});
        m_series.push_back({Text::tr("Free in the pool"), 0xD5D9DE});
    }

    std::size_t of(const PoolBlock& block) const {
        return std::ranges::find(m_named, m_owners.of(block)) - m_named.begin();
    }
    std::size_t free() const { return m_series.size() - 1; }
    const std::vector<PictureSeries>& series() const { return m_series; }
    /// One text for each owner, however many blocks ask.
    const Text& labelOf(const PoolBlock& block) {
        const BlockOwner owner = m_owners.of(block);
        Text& label = m_labels[owner];
        if (label.isEmpty())
            label = m_owners.label(owner);
        return label;
    }

private:
    const BlockOwners& m_owners;
    std::vector<BlockOwner> m_named;
    std::vector<PictureSeries> m_series;
    std::map<BlockOwner, Text> m_labels;
};

/// What hovering over a box says.
struct BoxNote {
    Text label;
    std::int64_t bytes = 0;
    Text detail;
};

std::shared_ptr<const Picture> pictureOfBoxes(const Text& title, BoxChart chart, std::vector<BoxNote> notes,
                                              std::vector<PictureSeries> series) {
    chart.describe = [all = std::make_shared<const std::vector<BoxNote>>(std::move(notes))](std::size_t box) {
        const BoxNote& note = (*all)[box];
        return Text::lines({Text::tr("%1: %2").arg(note.label).arg(formatMemory(note.bytes)), note.detail});
    };
    return std::make_shared<const Picture>(Picture{title, std::move(chart), std::move(series)});
}

BoxChart::Box boxOfBytes(std::int64_t left, std::int64_t right, std::int64_t bottom, std::int64_t height,
                         std::size_t series) {
    return {static_cast<double>(left), static_cast<double>(right), static_cast<double>(bottom),
            static_cast<double>(bottom + height), series};
}

/// With room above `bytes` for the name of the moment.
BoxChart chartOverEvents(const PoolState& state, const Text& title, std::int64_t bytes) {
    const PoolHistory& pool = state.history;
    const double top = 1.12 * static_cast<double>(std::max<std::int64_t>(1, bytes));
    const double x = state.at + 0.5;
    const Text name = state.failure() != nullptr ? Text::tr("Out of memory")
                      : state.at == pool.end()   ? Text::tr("Snapshot")
                      : state.at == pool.peakAt  ? Text::tr("Peak")
                                                 : Text::tr("Event %1").arg(state.at);
    return {.x = {Text::tr("Allocator events"), Column::Kind::Count, pool.end() + 1.0},
            .y = {title, Column::Kind::Memory, top},
            .lines = {{name, {{x, 0}, {x, top}}}}};
}

/// Each column shows the fullest of its moments, so that no peak is lost.
PoolPicture memoryOverTime(const PoolState& state, const OwnerColours& colours) {
    const PoolHistory& pool = state.history;
    const PoolHistory::Totals totals = pool.totals();
    const std::int64_t count = std::ssize(totals.requested);
    const std::int64_t columns = std::min<std::int64_t>(count, 480);
    const auto edge = [=](std::int64_t column) { return column * count / columns; };
    std::vector<Moment> fullest(columns);
    for (std::int64_t column = 0; column < columns; ++column)
        fullest[column] = static_cast<Moment>(
            std::max_element(totals.requested.begin() + edge(column), totals.requested.begin() + edge(column + 1)) -
            totals.requested.begin());

    std::vector<std::vector<std::int64_t>> changes(columns + 1, std::vector<std::int64_t>(colours.free()));
    for (const PoolBlock& block : pool.blocks) {
        const auto first = std::ranges::lower_bound(fullest, block.life.from);
        if (first == fullest.end() || *first >= block.life.until)
            continue;
        const std::size_t series = colours.of(block);
        changes[first - fullest.begin()][series] += block.requested;
        changes[std::ranges::lower_bound(fullest, block.life.until) - fullest.begin()][series] -= block.requested;
    }

    BoxChart chart = chartOverEvents(state, Text::tr("Requested and reserved"), std::max(pool.peak, pool.peakReserved));
    std::vector<BoxNote> notes;
    std::vector<Moment> moments;
    std::vector<PictureSeries> names = colours.series();
    names.back().name = Text::tr("Free, or lost to rounding");
    std::vector<std::int64_t> levels(names.size());
    for (std::int64_t column = 0; column < columns; ++column) {
        const Moment moment = fullest[column];
        const auto time = pool.timeAt(moment);
        const Text detail =
            Text::list({Text::tr("Event %1").arg(moment), Text::literal(time ? formatDuration(*time) : ""),
                        Text::tr("%1 requested, %2 reserved")
                            .arg(formatMemory(totals.requested[moment]))
                            .arg(formatMemory(totals.reserved[moment]))});
        std::ranges::transform(changes[column], levels, levels.begin(), std::plus());
        levels.back() = totals.reserved[moment] - totals.requested[moment];
        std::int64_t bottom = 0;
        for (std::size_t series = 0; series < levels.size(); ++series) {
            if (levels[series] <= 0)
                continue;
            chart.boxes.push_back(boxOfBytes(edge(column), edge(column + 1), bottom, levels[series], series));
            notes.push_back({names[series].name, levels[series], detail});
            moments.push_back(moment);
            bottom += levels[series];
        }
    }
    return {pictureOfBoxes(Text::tr("Memory over time"), std::move(chart), std::move(notes), std::move(names)),
            std::move(moments)};
}

/// Addresses without the stretches that were never reserved.
class PackedAddresses {
public:
    explicit PackedAddresses(std::vector<PoolRange> ranges) {
        std::ranges::sort(ranges, {}, &PoolRange::address);
        std::int64_t end = -1;
        for (const PoolRange& range : ranges) {
            if (range.address > end)
                m_starts[range.address] = m_size;
            m_size += std::max<std::int64_t>(0, range.end() - std::max(end, range.address));
            end = std::max(end, range.end());
        }
    }

    std::int64_t size() const { return m_size; }
    std::int64_t of(std::int64_t address) const {
        const auto next = m_starts.upper_bound(address);
        return next == m_starts.begin() ? 0
                                        : std::min(m_size, std::prev(next)->second + address - std::prev(next)->first);
    }

private:
    std::map<std::int64_t, std::int64_t> m_starts;
    std::int64_t m_size = 0;
};

/// Those that cover the most of the picture, where even a brief one is a pixel wide.
template <typename Part>
std::vector<const Part*> mostVisible(const std::vector<Part>& parts, Moment end, std::size_t most) {
    std::vector<std::pair<double, const Part*>> areas(parts.size());
    std::ranges::transform(parts, areas.begin(), [end](const Part& part) {
        const Moment length = std::max(std::min(part.life.until, end + 1) - part.life.from, end / 1000);
        return std::pair(-static_cast<double>(part.size) * length, &part);
    });
    std::vector<const Part*> chosen(std::min(most, parts.size()));
    const auto last = areas.begin() + std::ssize(chosen);
    std::partial_sort(areas.begin(), last, areas.end());
    std::transform(areas.begin(), last, chosen.begin(), [](const auto& area) { return area.second; });
    return chosen;
}

PoolPicture blocksOverTime(const PoolState& state, OwnerColours& colours) {
    constexpr std::size_t mostRanges = 4000;
    constexpr std::size_t mostBlocks = 4000;
    const PoolHistory& pool = state.history;
    const PackedAddresses places(pool.ranges);
    BoxChart chart = chartOverEvents(state, Text::tr("Offset in the pool"), places.size());
    std::vector<BoxNote> notes;
    const auto boxOf = [&](const auto& part, std::size_t series) {
        return boxOfBytes(part.life.from, std::min(part.life.until, pool.end() + 1), places.of(part.address), part.size,
                          series);
    };
    for (const PoolRange* range : mostVisible(pool.ranges, pool.end(), mostRanges))
        chart.backdrop.push_back(boxOf(*range, colours.free()));
    const std::vector<const PoolBlock*> blocks = mostVisible(pool.blocks, pool.end(), mostBlocks);
    notes.reserve(blocks.size());
    for (const PoolBlock* block : blocks) {
        const Lifetime life = block->life;
        chart.boxes.push_back(boxOf(*block, colours.of(*block)));
        notes.push_back({colours.labelOf(*block), block->requested,
                         life.until == Lifetime::never
                             ? Text::tr("From event %1 on").arg(life.from)
                             : Text::tr("From event %1 to %2").arg(life.from).arg(life.until)});
    }
    std::vector<PictureSeries> names = colours.series();
    if (blocks.size() < pool.blocks.size()) {
        names.back().name = Text::tr("Free, or in blocks not shown");
        chart.note = Text::tr("The %1 most visible of %2 blocks")
                         .arg(formatCount(mostBlocks))
                         .arg(formatCount(std::ssize(pool.blocks)));
    }
    return {pictureOfBoxes(Text::tr("Blocks over time"), std::move(chart), std::move(notes), std::move(names))};
}

/// One after another, in rows of equal size like a text, so that area is memory however unlike the segments are.
PoolPicture segmentsInRows(const PoolState& state, OwnerColours& colours) {
    constexpr std::int64_t mostRows = 12;
    constexpr double margin = 0.14;
    const std::int64_t perRow = (state.use.reserved / (mostRows * smallSegmentBytes) + 1) * smallSegmentBytes;
    BoxChart chart{.x = {{}, Column::Kind::Memory, static_cast<double>(perRow)},
                   .y = {Text::tr("Segments in address order. A line marks the start of each.")}};
    for (std::int64_t start = 0; start < state.use.reserved; start += perRow)
        chart.rows << formatMemory(start);
    std::vector<BoxNote> notes;
    std::int64_t next = 0;
    std::int64_t lastStroke = -perRow;
    const auto rowOfNext = [&] {
        const std::int64_t row = next / perRow;
        return static_cast<double>(row);
    };
    for (const PoolSegment& segment : state.segments) {
        if (constexpr std::int64_t mostStrokesInRow = 150; next - lastStroke >= perRow / mostStrokesInRow) {
            const auto x = static_cast<double>(next % perRow);
            chart.lines.push_back({{}, {{x, rowOfNext() + margin / 4}, {x, rowOfNext() + 1 - margin / 4}}});
            lastStroke = next;
        }
        const Text detail = Text::tr("In a segment of %1, of which %2 is free")
                                .arg(formatMemory(segment.range.size))
                                .arg(formatMemory(segment.use.free));
        for (const auto& [block, size] : segment.pieces) {
            for (const std::int64_t end = next + size; next < end;) {
                const std::int64_t left = next % perRow;
                const std::int64_t length = std::min(end - next, perRow - left);
                chart.boxes.push_back({static_cast<double>(left), static_cast<double>(left + length),
                                       rowOfNext() + margin, rowOfNext() + 1 - margin,
                                       block != nullptr ? colours.of(*block) : colours.free()});
                notes.push_back(block != nullptr ? BoxNote{colours.labelOf(*block), block->requested, detail}
                                                 : BoxNote{colours.series().back().name, size, detail});
                next += length;
            }
        }
    }
    return {pictureOfBoxes(Text::tr("Pool segments"), std::move(chart), std::move(notes), colours.series())};
}

} // namespace

std::vector<PoolPicture> poolPictures(const PoolState& state, const BlockOwners& owners) {
    OwnerColours colours(state, owners);
    if (!state.history.recordsBlocks)
        return {segmentsInRows(state, colours)};
    return {memoryOverTime(state, colours), blocksOverTime(state, colours), segmentsInRows(state, colours)};
}

} // namespace npulens
