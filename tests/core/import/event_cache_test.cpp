#include "core/import/assemble/event_cache.h"
#include "tests/support/harness.h"

#include <future>

namespace npulens {
namespace {

class EventCacheTest : public testing::Test {
protected:
    Progress progress;
    ProfilePtr profile = loadProfile(samplePath, {}, progress);
};

TEST_F(EventCacheTest, FindsOnlyWhatWasLoaded) {
    EventCache cache(profile);
    EXPECT_EQ(cache.find(1), nullptr);
    const RankTimeline* loaded = cache.load(1, progress).get();
    EXPECT_EQ(cache.find(1).get(), loaded);
    EXPECT_TRUE(loaded->has(LaneKind::Operators));
    EXPECT_EQ(cache.find(0), nullptr);
}

TEST_F(EventCacheTest, DropsTheLeastRecentlyUsedPastItsBudgetUnlessItIsHeld) {
    const std::size_t one = EventCache(profile).load(0, progress)->bytes();
    EventCache cache(profile, one * 5 / 2);
    const EventCache::Events held = cache.load(3, progress);
    for (const std::uint32_t rank : {0, 1, 0, 2})
        cache.load(rank, progress);
    EXPECT_EQ(cache.find(1), nullptr);
    EXPECT_NE(cache.find(0), nullptr);
    EXPECT_EQ(cache.find(3), held);
}

TEST_F(EventCacheTest, ThreadsShareOneReadingOfARankHoweverSmallTheBudget) {
    EventCache cache(profile, 1);
    std::array<std::future<EventCache::Events>, 8> loads;
    for (std::uint32_t index = 0; index < loads.size(); ++index)
        loads[index] = std::async(std::launch::async, [&cache, index] {
            Progress own;
            return cache.load(index % 2, own);
        });
    std::ranges::for_each(loads, &std::future<EventCache::Events>::wait);
    std::set<EventCache::Events> distinct;
    for (std::future<EventCache::Events>& load : loads)
        distinct.insert(load.get());
    EXPECT_EQ(distinct.size(), 2U);
}

TEST_F(EventCacheTest, ACancelledLoadKeepsNothing) {
    EventCache cache(profile);
    Progress cancelled;
    cancelled.cancel();
    EXPECT_THROW(cache.load(0, cancelled), Cancelled);
    EXPECT_EQ(cache.find(0), nullptr);
    EXPECT_NE(cache.load(0, progress), nullptr);
}

} // namespace
} // namespace npulens
