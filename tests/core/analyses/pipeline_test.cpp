#include "tests/support/parallel_fixture.h"
#include "tests/support/with_analyses.h"

#include <QDir>

#include <numeric>

namespace npulens {
namespace {

using testing::DoubleNear;

/// A job in Megatron's 1F1B order, plain or interleaved, with two replicas. Times are microseconds. A layer takes 1 ms
/// forward, and every backward pass twice its forward.
struct PipelinedJob {
    std::vector<int> layers; ///< In a chunk of each stage.
    int microbatches = 8;
    int chunks = 1;
    int head = 20;
    int onAiCpu = 0; ///< In each forward layer of the last stage.
    int slowStage = -1;
    int slowRank = -1;
    bool joinsPasses = false; ///< A forward pass and the backward one after it receive and send together.
    bool recomputes = false;

    /// Returns the length of a step.
    int write(const QString& folder, bool declaresGroups = true) const {
        const int stages = static_cast<int>(layers.size());
        fixture::ParallelJob job(2 * stages);
        std::vector<int> all(2 * layers.size());
        std::iota(all.begin(), all.end(), 0);
        for (int step = 0; step < 2; ++step, job.nextStep()) {
            for (const int replica : {0, 1})
                runPipeline(job, replica);
            for (int stage = 0; stage < stages; ++stage)
                job.meet({"dp" + QString::number(stage), "dp", {2 * stage, 2 * stage + 1}}, 10);
            job.meet({"world", "default_group", all}, 10);
            job.computeAll("ApplyAdamWV2", 100);
        }
        job.write(folder, declaresGroups);
        return job.clockOf(0) / 2;
    }

private:
    struct Pass {
        bool isBackward = false;
        int microbatch = 0;
        int place = 0; ///< Among the chunks of the whole model.

        auto operator<=>(const Pass&) const = default;
    };

    std::vector<Pass> passesOf(int stage) const {
        const int stages = static_cast<int>(layers.size());
        const int count = microbatches * chunks;
        const int ahead =
            std::min(count, chunks == 1 ? stages - stage - 1 : 2 * (stages - stage - 1) + (chunks - 1) * stages);
        const auto nth = [&](int turn, bool isBackward) {
            const int chunk = turn / stages % chunks;
            return Pass{isBackward, turn / (stages * chunks) * stages + turn % stages,
                        (isBackward ? chunks - 1 - chunk : chunk) * stages + stage};
        };
        std::vector<Pass> passes;
        for (int turn = 0; turn < count + ahead; ++turn) {
            if (turn < count)
                passes.push_back(nth(turn, false));
            if (turn >= ahead)
                passes.push_back(nth(turn - ahead, true));
        }
        return passes;
    }

    void runPass(fixture::ParallelJob& job, int rank, Pass pass) const {
        const int stage = rank / 2;
        const bool isLast = pass.place + 1 == std::ssize(layers) * chunks;
        const int slowdown = stage == slowStage || rank == slowRank ? 2 : 1;
        const int scale = (pass.isBackward ? 2 : 1) * slowdown;
        if (pass.place == 0 && !pass.isBackward)
            job.compute(rank, "GatherV2", 2, "1000,64;64");
        if (isLast && pass.isBackward) {
            job.compute(rank, "CrossEntropyLossGrad", 2, "64,1000");
            job.compute(rank, "MatMulV2", head * scale / 2 - 2, "64,1000;1000,64");
            job.compute(rank, "MatMulV2", head * scale / 2 - 2, "64,1000;64,64");
            job.compute(rank, "RmsNormGrad", 2);
        }

        for (int layer = 0; layer < layers[stage]; ++layer) {
            if (recomputes && pass.isBackward)
                job.computeLayer(rank, false, slowdown);
            job.computeLayer(rank, pass.isBackward, slowdown);
            if (onAiCpu > 0 && !pass.isBackward && stage + 1 == std::ssize(layers))
                job.computeOnAiCpu(rank, "IndexPut", onAiCpu);
        }
        if (isLast && !pass.isBackward) {
            job.compute(rank, "RmsNorm", 2);
            job.compute(rank, "MatMulV2", head * scale - 4, "64,64;1000,64");
            job.compute(rank, "CrossEntropyLoss", 2, "64,1000");
        }
    }

    void runPipeline(fixture::ParallelJob& job, int replica) const {
        const int stages = static_cast<int>(layers.size());
        fixture::Group group{"pp" + QString::number(replica), "pp", {}, "batchSendRecv"};
        std::vector<std::vector<Pass>> waiting;
        for (int stage = 0; stage < stages; ++stage) {
            group.members.push_back(2 * stage + replica);
            waiting.push_back(passesOf(stage));
        }
        std::map<Pass, int> ends;
        for (int turn = 0; std::ssize(ends) < std::ssize(layers) * 2 * microbatches * chunks; ++turn) {
            std::vector<Pass>& own = waiting[turn % stages];
            if (own.empty())
                continue;
            const int rank = group.members[turn % stages];
            const bool isJoined = joinsPasses && own.size() > 1 && !own[0].isBackward && own[1].isBackward;
            const std::vector<Pass> batch(own.begin(), own.begin() + (isJoined ? 2 : 1));
            std::vector<Pass> sources = batch;
            for (Pass& source : sources)
                source.place += source.isBackward ? 1 : -1;
            std::erase_if(sources, [&](Pass source) { return source.place < 0 || source.place >= stages * chunks; });
            if (!std::ranges::all_of(sources, [&ends](Pass source) { return ends.contains(source); }))
                continue;
            for (const Pass source : sources)
                job.receive(group, group.members[source.place % stages], ends[source], rank, 2);
            for (const Pass pass : batch)
                runPass(job, rank, pass);
            for (const Pass pass : batch)
                ends[pass] = job.clockOf(rank);
            // The sends start before whatever the rank does next.
            job.pause(rank, 1);
            own.erase(own.begin(), own.begin() + std::ssize(batch));
        }
    }
};

class Pipelines : public WithAnalyses {
protected:
    /// In milliseconds, by stage.
    static std::vector<double> timesOf(const Result& result, const char* key) {
        std::vector<double> times;
        for (const QString& cell : cellsOf(result, "stages", {key}))
            times.push_back(cell.toDouble() / 1e6);
        return times;
    }

    void removeRanks(std::initializer_list<int> ranks) const {
        for (const int rank : ranks) {
            const QStringList names = QDir(path()).entryList({QString("*_700%1_*").arg(rank)});
            ASSERT_EQ(names.size(), 1);
            ASSERT_TRUE(QDir(path(names[0])).removeRecursively());
        }
    }

    static QString summaryOf(const Finding& finding) { return english(Text::sentences(finding.summary)); }

    static QString labelsOf(const LaneChart& chart, std::size_t lane) {
        QStringList labels;
        for (const LaneChart::Box& box : chart.boxes)
            if (box.lane == lane && !box.label.isEmpty())
                labels << box.label;
        return labels.join(' ');
    }
};

} // namespace

TEST_F(Pipelines, EqualStagesWaitOnlyForTheSchedule) {
    PipelinedJob{.layers = {2, 2, 2, 2}, .microbatches = 4}.write(path());
    const Result result = run("pipeline");
    EXPECT_THAT(cellsOf(result, "stages", {"stage", "microbatches"}), ElementsAre("0 4", "1 4", "2 4", "3 4"));
    EXPECT_EQ(rowsOf(result, "stages").at(1)["ranks"], QJsonValue(QJsonArray{2, 3}));
    EXPECT_THAT(timesOf(result, "compute_ns"), Each(DoubleNear(24.1, 0.3)));
    // A micro-batch takes 6 ms on each of three other stages.
    EXPECT_THAT(timesOf(result, "schedule_ns"), Each(DoubleNear(18, 0.3)));
    EXPECT_THAT(timesOf(result, "imbalance_ns"), Each(DoubleNear(0, 0.3)));

    const LaneChart& chart = *chartIn<LaneChart>(result);
    EXPECT_EQ(labelsOf(chart, 1), "F0 F1 F2 B0 F3 B1 B2 B3");
    EXPECT_EQ(labelsOf(chart, 3), "F0 B0 F1 B1 F2 B2 F3 B3");
    ASSERT_EQ(chart.arrows.size(), 2 * 4 * 3);
    const LaneChart::Arrow first = chart.arrows.front();
    EXPECT_THAT((std::vector<Ns>{static_cast<Ns>(first.toLane), first.from / 1000, first.to / 1000}),
                ElementsAre(1, 2002, 2004));

    EXPECT_EQ(adviceOf("stage-imbalance", openProfile(path())).passed.size(), 1);
    const std::vector<Finding> found = findings("pipeline-bubble");
    ASSERT_EQ(found.size(), 1);
    EXPECT_THAT(found[0].ranks, IsEmpty());
    // Twice the micro-batches, each with half the work.
    const int halved = PipelinedJob{.layers = {1, 1, 1, 1}, .head = 10}.write(path("halved"));
    const int before = PipelinedJob{.layers = {2, 2, 2, 2}, .microbatches = 4}.write(path("before"));
    EXPECT_NEAR(static_cast<double>(found[0].lost.value_or(0)) / 1000, before - halved, 100);
}

TEST_F(Pipelines, InterleavedChunksGoRoundTheStages) {
    PipelinedJob{.layers = {2, 2}, .microbatches = 4, .chunks = 2}.write(path());
    const Result result = run("pipeline");
    EXPECT_THAT(cellsOf(result, "stages", {"microbatches", "chunks"}), Each("4 2"));
    EXPECT_THAT(cellsOf(result, "work", {"layers"}), Each("4"));
    EXPECT_THAT(timesOf(result, "schedule_ns"), Each(DoubleNear(6, 0.3)));
    const LaneChart& chart = *chartIn<LaneChart>(result);
    EXPECT_THAT(labelsOf(chart, 1).toStdString(), testing::StartsWith("F0.0 F1.0 F0.1 B0.1 F1.1 B1.1 F2.0 B0.0"));
    EXPECT_EQ(chart.arrows.size(), 2 * 4 * 3);
    for (const LaneChart::Arrow& arrow : chart.arrows) {
        EXPECT_NE(arrow.fromLane, arrow.toLane);
        EXPECT_LT(arrow.from, arrow.to);
    }
}

TEST_F(Pipelines, AForwardPassThatRunsIntoABackwardOneIsNoRecomputation) {
    for (const auto& [layers, recomputes] : {std::pair(1, false), {2, false}, {1, true}, {3, true}}) {
        const QString name = QString("%1-%2").arg(layers).arg(static_cast<int>(recomputes));
        SCOPED_TRACE(name.toStdString());
        PipelinedJob{.layers = std::vector(3, layers),
                     .microbatches = 9,
                     .chunks = 2,
                     .joinsPasses = true,
                     .recomputes = recomputes}
            .write(path(name));
        const QJsonObject tables = runCli({"pipeline", path(name), "--format", "json"}).json()["tables"].toObject();
        ASSERT_EQ(tables["stages"].toArray().size(), 3);
        for (int stage = 0; stage < 3; ++stage) {
            EXPECT_EQ(tables["stages"][stage]["microbatches"].toInt(), 9);
            EXPECT_EQ(tables["work"][stage]["layers"].toInt(), 2 * layers);
            EXPECT_NEAR(tables["work"][stage]["forward_ns"].toDouble(), 9 * 2 * layers * 1e6, 0.5e6);
        }
    }
}

TEST_F(Pipelines, AHeavyHeadGivesLayersAway) {
    const int before = PipelinedJob{.layers = {4, 4}, .microbatches = 16, .head = 4000}.write(path("now"));
    const int after = PipelinedJob{.layers = {6, 2}, .microbatches = 16, .head = 4000}.write(path("moved"));
    const Dataset data = openProfile(path("now"));
    const Advice advice = adviceOf("stage-imbalance", data);
    ASSERT_EQ(advice.findings.size(), 1);
    const Finding& found = advice.findings[0];
    EXPECT_THAT(found.ranks, ElementsAre(2, 3));
    EXPECT_FALSE(isOfVerdict(found.subject));
    EXPECT_THAT(summaryOf(found), mentions("The output head and the loss add"));
    EXPECT_THAT(summaryOf(found), mentions("6, 2 layers instead of 4, 4"));
    EXPECT_THAT(remediesOf(found), mentions("Et*6|t*2,L"));
    EXPECT_TRUE(found.bound);
    EXPECT_NEAR(static_cast<double>(found.lost.value_or(0)) / 1000, before - after, (before - after) * 0.02);
    EXPECT_EQ(adviceOf("pipeline-bubble", data).passed.size(), 1);
    EXPECT_THAT(adviceOf("stage-imbalance", openProfile(path("moved"))).findings, IsEmpty());
}

TEST_F(Pipelines, MoreLayersAreToldFromAHead) {
    PipelinedJob{.layers = {2, 5, 2}, .microbatches = 9}.write(path());
    const std::vector<Finding> found = findings("stage-imbalance");
    ASSERT_EQ(found.size(), 1);
    EXPECT_THAT(found[0].ranks, ElementsAre(2, 3));
    EXPECT_THAT(summaryOf(found[0]), mentions("It holds 5 layers where the others hold 2"));
    EXPECT_THAT(summaryOf(found[0]), mentions("3, 3, 3 layers"));
    EXPECT_THAT(timesOf(run("pipeline"), "imbalance_ns"), ElementsAre(testing::Gt(50), 0, testing::Gt(50)));
}

TEST_F(Pipelines, AStageThatAnotherFindingMakesHeavyIsLeftToIt) {
    PipelinedJob{.layers = {3, 3}, .onAiCpu = 2000}.write(path("aicpu-operator"));
    PipelinedJob{.layers = {3, 3}, .slowStage = 1}.write(path("slow-rank"));
    for (const char* cause : {"aicpu-operator", "slow-rank"}) {
        const Advice advice = adviceOf("stage-imbalance", openProfile(path(cause)));
        ASSERT_EQ(advice.passed.size(), 1) << cause;
        EXPECT_THAT(english(advice.passed[0].summary), mentions(QString("comes from ") + cause));
    }
}

TEST_F(Pipelines, RanksWithoutKernelsCountAndMissingStagesAreNamed) {
    PipelinedJob{.layers = {2, 2, 4}, .microbatches = 3}.write(path());
    const std::vector<double> whole = timesOf(run("pipeline"), "bubble_ns");
    ASSERT_TRUE(
        QFile::remove(path("node0_7001_20251009120000000_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv")));
    const Result borrowed = run("pipeline");
    EXPECT_THAT(cellsOf(borrowed, "stages", {"microbatches"}), ElementsAre("3", "3", "3"));
    EXPECT_THAT(timesOf(borrowed, "bubble_ns"), testing::Pointwise(DoubleNear(0.05), whole));

    for (const char* rank : {"node0_7002", "node0_7003"})
        ASSERT_TRUE(QDir(path(rank + QString("_20251009120000000_ascend_pt"))).removeRecursively());
    EXPECT_THAT(wordsOf(run("pipeline")), mentions("These stages were not captured: 1."));
    const std::vector<Finding> found = findings("stage-imbalance");
    ASSERT_EQ(found.size(), 1);
    EXPECT_FALSE(found[0].bound) << "A replay would take the waiting for stage 1 for a fixed delay.";
}

TEST_F(Pipelines, EvenStagesAreNoAllClearWhileOneIsMissing) {
    PipelinedJob{.layers = {2, 2, 4}, .microbatches = 3}.write(path());
    removeRanks({4, 5});
    const Advice advice = adviceOf("stage-imbalance", openProfile(path()));
    EXPECT_TRUE(advice.passed.empty());
    EXPECT_EQ(advice.notRun.size(), 1);
}

TEST_F(Pipelines, InferredStagesThatSendElsewhereAreNotTheWholePipeline) {
    PipelinedJob{.layers = {2, 2, 4}, .microbatches = 3}.write(path(), false);
    EXPECT_THAT(wordsOf(run("pipeline")), mentions("has 3 stages and 3 micro-batches"));
    EXPECT_THAT(cellsOf(run("layout"), "sizes", {"at_least"}), testing::AllOf(Not(IsEmpty()), Each(QString("false"))));

    removeRanks({4, 5});
    const Result result = run("pipeline");
    EXPECT_THAT(wordsOf(result), mentions("seems to have more"));
    EXPECT_THAT(cellsOf(result, "stages", {"microbatches", "schedule_ns"}), ElementsAre("3 null", "3 null"));
    EXPECT_THAT(wordsOf(run("layout")), mentions("but the job has more ranks"));
    for (const char* id : {"stage-imbalance", "pipeline-bubble"})
        EXPECT_EQ(adviceOf(id, openProfile(path())).notRun.size(), 1) << id;

    removeRanks({2, 3});
    EXPECT_THAT(wordsOf(run("pipeline")), mentions("may be one stage of a pipeline"));
}

TEST_F(Pipelines, WaitingForOneAbsentRankDoesNotCancelASaving) {
    PipelinedJob{.layers = {2, 2, 4}}.write(path());
    removeRanks({5});
    const std::vector<Finding> found = findings("stage-imbalance");
    ASSERT_EQ(found.size(), 1);
    // With 3, 3 and 2 layers, each of eight micro-batches is 3 ms shorter on the heaviest stage.
    EXPECT_NEAR(static_cast<double>(found[0].lost.value_or(0)), 24e6, 4e6);
    EXPECT_FALSE(found[0].bound);
}

TEST_F(Pipelines, ARankThatHoldsItsPipelineUpIsNamed) {
    PipelinedJob{.layers = {2, 2}, .microbatches = 3, .slowRank = 1}.write(path());
    EXPECT_THAT(wordsOf(run("pipeline")), mentions("Rank 1 takes 1.99×"));
}

} // namespace npulens
