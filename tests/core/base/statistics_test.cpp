#include "core/base/statistics.h"

#include "tests/support/harness.h"

namespace npulens {

TEST(Medians, DifferForAnEvenNumberOfValues) {
    std::vector<std::int64_t> values{40, 10, 30, 21};
    EXPECT_EQ(upperMedian(values), 30);
    EXPECT_EQ(interpolatedPercentile(values, 50), 26);
    EXPECT_EQ(lowerMedianBeside({10, 21, 30, 40, 99}, 99), 21);
    EXPECT_EQ(lowerMedianBeside({10, 21, 30, 40, 99}, 10), 30);
}

TEST(Medians, PercentilesLieBetweenTheirNeighboursInAnyOrder) {
    std::vector<std::int64_t> order{0, 100, 200, 300, 400};
    do {
        for (const std::int64_t percent : {0, 1, 25, 50, 60, 99, 100}) {
            std::vector<std::int64_t> values = order;
            ASSERT_EQ(interpolatedPercentile(values, percent), 4 * percent);
        }
    } while (std::next_permutation(order.begin(), order.end()));
}

} // namespace npulens
