#include "core/analyses/timeline/folding.h"
#include "tests/support/harness.h"

#include <random>

namespace npulens {
namespace {

constexpr Ns epoch = 1'760'000'000'123'456'789;

std::vector<std::vector<std::uint32_t>> linksByRow(const std::vector<Slice>& slices) {
    Lane lane;
    lane.layOut(slices);
    std::vector<std::vector<std::uint32_t>> rows(lane.rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row)
        for (const Slice& slice : lane.rows[row])
            rows[row].push_back(slice.link);
    return rows;
}

std::vector<Slice> randomSlices(std::mt19937& random, std::uint32_t count, Ns span) {
    std::vector<Slice> slices;
    for (std::uint32_t link = 0; link < count; ++link) {
        const Ns start = epoch + static_cast<Ns>(random() % span);
        slices.push_back({start, start + static_cast<Ns>(random() % (1U << random() % 12)), StringId::None, link});
    }
    return slices;
}

} // namespace

TEST(LaneLayout, NestsUnsortedOverlappingAndEmptySlices) {
    EXPECT_THAT(linksByRow({{20, 30, {}, 2},
                            {10, 20, {}, 1},
                            {10, 100, {}, 0},
                            {25, 25, {}, 3},
                            {90, 120, {}, 4},
                            {100, 110, {}, 5},
                            {120, 120, {}, 6}}),
                ElementsAre(ElementsAre(0, 6), ElementsAre(1, 2, 4), ElementsAre(3, 5)));
    // A chain of overlaps takes two rows, not one for each.
    EXPECT_THAT(linksByRow({{0, 10, {}, 0}, {5, 15, {}, 1}, {12, 22, {}, 2}, {20, 30, {}, 3}}),
                ElementsAre(ElementsAre(0, 2), ElementsAre(1, 3)));
}

TEST(LaneLayout, KeepsEverySliceAndNoRowOverlaps) {
    std::mt19937 random(1);
    for (int round = 0; round < 50; ++round) {
        Lane lane;
        lane.layOut(randomSlices(random, 300, 5000));
        std::set<std::uint32_t> seen;
        for (const SliceRow& row : lane.rows) {
            for (std::size_t index = 0; index < row.size(); ++index) {
                seen.insert(row[index].link);
                ASSERT_TRUE(index == 0 || row[index - 1].end <= row[index].start);
            }
        }
        ASSERT_EQ(seen.size(), 300);
    }
    Lane deep;
    deep.layOut(std::vector<Slice>(Lane::mostRows + 5, {0, 10}));
    EXPECT_EQ(deep.leftOut, 5);
}

TEST(Folding, ShowsEachVisibleSliceOnceAndCostsByThePixel) {
    std::mt19937 random(2);
    Lane lane;
    lane.layOut(randomSlices(random, 20'000, 10'000'000));
    const SliceRow& row = lane.rows.front();
    for (Ns length = 10; length < 40'000'000; length *= 3) {
        const Ns start = row[random() % row.size()].start - length / 2;
        const TimeScale scale{{start, start + length}, 300};
        std::vector<Block> blocks;
        foldRow(row, scale, blocks);
        std::vector<std::uint32_t> shown;
        for (const Block& block : blocks) {
            ASSERT_TRUE(0 <= block.left && block.left < block.right && block.right <= 300);
            for (std::uint32_t index = block.first; index < block.first + block.count; ++index) {
                shown.push_back(index);
                ASSERT_TRUE(block.count == 1 || row[index].duration() * 300 < length * 4);
            }
        }
        std::vector<std::uint32_t> visible;
        for (std::uint32_t index = 0; index < row.size(); ++index)
            if (row[index].end >= start && row[index].start <= start + length)
                visible.push_back(index);
        EXPECT_EQ(shown, visible);
        EXPECT_LE(blocks.size(), 300);
    }
}

TEST(TimeScale, StaysExactAtNanoseconds) {
    const TimeScale scale{{epoch + 1'250'000'003, epoch + 1'250'000'013}, 1600};
    EXPECT_EQ(scale.timeAt(480), epoch + 1'250'000'006);
    EXPECT_EQ(scale.x(epoch + 1'250'000'006), 480);
    const std::vector<Tick> ticks = rulerTicks(scale, epoch);
    ASSERT_EQ(ticks.size(), 11);
    EXPECT_EQ(ticks[1].time, epoch + 1'250'000'004);
    EXPECT_EQ(ticks[1].label, "1,250,000.004 us");
    EXPECT_EQ(formatExactly(1'250'000'000, 50'000'000), "1.25 s");
    EXPECT_EQ(formatExactly(1'250'300'000, 100'000), "1,250.3 ms");
    EXPECT_EQ(formatMoment(317'402'150), "317.402 ms");
    EXPECT_EQ(formatWithNanoseconds(317'402'150), "317.40 ms (317,402,150 ns)");
    EXPECT_EQ(formatWithNanoseconds(52'500), "52.50 us");
    EXPECT_EQ(formatExactly(-1'500'000, 500'000), "-1.5 ms");
    EXPECT_EQ((TimeScale{{epoch, epoch + 1000}, 100}.zoomed(0.5, 20)), (TimeRange{epoch + 100, epoch + 600}));
    EXPECT_EQ(scale.zoomed(0.5, 0), scale.view);
}

TEST(Levels, DownsamplingKeepsEveryPeak) {
    std::mt19937 random(3);
    std::vector<Levels::Sample> samples(5000);
    for (Levels::Sample& sample : samples)
        sample = {static_cast<Ns>(random() % 100'000), static_cast<std::int64_t>(random() % 1'000'000)};
    const Levels levels(samples);
    for (const Ns width : {7, 900, 30'000}) {
        for (Ns start = 1000; start < 100'000; start += 9001) {
            std::int64_t highest = *levels.at(start);
            for (const Levels::Sample& sample : samples)
                highest = std::max(highest, sample.time >= start && sample.time <= start + width ? sample.value : 0);
            EXPECT_EQ(levels.within(start, start + width)->high, highest);
        }
    }
    EXPECT_EQ(Levels({{5, 1}}).within(0, 4).has_value(), false);
}

} // namespace npulens
