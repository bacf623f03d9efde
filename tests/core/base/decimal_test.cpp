#include "core/base/decimal.h"

#include "core/model/intervals.h"
#include "tests/support/harness.h"

#include <bitset>
#include <random>

namespace npulens {

TEST(Decimal, KeepsEveryNanosecondOfAnEpochTime) {
    EXPECT_EQ(parseScaled("1736413971411629.128", 3), 1'736'413'971'411'629'128);
    EXPECT_EQ(parseScaled("1.7364139714116291e15", 3), 1'736'413'971'411'629'100);
    EXPECT_EQ(parseScaled("12", 3), 12'000);
    EXPECT_EQ(parseScaled(".5", 3), 500);
}

TEST(Decimal, RoundsHalfAwayFromZero) {
    EXPECT_EQ(parseScaled("0.0005", 3), 1);
    EXPECT_EQ(parseScaled("0.00049999", 3), 0);
    EXPECT_EQ(parseScaled("-0.0005", 3), -1);
    EXPECT_EQ(parseScaled("2.9999999999999996", 3), 3000);
}

TEST(Decimal, RefusesWhatIsNoNumberOrOverflows) {
    for (const char* text : {"", ".", "N/A", "nan", "1e", "1.2.3", "1 2", "9223372036854775.808", "1e30", "0x10"})
        EXPECT_EQ(parseScaled(text, 3), std::nullopt) << text;
    EXPECT_EQ(parseScaled("9223372036854775.807", 3), std::numeric_limits<std::int64_t>::max());
}

TEST(Decimal, ReadsBackAnyPrintedNumber) {
    std::mt19937_64 random(1);
    for (int round = 0; round < 2000; ++round) {
        const auto value = static_cast<std::int64_t>(random() >> (1 + random() % 62));
        const std::string text = std::to_string(value / 1000) + '.' + std::to_string(1000 + value % 1000).substr(1);
        EXPECT_EQ(parseScaled(text, 3), value);
        EXPECT_EQ(parseScaled(text + "04", 3), value);
        EXPECT_EQ(parseScaled(std::to_string(value) + "e-3", 3), value);
    }
}

TEST(Coverage, AgreesWithCountingSingleTicks) {
    std::mt19937 random(2);
    for (int round = 0; round < 200; ++round) {
        std::array<Coverage, 2> covered;
        std::array<std::bitset<200>, 2> ticks;
        for (std::size_t side = 0; side < 2; ++side) {
            for (Ns start = 0; (start += static_cast<Ns>(random() % 15)) < 180;) {
                const Ns end = start + static_cast<Ns>(random() % 12);
                covered[side].add(start, end);
                for (Ns tick = start; tick < end; ++tick)
                    ticks[side].set(tick);
            }
        }
        EXPECT_EQ(covered[0].total(), ticks[0].count());
        EXPECT_EQ(covered[0].outside(covered[1]), (ticks[0] & ~ticks[1]).count());
        EXPECT_EQ(covered[0].within(50, 200), (ticks[0] >> 50).count());
    }
}

} // namespace npulens
