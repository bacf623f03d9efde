#include "core/base/first_wildcard.h"

#include <gtest/gtest.h>

namespace npulens {

TEST(FirstWildcard, TheEarliestListWinsWhetherPlainOrWild) {
    FirstWildcard lists;
    lists.add({"Conv*", "mm"});
    lists.add({"Conv2D", "Add"});
    lists.add({"*d?", "aten::mm"});
    EXPECT_EQ(lists.of("conv2d"), 0U);
    EXPECT_EQ(lists.of("ADD"), 1U);
    EXPECT_EQ(lists.of("Pads"), 2U);
    EXPECT_EQ(lists.of("aten::mm"), 0U);
    EXPECT_EQ(lists.of("Mul"), std::nullopt);
}

} // namespace npulens
