#include "core/analyses/cluster/cluster_tables.h"
#include "core/base/parallel.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/cluster/slow_links.h"
#include "core/derive/cluster/slow_ranks.h"
#include "core/derive/derived.h"
#include "core/query/time_cut.h"
#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/schedule.h"

namespace npulens {
namespace {

/// Two ranks run the profiler's steps 5 and 6, and the marker "half" cuts each in two. Each half is a MatMul and an
/// all-reduce; the nth moves n MB in n ms. In the third half, rank 1 computes 20 ms longer and rank 0 waits for it.
class MarkerSteps : public InFolder {
protected:
    struct Changes {
        QString callSuffix; ///< Keeps the calls' names from matching the kernels'.
        int ranksMarked = 2;
        int halvesMarked = 4;
    };

    Dataset open(const Changes& changes) {
        constexpr qint64 ms = 1'000'000;
        for (int rank = 0; rank < 2; ++rank) {
            fixture::Capture capture{.steps = {{}, {}}, .rank = rank, .start = 1'760'000'000'000 * ms};
            for (int half = 1; half <= 4; ++half) {
                const qint64 delay = half == 3 ? 20 * ms : 0;
                capture.steps[(half - 1) / 2].push_back({.duration = 10 * ms + rank * delay});
                capture.steps[(half - 1) / 2].push_back({"hcom_allReduce_", 5 * ms + (1 - rank) * delay, "HCCL"});
            }
            const fixture::Schedule plan = fixture::schedule(capture);
            fixture::RankLog log{rank};
            for (int half = 1; half <= 4; ++half) {
                const fixture::Launch& reduce = plan.launches[half * 2 - 1];
                const qint64 start = plan.launches[half * 2 - 2].outerOperator.start - 1;
                if (rank < changes.ranksMarked && half <= changes.halvesMarked)
                    capture.hostEvents.push_back({.name = "half",
                                                  .start = start - capture.start,
                                                  .duration = reduce.outerOperator.end + 1 - start});
                log.calls.push_back({{"group_name_0", "dp", {0, 1}, "allReduce", "HCCS", 1.0 * half},
                                     reduce.kernel.name + changes.callSuffix,
                                     reduce.step,
                                     static_cast<double>(reduce.device.start - capture.start) / ms,
                                     static_cast<double>(reduce.kernel.duration) / ms,
                                     (1.0 + rank) * half});
            }
            const QString folder = path(QString("rank%1_ascend_pt").arg(rank));
            fixture::writeText(capture, folder);
            fixture::writeCalls(log, folder, fixture::Export::Text);
        }
        return openProfile(path(), {.trace = {"half"}});
    }

    /// The transit times, in ms, of a rank's calls that pass the filter.
    static std::vector<double> transits(const Dataset& data, int rank, const Filter& filter) {
        std::vector<double> times;
        for (const Call& call : data.profile().ranks[rank].calls->calls)
            if (filter.hasCall(data.profile(), data.profile().ranks[rank], call))
                times.push_back(call.times[Call::Transit]);
        return times;
    }

    /// From rank 0 to rank 1.
    static double megabytes(const Profile& profile, const Steps& steps) {
        const LinkMatrix matrix = linkMatrix(profile, {steps});
        return matrix.entries.at(matrix.find({0}, {1}).value_or(matrix.entries.size())).size;
    }
};

TEST_F(MarkerSteps, ChooseCallsAndOperators) {
    const Dataset data = open({});
    EXPECT_THAT(transits(data, 0, {.steps = {2, 3}}), UnorderedElementsAre(2, 3));
    const auto operations = selectOperations(data.profile(), {clusterSteps(data.profile(), {.steps = {3}})});
    ASSERT_EQ(operations.size(), 1);
    EXPECT_EQ(operations[0].operation->callCount, 2);
    EXPECT_EQ(operations[0].operation->longest, 25'000'000);
}

TEST_F(MarkerSteps, PlaceACallWithoutAKernelRowByItsTime) {
    EXPECT_THAT(transits(open({.callSuffix = "0"}), 0, {.steps = {1, 4}}), UnorderedElementsAre(1, 4));
}

TEST_F(MarkerSteps, LeaveOutWhatLiesBetweenThem) {
    const Dataset data = open({.halvesMarked = 3});
    EXPECT_THAT(transits(data, 0, {}), UnorderedElementsAre(1, 2, 3));
    EXPECT_EQ(latenessByGroup(clusterOf(data.profile()), {}).at(0).operations, 3);
}

TEST_F(MarkerSteps, BlameARankOnlyInTheStepInWhichItIsSlow) {
    const Dataset data = open({});
    const auto slowIn = [&](std::int64_t step) { return findSlowRanks(data.profile(), {step}, {0.05, 0}).slow; };
    EXPECT_EQ(slowIn(4).size(), 0);
    ASSERT_EQ(slowIn(3).size(), 1);
    EXPECT_EQ(slowIn(3)[0].rank, 1);
    EXPECT_EQ(slowIn(3)[0].extraCompute, 20'000'000);
}

TEST_F(MarkerSteps, TakeTheLinksOfTheProfilerStepsThatTheyTouch) {
    const Dataset data = open({});
    EXPECT_EQ(megabytes(data.profile(), {1}), 1 + 2);
    EXPECT_EQ(megabytes(data.profile(), {3, 4}), 3 + 4);
    EXPECT_EQ(megabytes(data.profile(), {2, 3}), 1 + 2 + 3 + 4);
    // Rank 1 takes 14 ms for the 7 MB of two halves, where rank 0 takes 7.
    EXPECT_EQ(findSlowLinks(data.profile(), {3}, {0.9}).slow.at(0).lost, 3'500'000);
}

TEST_F(MarkerSteps, ReachARankWithoutTheMarkerThroughItsPeers) {
    const Dataset data = open({.ranksMarked = 1});
    EXPECT_THAT(transits(data, 1, {.steps = {3}}), ElementsAre(6));
    for (const RankTime& time : rankTimes(data.profile(), {}))
        EXPECT_EQ(time.rank, 0);
}

TEST_F(MarkerSteps, SplitTheBreakdownIntoTransferAndWaiting) {
    open({});
    const Outcome outcome = runCli({"info", path(), "--step-marker", "half", "--step", "2", "--format", "md"});
    // The mean of 2 and 4 ms.
    EXPECT_THAT(QString(outcome.output).simplified().toStdString(),
                testing::ContainsRegex(R"(Transferring \| 3(\.0+)? ms)"));
}

std::atomic<int> timesCounted = 0;

qsizetype countKernelsOfFirstRank(const Profile& profile) {
    ++timesCounted;
    return profile.ranks[0].kernels.size();
}

TEST_F(MarkerSteps, DerivedDataIsMadeOnceAndOnTheWholeJob) {
    const Dataset data = open({});
    const Profile part = cutTo(data.profile(), {{0, 1}});
    ASSERT_EQ(part.ranks[0].kernels.size(), 0);
    timesCounted = 0;
    parallelFor(64, [&](std::size_t, std::size_t) { EXPECT_EQ(derived<countKernelsOfFirstRank>(part), 8); });
    EXPECT_EQ(derived<countKernelsOfFirstRank>(data.profile()), 8);
    EXPECT_EQ(timesCounted, 1);
    EXPECT_EQ(&clusterOf(part), &clusterOf(data.profile()));
}

} // namespace
} // namespace npulens
