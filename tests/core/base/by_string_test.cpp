#include "core/model/by_string.h"

#include <gtest/gtest.h>

namespace npulens {

TEST(ByString, KeepsEachValueApartAndGivesTheRestTheDefault) {
    ByString<std::uint32_t> values;
    const std::array<std::uint32_t, 5> ids{3'000'000, 1, 1023, 1024, 1025};
    for (const std::uint32_t id : ids)
        values[StringId{id}] = id + 7;
    for (const std::uint32_t id : ids)
        EXPECT_EQ(values.value(StringId{id}), id + 7);
    for (const std::uint32_t id : {0, 2, 5000, 3'000'001, 9'000'000})
        EXPECT_EQ(values.value(StringId{id}), 0U);
}

} // namespace npulens
