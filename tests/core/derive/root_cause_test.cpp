#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"

#include <random>

namespace npulens {
namespace {

using fixture::Export;
using fixture::Job;
using testing::Pair;

/// 2 ms a round, or the given time on the given ranks.
auto computing(std::map<int, double> slow) {
    return [slow = std::move(slow)](int rank, int) { return slow.contains(rank) ? slow.at(rank) : 2.0; };
}

auto withSlowLink(int source, int target, double speed = 8) {
    return [=](int from, int to) { return from == source && to == target ? speed : 20.0; };
}

class RootCause : public InFolder {
protected:
    void judge(const Job& job, Export form = Export::Text, const std::set<int>& missing = {}) {
        folder = path(QString::number(++m_jobs));
        const QStringList captures = fixture::writeJob(job, folder, form);
        for (const int rank : missing)
            ASSERT_TRUE(QDir(captures[rank]).removeRecursively());
        judge(folder);
    }

    void judge(const QString& profile) {
        verdict = clusterVerdict(advise(openProfile(profile), {}, {loadRules()}));
        rank = link = {};
        for (const Finding& finding : verdict.findings)
            (finding.id == "slow-rank" ? rank : link) = finding;
    }

    static QString said(const Finding& finding) { return english(Text::sentences(finding.summary)); }

    void expectNoOutlier() const {
        EXPECT_EQ(verdict.findings.size(), 0) << said(rank).toStdString() << said(link).toStdString();
        EXPECT_EQ(verdict.passed.size(), 2);
    }

    QString folder;
    Advice verdict;
    Finding rank;
    Finding link;

private:
    int m_jobs = 0;
};

} // namespace

TEST_F(RootCause, BlamesTheSlowRankAndNoneOfItsVictimsInEveryFormat) {
    for (const Export form : {Export::Text, Export::Database, Export::Msprof}) {
        judge({.compute = computing({{5, 3.0}}), .gigabytesPerSecond = withSlowLink(2, 6)}, form);
        EXPECT_THAT(rank.ranks, ElementsAre(5));
        EXPECT_THAT(link.links, ElementsAre(Pair(2, 6)));
        EXPECT_THAT(link.ranks, IsEmpty());
        EXPECT_THAT(said(rank), mentions("not at fault: 1, 4, 6, 7, 9, 13"));
        // Three all-reduces a step take 8 MB / 8 GB/s in place of 8 MB / 20 GB/s. msprof has no steps.
        EXPECT_EQ(ownFigureOf(link), form == Export::Msprof ? 3'600'000 : 1'800'000);
        EXPECT_EQ(link.lostIsPerStep, form != Export::Msprof);
    }
}

TEST_F(RootCause, TheCostIsWhatThePeersWait) {
    judge({.tensor = 1, .compute = computing({{1, 3.0}})});
    EXPECT_EQ(ownFigureOf(rank), 6 * 1'000'000);
    EXPECT_THAT(said(rank), mentions("slow in compute: its kernels take 6.00 ms (50.0%) longer"));
    EXPECT_THAT(link.links, IsEmpty());
}

TEST_F(RootCause, BlamesOnlyOverFivePerCentOfTheStep) {
    // A round lasts 2.5 ms plus the delay, so 5 % is a delay of 0.1316 ms.
    judge({.tensor = 1, .compute = computing({{1, 2.131}})});
    expectNoOutlier();
    judge({.tensor = 1, .compute = computing({{1, 2.132}})});
    EXPECT_THAT(rank.ranks, ElementsAre(1));
}

TEST_F(RootCause, FindsTwoSlowRanksAndAWholeSlowHost) {
    for (const int second : {6, 9, 14}) {
        judge({.compute = computing({{5, 3.0}, {second, 2.6}})});
        EXPECT_THAT(rank.ranks, ElementsAre(5, second));
    }
    judge({.data = 2, .compute = [](int r, int) { return r >= 4 ? 3.0 : 2.0; }});
    EXPECT_THAT(rank.ranks, ElementsAre(4, 5, 6, 7));
}

TEST_F(RootCause, FindsASlowMajorityInStepTimesAloneButNotBesideOneQuickRank) {
    judge({.tensor = 2, .data = 3, .compute = [](int r, int) { return r < 4 ? 3.0 : 2.0; }});
    EXPECT_THAT(rank.ranks, ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(said(rank), mentions("more work or a slower device"));
    judge({.tensor = 1, .data = 6, .compute = computing({{3, 1.0}})});
    expectNoOutlier();
}

TEST_F(RootCause, NamesTheRanksStepsAndGroupsThatItCompared) {
    judge({.tensor = 2, .data = 2}, Export::Text, {3});
    for (const char* part : {"Ranks compared: 0-2.", "Steps compared: 1, 2.", "Groups compared: tp [0, 1], dp [0, 2].",
                             "nothing to compare: dp [1, 3], tp [2, 3].", "not checked: 3."})
        EXPECT_THAT(english(verdict.passed.at(0).summary), mentions(part));
}

TEST_F(RootCause, ALittleIdleTimeBehindAFarSlowerStageIsNoSecondFault) {
    Job job{.tensor = 1, .data = 3, .pipeline = 2, .compute = computing({{0, 12.0}})};
    job.idle = [](int r, int) { return r == 3 ? 1.6 : r > 3 ? 0.1 : 0.2; };
    judge(job);
    EXPECT_THAT(rank.ranks, ElementsAre(0));
    EXPECT_EQ(rank.severity, Severity::High);
}

TEST_F(RootCause, TellsAHostBoundRank) {
    judge({.idle = [](int r, int) { return r == 10 ? 1.1 : 0.1; }});
    EXPECT_THAT(rank.ranks, ElementsAre(10));
    EXPECT_THAT(said(rank), mentions("host-bound: its device idles for 6.00 ms longer"));
}

TEST_F(RootCause, ASlowDataLoaderCostsItsTimeInEveryStep) {
    for (int id = 0; id < 3; ++id) {
        // Rank 1 starts 30 ms late. From the second step on, the others' hosts run 50 ms ahead.
        QString csv = "Step,Computing,Communication(Not Overlapped),Free,Preparing\n";
        for (int step = 1; step <= 10; ++step)
            csv += QString("%1,60000,%2,10000,%3\n")
                       .arg(step)
                       .arg(id == 1 ? 20'000 : 50'000)
                       .arg(id == 1     ? 31'000
                            : step == 1 ? 1000
                                        : 50'000);
        write(QString("rank%1_ascend_pt/ASCEND_PROFILER_OUTPUT/step_trace_time.csv").arg(id), csv.toUtf8());
    }
    judge(path());
    EXPECT_THAT(rank.ranks, ElementsAre(1));
    EXPECT_THAT(said(rank), mentions("host-bound"));
    EXPECT_THAT(said(rank), mentions("30.00 ms per step, 25.0% of the step"));
}

TEST_F(RootCause, NamesBothCausesOfARankThatHasBoth) {
    judge({.compute = computing({{3, 2.5}}), .idle = [](int r, int) { return r == 3 ? 0.6 : 0.1; }});
    EXPECT_THAT(said(rank), mentions("kernels take 3.00 ms"));
    EXPECT_THAT(said(rank), mentions("idles for 3.00 ms"));
    EXPECT_EQ(rank.remedies.size(), 2);
}

TEST_F(RootCause, ARankWithoutItsStepTableIsJudgedByItsCalls) {
    ASSERT_TRUE(QFile::remove(fixture::writeJob({.compute = computing({{5, 3.0}})}, path())[5] +
                              "/ASCEND_PROFILER_OUTPUT/step_trace_time.csv"));
    judge(path());
    EXPECT_THAT(rank.ranks, ElementsAre(5));
}

TEST_F(RootCause, StallsInSingleStepsArePointedOut) {
    judge({.steps = 10, .idle = [](int r, int step) { return r == step && step > 8 ? 0.6 : 0.1; }});
    expectNoOutlier();
    EXPECT_THAT(english(verdict.passed.at(0).summary), mentions("rank 9, 10; step 9, 10"));
}

TEST_F(RootCause, ARankThatOnlyUsesUpItsStagesSlackIsNotBlamed) {
    // Each pipeline hands over in every round, so nobody waits for rank 0 before the busier stage does.
    judge({.tensor = 1,
           .data = 2,
           .pipeline = 2,
           .compute = computing({{0, 3.0}, {2, 6.0}, {3, 6.0}}),
           .onlyPipelineCommunicates = true});
    EXPECT_THAT(rank.ranks, IsEmpty());
    judge({.tensor = 1, .data = 2, .pipeline = 2, .compute = computing({{0, 3.0}, {2, 6.0}, {3, 6.0}})});
    EXPECT_EQ(rank.severity, Severity::Low);
    EXPECT_THAT(said(rank), mentions("Another stage is even busier"));
}

TEST_F(RootCause, ComparesWithinAStageWhetherDeclaredOrNot) {
    for (const bool declared : {true, false}) {
        Job job{.tensor = 2, .data = 2, .pipeline = 3, .declaresGroups = declared};
        job.compute = [](int r, int) { return r >= 8 ? 4.0 : 2.0; };
        judge(job);
        expectNoOutlier();
        job.compute = [](int r, int) { return r == 9 ? 5.5 : r >= 8 ? 4.0 : 2.0; };
        judge(job);
        EXPECT_THAT(rank.ranks, ElementsAre(9));
    }
    judge({.tensor = 1, .data = 1, .pipeline = 2, .compute = computing({{1, 4.0}})});
    EXPECT_EQ(verdict.notRun.at(0).id, "slow-rank");
}

TEST_F(RootCause, ASlowStepIsNoSlowRank) {
    judge({.steps = 3, .compute = [](int, int step) { return step == 2 ? 9.0 : 2.0; }});
    expectNoOutlier();
}

TEST_F(RootCause, ClocksPlayNoPart) {
    Job job{.clockOffset = [](int r) { return (r / 4 % 2 == 0 ? 1 : -1) * 7000.0 * r; }};
    for (const Export form : {Export::Text, Export::Msprof}) {
        job.compute = computing({});
        judge(job, form);
        expectNoOutlier();
        job.compute = computing({{2, 3.0}});
        judge(job, form);
        EXPECT_THAT(rank.ranks, ElementsAre(2));
    }
}

TEST_F(RootCause, MissingRanksAreNamedAndNeverBlamedOrCountedAsZero) {
    const Job job{.compute = computing({{5, 3.0}}), .gigabytesPerSecond = withSlowLink(2, 6)};
    judge(job, Export::Text, {0, 6, 15});
    EXPECT_THAT(rank.ranks, ElementsAre(5));
    EXPECT_THAT(said(rank), mentions("not checked: 0, 6, 15"));
    EXPECT_THAT(link.links, ElementsAre(Pair(2, 6)));
    judge(job, Export::Text, {5});
    EXPECT_THAT(rank.ranks, IsEmpty());
    EXPECT_THAT(english(verdict.passed.at(0).summary), mentions("not checked: 5"));
}

TEST_F(RootCause, ASlowLinkToAnUnknownRankIsShownButNotGuessed) {
    judge({.gigabytesPerSecond = withSlowLink(2, 6), .declaresGroups = false}, Export::Text, {6});
    EXPECT_THAT(english(link.title), mentions("2 → ?1"));
    EXPECT_THAT(link.links, IsEmpty());
}

TEST_F(RootCause, ASlowLinkIsNoSlowRankAndHasItsThreshold) {
    judge({.gigabytesPerSecond = withSlowLink(2, 6, 13.9)});
    EXPECT_THAT(link.links, ElementsAre(Pair(2, 6)));
    EXPECT_THAT(rank.ranks, IsEmpty());
    judge({.gigabytesPerSecond = withSlowLink(2, 6, 14.1)});
    expectNoOutlier();
}

TEST_F(RootCause, LinksAreComparedOnlyWithTheirLike) {
    judge({.gigabytesPerSecond = [](int from, int to) { return from / 4 == to / 4 ? 50.0 : 10.0; }});
    expectNoOutlier();
    judge({.gigabytesPerSecond = withSlowLink(2, 6, 0.001), .dataMegabytes = 0.01});
    expectNoOutlier();
}

TEST_F(RootCause, NoiseRaisesNothing) {
    for (int seed = 0; seed < 10; ++seed) {
        const auto noise = [seed](int one, int other) {
            std::seed_seq seeds{seed, one, other};
            return static_cast<double>(std::mt19937(seeds)() % 2001) / 1000 - 1;
        };
        judge({.tensor = 8,
               .steps = 1,
               .compute = [&](int r, int step) { return 2 + 0.2 * noise(r, step); },
               .gigabytesPerSecond = [&](int from, int to) { return 20 + 4 * noise(from, to); }});
        expectNoOutlier();
    }
}

TEST_F(RootCause, ASummaryWithAFewRanksNamesThoseWorthCopying) {
    const QStringList captures =
        fixture::writeJob({.compute = computing({{5, 3.0}}), .gigabytesPerSecond = withSlowLink(2, 6)}, path("job"));
    for (const QString form : {"text", "db"}) {
        ASSERT_EQ(runCli({"cluster", path("job"), "-o", path(form), "--write", form}).status, 0);
        ASSERT_TRUE(QDir().rename(captures[2], path(form + "/copied_ascend_pt")));
        judge(path(form));
        EXPECT_THAT(rank.ranks, ElementsAre(5));
        EXPECT_THAT(said(rank), mentions("folders from the server: 5"));
        EXPECT_THAT(link.links, ElementsAre(Pair(2, 6)));
        EXPECT_EQ(ownFigureOf(link), 1'800'000);
        EXPECT_THAT(said(link), mentions("folders from the server: 6"));
        ASSERT_TRUE(QDir().rename(path(form + "/copied_ascend_pt"), captures[2]));
    }
}

TEST_F(RootCause, NamesTheKernelsThatAreSlowThere) {
    for (int id = 0; id < 3; ++id) {
        const Ns extra = id == 2 ? 180'000 : 0;
        fixture::writeText(
            {.steps = {{{"MatMul", 1'000'000 + extra}, {"Add", 100'000}, {"hcom_allReduce_", 400'000 - extra, "HCCL"}}},
             .rank = id},
            path(QString("r%1_ascend_pt").arg(id)));
    }
    judge(path());
    EXPECT_THAT(rank.ranks, ElementsAre(2));
    const Row row = rank.evidence.at(1).rows[0];
    EXPECT_EQ(std::get<QString>(row[1]), "MatMul");
    EXPECT_DOUBLE_EQ(std::get<double>(row[4]), 0.18);
}

} // namespace npulens
