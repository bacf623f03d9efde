#include "tests/support/json_tables.h"
#include "tests/support/parallel_fixture.h"

namespace npulens {
namespace {

class Collectives : public InFolder {
protected:
    /// Three ranks compute for 1 ms and then reduce, six times. Rank 1 takes `delay` longer in the first four rounds.
    QJsonObject tablesOf(int delay, int lastTransit, const QStringList& options = {}) const {
        fixture::ParallelJob job(3);
        for (int round = 0; round < 6; ++round) {
            for (int rank = 0; rank < 3; ++rank)
                job.compute(rank, "MatMul", 1000 + (rank == 1 && round < 4 ? delay : 0));
            job.meet({"group_dp", "dp", {0, 1, 2}}, round == 5 ? lastTransit : 200);
        }
        job.write(path("job"));
        return cliTables(QStringList{"collectives", path("job")} + options);
    }
};

} // namespace

TEST_F(Collectives, NameTheLateRankAndTheSlowTransferApart) {
    const QJsonObject tables = tablesOf(500, 800);
    ASSERT_EQ(tables["late_ranks"].toArray().size(), 1);
    const QJsonValue late = tables["late_ranks"][0];
    EXPECT_EQ(late["rank"], 1);
    EXPECT_EQ(late["late_count"], 4);
    EXPECT_EQ(late["count"], 6);
    EXPECT_EQ(late["delay_ns"], 2'000'000);

    ASSERT_EQ(tables["slow_transfers"].toArray().size(), 1);
    const QJsonValue slow = tables["slow_transfers"][0];
    EXPECT_THAT(slow["name"].toString(), mentions("_5_1"));
    EXPECT_EQ(slow["transfer_ns"], 800'000);
    EXPECT_EQ(slow["usual_ns"], 200'000);

    EXPECT_EQ(sumsBy(tables["ranks"].toArray(), "rank", "total_ns"),
              (QMap<QString, qint64>{{"0", 3'800'000}, {"1", 1'800'000}, {"2", 3'800'000}}));
}

TEST_F(Collectives, SmallDifferencesAreNoOutliers) {
    const QJsonObject tables = tablesOf(90, 390);
    EXPECT_EQ(tables["types"][0]["count"], 18);
    EXPECT_THAT(tables["late_ranks"].toArray(), IsEmpty());
    EXPECT_THAT(tables["slow_transfers"].toArray(), IsEmpty());
}

TEST_F(Collectives, AnAbsentMemberIsNoAllClear) {
    tablesOf(500, 200);
    const QStringList command{"collectives", path("job"), "--lang", "en"};
    EXPECT_THAT(runCli(command).output, Not(mentions("not in this profile")));
    ASSERT_TRUE(QDir(path("job/node0_7001_20251009120000000_ascend_pt")).removeRecursively());
    EXPECT_THAT(runCli(command).output, mentions("not in this profile"));
}

TEST_F(Collectives, AChosenRankStillShowsWhomItWaitsFor) {
    const QJsonObject tables = tablesOf(500, 200, {"--rank", "0"});
    EXPECT_EQ(tables["types"][0]["count"], 6);
    EXPECT_EQ(tables["late_ranks"][0]["rank"], 1);
}

} // namespace npulens
