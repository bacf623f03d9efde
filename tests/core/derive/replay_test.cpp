#include "tests/support/json_tables.h"
#include "tests/support/parallel_fixture.h"
#include "tests/support/trace_events.h"

#include "core/derive/replay/prediction.h"

#include <random>

namespace npulens {
namespace {

const fixture::Group bothRanks{"group_name_0", "dp", {0, 1}};

class Replayed : public InFolder {
protected:
    /// Rank 0 waits 2 ms for rank 1, and the step takes 3.7 ms.
    QString unevenPair() const {
        fixture::ParallelJob job(2);
        job.compute(0, "Add", 1000);
        job.compute(1, "Mul", 3000);
        job.meet(bothRanks, 500);
        job.computeAll("Cast", 200);
        job.write(path("job"));
        return path("job");
    }

    /// Eight collectives that align the clocks, and then two more of that length.
    QString tenCollectives(int transit) const {
        fixture::ParallelJob job(2);
        for (int round = 0; round < 8; ++round) {
            job.computeAll("Add", 1000);
            job.meet(bothRanks, 100);
        }
        job.meet(bothRanks, transit);
        job.meet(bothRanks, transit);
        job.computeAll("Add", 1000);
        job.write(path("job"));
        return path("job");
    }

    void renameOnSecondRank(const QByteArray& from, const QByteArray& to) const {
        for (const char* file : {"kernel_details.csv", "communication.json"})
            edit(QString("job/node0_7001_20251009120000000_ascend_pt/ASCEND_PROFILER_OUTPUT/") + file, from, to);
    }

    QString trace() const { return write("trace.json", fixture::traceOf(m_events)); }

    /// A kernel whose launch call begins at `called`.
    void launch(double called, const QString& name, double start, double length) {
        const QJsonObject link{{"correlation", m_events.size()}};
        m_events << fixture::traceSlice("cuda_runtime", "cudaLaunchKernel", 50, 50, called, 2, link)
                 << fixture::traceSlice("kernel", name, 0, 7, start, length, link);
    }

    struct Answer {
        QJsonObject step;
        QStringList codes;

        qint64 operator[](const QString& key) const { return step[key + "_ns"].toInteger(-1); }
    };

    static Answer whatIf(const QString& profile, const QStringList& options) {
        const QJsonObject json = runCapped(QStringList{"whatif", profile, "--format", "json"} + options).json();
        Answer answer{json["tables"]["step"][0].toObject(), {}};
        for (const auto each : json["diagnostics"].toArray())
            answer.codes << each.toObject()["code"].toString();
        return answer;
    }

    QJsonArray m_events;
};

} // namespace

TEST_F(Replayed, ThePathRunsThroughTheLateRankAndSumsToTheStep) {
    const QJsonObject tables = cliTables({"path", unevenPair()});
    EXPECT_EQ(sumsBy(tables["parts"].toArray(), "type", "ns"),
              (QMap<QString, qint64>{{"Mul", 3'000'000}, {"hcom_allReduce_", 500'000}, {"Cast", 200'000}}));
    EXPECT_EQ(rowWith(tables["parts"].toArray(), {{"type", "Mul"}})["rank"], 1);
    const QJsonObject wait = rowWith(tables["waits"].toArray(), {{"rank", 0}, {"late_rank", 1}});
    EXPECT_EQ(wait["wait_ns"], 2'000'000);
    EXPECT_THAT(wait["doing"].toString(), mentions("Mul"));

    const auto rows = runCli({"ops", path("job"), "--format", "json"}).json()["rows"].toArray();
    EXPECT_EQ(rowWith(rows, {{"type", "Mul"}})["path_ns"], 3'000'000);
    EXPECT_EQ(rowWith(rows, {{"type", "Add"}})["path_ns"], 0);
    EXPECT_THAT(runCli({"path", unevenPair(), "--table", "lines", "--lang", "en"}).errors, mentions("with_stack=True"));
}

TEST_F(Replayed, AChangeGainsOnlyUntilSomethingElseSetsThePace) {
    const QString job = unevenPair();
    for (const auto& [scale, microseconds] : {std::pair("type=Add:0", 3700),
                                              {"type=mul:0.5", 2200},
                                              {"type=Mul:0", 1700},
                                              {"comm:0", 3200},
                                              {"rank=0:4", 4000 + 500 + 800}})
        EXPECT_EQ(whatIf(job, {"--scale", scale})["predicted"], microseconds * 1000) << scale;
    const Answer both = whatIf(job, {"--scale", "type=Add:0", "--scale", "type=Mul:0"});
    EXPECT_EQ(both["measured"], 3'700'000);
    EXPECT_EQ(both["replayed"], 3'700'000);
    EXPECT_EQ(both["predicted"], 700'000);
}

TEST_F(Replayed, WhatCannotBeScaledIsAUsageError) {
    const QString job = unevenPair();
    for (const char* scale : {"comm", "comm:-1", "comm:nan", "type=Absent:0.5", "rank=5:2", "colour=red:2"})
        EXPECT_EQ(runCli({"whatif", job, "--scale", scale}).status, 2) << scale;
    EXPECT_EQ(runCli({"whatif", job, "--fix", "gc-pause"}).status, 2);
}

TEST_F(Replayed, APredictionEqualsRunningTheJobAgain) {
    const std::array<fixture::Group, 5> groups{{{"group_name_0", "tp", {0, 1}},
                                                {"group_name_1", "tp", {2, 3}},
                                                {"group_name_2", "dp", {0, 2}},
                                                {"group_name_3", "dp", {1, 3}},
                                                {"group_name_4", "default_group", {0, 1, 2, 3}}}};
    const auto run = [&groups](unsigned seed, int slowRank, int transitFactor) {
        std::mt19937 random(seed);
        fixture::ParallelJob job(4);
        for (int round = 1; round <= 30; ++round) {
            for (int rank = 0; rank < 4; ++rank)
                job.compute(rank, "Add", static_cast<int>(100 + random() % 900) * (rank == slowRank ? 3 : 1));
            job.meet(groups[round % 10 == 0 ? 4 : random() % 4], static_cast<int>(50 + random() % 200) * transitFactor);
        }
        return job;
    };
    for (unsigned seed = 1; seed <= 6; ++seed) {
        const QString folder = path(QString::number(seed));
        run(seed, -1, 1).write(folder);
        const Dataset data = openProfile(folder);
        const int rank = static_cast<int>(seed % 4);
        const auto predicted =
            predict(data.profile(), {{Change::Target::Kernels, 3, rank}, {Change::Target::Transfers, 2}}, {});
        EXPECT_EQ(predicted.value_or(Prediction()).likely, Ns{run(seed, rank, 2).lastArrival({0, 1, 2, 3})} * 1000)
            << seed;
    }
}

TEST_F(Replayed, ABatchThatServesBothNeighboursWaitsForTheLaterOne) {
    const fixture::Group pipeline{"group_name_0", "pp", {0, 1, 2, 3}, "batchSendRecv"};
    const auto run = [&pipeline](int ofLast) {
        fixture::ParallelJob job(4);
        for (int round = 0; round < 12; ++round) {
            job.compute(0, "Add", 1000 + round * 100);
            job.compute(1, "Add", 3000);
            job.compute(2, "Mul", ofLast);
            job.compute(3, "Add", 2000);
            job.meetNeighbours(pipeline, 100);
        }
        job.meet({"group_name_1", "default_group", {0, 1, 2, 3}}, 100);
        return job;
    };
    run(8000).write(path("job"));
    const Answer answer = whatIf(path("job"), {"--scale", "type=Mul:0.5"});
    EXPECT_THAT(answer.codes, Not(Contains("replay-unmatched")));
    EXPECT_EQ(answer["predicted"], run(4000).clockOf(0) * 1000);
}

TEST_F(Replayed, LevellingGivesEachKernelTheMeanOfItsKind) {
    fixture::ParallelJob job(2);
    job.compute(0, "Add", 1000);
    job.compute(1, "Add", 3000);
    job.meet(bothRanks, 500);
    job.write(path("job"));
    EXPECT_EQ(whatIf(path("job"), {"--level"})["predicted"], 2'500'000);
}

TEST_F(Replayed, AnAbsentRankIsAFixedDelayAndIsNamed) {
    unevenPair();
    QDir(path("job/node0_7001_20251009120000000_ascend_pt")).removeRecursively();
    const Answer answer = whatIf(path("job"), {"--scale", "comm:0"});
    EXPECT_EQ(answer["predicted"], 3'200'000);
    EXPECT_EQ(answer["high"], 3'700'000);
    // The absent rank's kernels would get faster too.
    EXPECT_LE(whatIf(path("job"), {"--scale", "step=1,core=AI_VECTOR_CORE:0.5"})["low"], 1'500'000 + 500'000 + 100'000);
    EXPECT_THAT(answer.codes, Contains("replay-absent-ranks"));
}

TEST_F(Replayed, AWholeJobHasNoRange) {
    const Answer answer = whatIf(tenCollectives(20), {"--scale", "type=Add:0.5"});
    EXPECT_EQ(answer["predicted"], (9 * 500 + 8 * 100 + 2 * 20) * 1000);
    EXPECT_EQ(answer["low"], answer["high"]);
}

TEST_F(Replayed, AnUnmatchedCollectiveWidensTheRange) {
    tenCollectives(20);
    renameOnSecondRank("_9_1", "_99_1");
    const Answer answer = whatIf(path("job"), {"--scale", "type=Add:0.5"});
    EXPECT_THAT(answer.codes, Contains("replay-unmatched"));
    EXPECT_LT(answer["low"], answer["high"]);
}

TEST_F(Replayed, CollectivesInOppositeOrdersNeverHang) {
    for (const int transit : {20, 5000}) {
        tenCollectives(transit);
        renameOnSecondRank("_8_1", "_x_1");
        renameOnSecondRank("_9_1", "_8_1");
        renameOnSecondRank("_x_1", "_9_1");
        const Answer answer = whatIf(path("job"), {"--scale", "type=Add:0.5"});
        EXPECT_THAT(answer.codes, Contains("replay-cycle")) << transit;
        EXPECT_EQ(answer["replayed"], answer["measured"]);
        EXPECT_LT(answer["low"], answer["high"]);
    }
}

TEST_F(Replayed, AHostThatIsAheadGainsNothingAndOneThatIsBehindGainsAll) {
    for (const auto& [pace, length] : {std::pair(20, 1000), {1000, 20}}) {
        m_events = {};
        for (int index = 0; index < 11; ++index)
            launch(1000 + index * pace, "k", 1005 + index * std::max(pace, length), length);
        const Answer host = whatIf(trace(), {"--scale", "host:0.5"});
        const Answer kernels = whatIf(trace(), {"--scale", "type=k:0.5"});
        EXPECT_EQ(host["replayed"] - host["predicted"], pace > length ? 10 * 500'000 : 0);
        EXPECT_EQ(kernels["replayed"] - kernels["predicted"], pace > length ? 10'000 : 11 * 500'000);
    }
}

TEST_F(Replayed, TheHostGoesOnOnlyWhenItsSynchronisationReturns) {
    launch(1000, "first", 1005, 4000);
    m_events << fixture::traceSlice("cuda_runtime", "cudaDeviceSynchronize", 50, 50, 1010, 3995);
    launch(6005, "second", 6010, 100);
    const Answer answer = whatIf(trace(), {"--scale", "type=first:0.5"});
    EXPECT_EQ(answer["replayed"] - answer["predicted"], 2'000'000);
    EXPECT_EQ(sumsBy(cliTables({"path", trace()})["parts"].toArray(), "kind", "ns")["host"], 1'000'000);
}

TEST_F(Replayed, AMissingEventWidensTheRangeOrStopsThePrediction) {
    for (const int delay : {2000, 20'000}) {
        m_events = {};
        launch(1000, "first", 1005, 50'000);
        launch(1020, "second", 51'005 + delay, 50'000);
        const Answer answer = whatIf(trace(), {"--scale", "type=first:0.5"});
        EXPECT_THAT(answer.codes, Contains("replay-unexplained"));
        EXPECT_EQ(answer.codes.contains("replay-misses"), delay == 20'000);
        if (delay == 20'000)
            EXPECT_TRUE(answer.step["predicted_ns"].isNull());
        else
            EXPECT_LT(answer["low"], answer["high"]);
    }
}

} // namespace npulens
