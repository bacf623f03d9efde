#include "tests/support/cluster_fixture.h"
#include "tests/support/json_tables.h"

namespace npulens {
namespace {

class TwoClusters : public InFolder {
protected:
    QJsonObject compared(const QStringList& more = {}) const {
        return runCli(QStringList{"compare", path("old"), path("new"), "--format", "json", "--lang", "en"} + more)
            .json();
    }
};

} // namespace

TEST_F(TwoClusters, RanksMeetWhateverTheirStepsAreCalled) {
    fixture::writeJob({.tensor = 2, .data = 2, .steps = 3}, path("old"));
    fixture::writeJob(
        {.tensor = 2, .data = 2, .steps = 3, .compute = [](int rank, int) { return rank == 2 ? 2.5 : 2.0; }},
        path("new"));
    const QJsonObject result = compared({"--baseline-step", "1", "--candidate-step", "2"});
    const QJsonArray rows = result["ranks"].toArray();
    const QJsonObject slow = rowWith(rows, {{"rank", 2}, {"part", "compute"}});
    EXPECT_EQ(slow["baseline_ns"], 12'000'000);
    EXPECT_EQ(slow["candidate_ns"], 15'000'000);
    EXPECT_EQ(slow["change_ns"], 3'000'000);
    EXPECT_EQ(rowWith(rows, {{"rank", 1}, {"part", "compute"}})["change_ns"], 0);
    EXPECT_THAT(result["notes"].toString(), mentions("+3.00 ms on rank 2"));
}

TEST_F(TwoClusters, TheLinkThatSlowedComesFirstAndIsDrawn) {
    fixture::writeJob({.tensor = 2, .data = 2}, path("old"));
    fixture::writeJob({.tensor = 2,
                       .data = 2,
                       .gigabytesPerSecond = [](int from, int to) { return from == 3 && to == 1 ? 5.0 : 20.0; }},
                      path("new"));
    const QJsonArray links = compared()["links"].toArray();
    EXPECT_EQ(std::pair(links[0]["source"].toInt(), links[0]["target"].toInt()), std::pair(3, 1));
    EXPECT_NEAR(links[0]["slowdown"].toDouble(), 4, 1e-3);
    EXPECT_NEAR(links[0]["change_gb_s"].toDouble(), -15, 1e-3);
    EXPECT_NEAR(links[1]["slowdown"].toDouble(), 1, 1e-3);
    EXPECT_EQ(links[0]["within_noise"], false);
    EXPECT_EQ(links[1]["within_noise"], true);
    // The steps are alike, which leaves the least noise: 0.5 % of 20 GB/s.
    EXPECT_NEAR(links[0]["noise_gb_s"].toDouble(), 0.1, 1e-3);
    EXPECT_THAT(runCli({"compare", path("old"), path("new"), "--format", "html", "--lang", "en"}).output,
                mentions("3 → 1: 20.00 GB/s in the baseline, 5.00 GB/s in the candidate"));
}

TEST_F(TwoClusters, WaitingHasTheSpreadOfItsSteps) {
    // Rank 0 waits for rank 1, by 0.6 to 6 ms a step.
    for (const auto& [side, delay] : {std::pair("old", 0.1), {"new", 0.12}})
        fixture::writeJob(
            {.tensor = 2,
             .data = 1,
             .steps = 6,
             .compute = [least = delay](int rank, int step) { return 2 + rank * (least + step % 2 * 0.9); }},
            path(side));
    const QJsonObject wait = rowWith(compared()["ranks"].toArray(), {{"rank", 0}, {"part", "wait"}});
    EXPECT_NEAR(wait["change_ns"].toDouble(), 6 * 20'000, 1000);
    EXPECT_GT(wait["noise_ns"].toDouble(), 1e6);
    EXPECT_EQ(wait["within_noise"], true);
}

TEST_F(TwoClusters, WhatOneSideLacksIsSaidToBeSo) {
    fixture::writeJob({.tensor = 2, .data = 1}, path("old"));
    fixture::writeJob({.tensor = 2, .data = 2}, path("new"));
    const QJsonObject result = compared();
    const QJsonObject added = rowWith(result["ranks"].toArray(), {{"rank", 3}, {"part", "compute"}});
    EXPECT_EQ(added["status"], "added");
    EXPECT_TRUE(added["baseline_ns"].isNull() && added["change_ns"].isNull());
    EXPECT_EQ(rowWith(result["links"].toArray(), {{"source", 2}, {"target", 3}})["status"], "added");
    EXPECT_THAT(result["notes"].toString(), mentions("only the candidate has: 2, 3"));

    const QJsonObject single = compared({"--rank", "0"});
    EXPECT_EQ(single["ranks"], QJsonArray());
    EXPECT_EQ(single["links"], QJsonArray());
}

} // namespace npulens
