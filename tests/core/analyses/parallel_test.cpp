#include "core/analyses/layout/rank_map.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/parallel/traffic.h"
#include "core/query/time_cut.h"
#include "tests/support/parallel_fixture.h"
#include "tests/support/with_analyses.h"

#include <QDir>
#include <QJsonDocument>

namespace npulens {
namespace {

using fixture::ParallelJob;

class Parallel : public WithAnalyses {
protected:
    static inline const std::vector<int> four{0, 1, 2, 3};

    /// The compute time of a rank over the whole capture, after an edit.
    static double editedCompute(const Dataset& data, const Edit& edit, std::int64_t id) {
        const KernelTable& kernels = data.profile().findRank(id)->kernels;
        double total = 0;
        for (std::uint32_t row = 0; row < kernels.size(); ++row) {
            double time = kernels.role[row] == KernelRole::Compute ? static_cast<double>(kernels.duration[row]) : 0;
            for (const Change& change : edit)
                if (change.target == Change::Target::Kernels && change.rank == id &&
                    includes(change.steps, kernels.step[row]) &&
                    (!change.where || std::ranges::count(change.where->kernels, row) > 0))
                    time *= change.factor;
            total += time;
        }
        return total;
    }

    /// Four layers forward and backward, of 1 ms and 2 ms each. `inLayer` ends each of them.
    static void passes(
        ParallelJob& job, const std::function<void()>& inLayer = [] {}) {
        for (const bool isBackward : {false, true}) {
            for (int layer = 0; layer < 4; ++layer) {
                const QString grad = isBackward ? "Grad" : "";
                const int scale = isBackward ? 2 : 1;
                job.computeAll("RmsNorm" + grad, 100 * scale);
                job.computeAll("FlashAttentionScore" + grad, 300 * scale);
                job.computeAll("MatMulV2", 600 * scale, isBackward ? "64,32;32,64" : "64,64;64,32");
                inLayer();
            }
        }
    }

    /// Two steps of four ranks with two layers of experts. A token takes 3 us in them, and attention 1 ms.
    void writeExperts(const std::function<int(int rank, int layer)>& tokens, int slowRank = -1,
                      bool isFused = false) const {
        ParallelJob job(4);
        const auto exchange = [&](const char* fused) {
            if (isFused)
                job.meetInKernel(four, fused, 200);
            else
                job.meet({"experts", "exp", four, "alltoallv"}, 200);
        };
        for (int step = 0; step < 2; ++step, job.nextStep()) {
            for (int layer = 0; layer < 2; ++layer) {
                for (const int rank : four) {
                    job.compute(rank, "RmsNorm", rank == slowRank ? 200 : 100);
                    job.compute(rank, "MatMulV2", rank == slowRank ? 1800 : 900);
                }
                exchange("MoeDistributeDispatchV2");
                for (const int rank : four)
                    for (const char* type : {"GroupedMatmul", "SwiGlu", "GroupedMatmul"})
                        job.compute(rank, type, tokens(rank, layer) * (rank == slowRank ? 2 : 1),
                                    QString("%1,64;2,64,64").arg(tokens(rank, layer)));
                exchange("MoeDistributeCombineV2");
            }
        }
        job.write(path());
    }
};

} // namespace

TEST(RankGrid, ReadsSizesAsPeopleTypeThem) {
    for (const char* text : {"tp=2,dp=4", " TP = 2, DP = 4 ", "tp2 dp4", "tp:2;dp:4,", "tp＝２，dp＝４"})
        EXPECT_EQ(formatLayout(parseLayout(text)), "tp=2,dp=4") << text;
    EXPECT_THAT(parseLayout(" "), IsEmpty());
    for (const char* text : {"tp=0", "tp=2,tp=2", "xp=2", "tp", "2,4", "tp=-2", "tp=2.5", "tp=99999999999999999999"})
        EXPECT_THROW(parseLayout(text), UsageError) << text;
}

TEST(RankGrid, CountsInnermostFirstAndSpreadsExpertsOverReplicas) {
    const RankGrid grid(parseLayout("tp=2,pp=3,dp=4,ep=2"));
    EXPECT_EQ(grid.ranks(), 24);
    // 17 = 1 + 2 * (2 + 3 * 2)
    EXPECT_EQ(grid.indexOf(17, Dimension::Tensor), 1);
    EXPECT_EQ(grid.indexOf(17, Dimension::Pipeline), 2);
    EXPECT_EQ(grid.indexOf(17, Dimension::Data), 2);
    const auto expertGroup = [](const RankGrid& of, std::int64_t rank) {
        std::vector<std::int64_t> members;
        for (std::int64_t other = 0; other < of.ranks(); ++other)
            if (of.expertGroupOf(other) == of.expertGroupOf(rank))
                members.push_back(other);
        return members;
    };
    EXPECT_THAT(expertGroup(grid, 17), ElementsAre(17, 23));
    EXPECT_THAT(expertGroup(RankGrid(parseLayout("ep=4,tp=2,dp=4")), 5), ElementsAre(4, 5, 6, 7));
}

TEST_F(Parallel, LayoutComesFromTheGroupsAndAClickChoosesRanks) {
    fixture::writeJob(
        {.tensor = 2, .data = 3, .pipeline = 2, .compute = [](int rank, int) { return rank == 9 ? 3.0 : 2.0; }},
        path());
    const Result result = run("layout");
    EXPECT_THAT(wordsOf(result), mentions("TP 2 × DP 3 × PP 2, from the groups"));
    EXPECT_EQ(cellsOf(result, "ranks", {"rank", "tp", "dp", "pp", "host", "compute_ns"}).value(9),
              "9 1 1 1 node4 18000000");
    const GridChart* map = chartIn<GridChart>(result);
    ASSERT_NE(map, nullptr);
    EXPECT_THAT(map->rows, ElementsAre("pp0 tp0", "pp0 tp1", "pp1 tp0", "pp1 tp1"));
    EXPECT_EQ(map->values.at(3 * 3 + 1), 18e6);
    EXPECT_EQ(map->leadOf(3, 1).value_or(Lead()).place, Lead::Place::Here);
    EXPECT_THAT(map->leadOf(3, 1).value_or(Lead()).filter.ranks, ElementsAre(9));

    const Result folded = run("layout", {{"fold", "tp"}});
    EXPECT_THAT(chartIn<GridChart>(folded)->values, ElementsAre(12e6, 12e6, 12e6, 12e6, 18e6, 12e6));
    EXPECT_THAT(chartIn<GridChart>(folded)->leadOf(1, 1).value_or(Lead()).filter.ranks, ElementsAre(8, 9));
    EXPECT_THAT(chartIn<GridChart>(run("layout", {{"fold", "host"}}))->values,
                ElementsAre(12e6, 12e6, 12e6, 12e6, 18e6, 12e6));
    EXPECT_THROW(run("layout", {{"fold", "tp,host"}}), UsageError);
}

TEST_F(Parallel, LayoutFollowsMetadataThatCountsStagesBeforeReplicas) {
    ParallelJob job(4);
    job.computeAll("MatMulV2", 100);
    job.meet({"a", "pp", {0, 1}, "batchSendRecv"}, 50);
    job.meet({"b", "pp", {2, 3}, "batchSendRecv"}, 50);
    job.write(path(), true, {{"pipeline_model_parallel_size", 2}, {"data_parallel_size", 2}, {"world_size", 4}});
    const Result result = run("layout");
    EXPECT_THAT(wordsOf(result), mentions("from the job's metadata"));
    EXPECT_THAT(cellsOf(result, "ranks", {"dp", "pp"}), ElementsAre("0 0", "0 1", "1 0", "1 1"));
}

TEST_F(Parallel, TheUsersSizesDecideStagesAndRolesOrAreRefused) {
    fixture::writeJob({.tensor = 2, .data = 3, .pipeline = 2, .declaresGroups = false}, path("plain"));
    const Dataset data = openProfile(path("plain"), {.givenLayout = parseLayout("tp=2,dp=3,pp=2")});
    EXPECT_EQ(clusterOf(data.profile()).places[5].stage, 0);
    EXPECT_EQ(clusterOf(data.profile()).places[6].stage, 1);
    EXPECT_FALSE(clusterOf(data.profile()).stagesAreInferred);
    const auto shared = std::make_shared<const Dataset>(data);
    EXPECT_THAT(wordsOf(runOn("layout", shared)), mentions("as you specified"));
    EXPECT_THAT(cellsOf(runOn("overlap", shared), "summary", {"role"}), UnorderedElementsAre("tp", "dp", "pp"));

    const auto refusal = [&](const char* folder, const char* sizes) {
        const Outcome outcome = runCli({"layout", path(folder), "--layout", sizes, "--lang", "en"});
        EXPECT_EQ(outcome.status, 2) << sizes;
        return outcome.errors;
    };
    EXPECT_THAT(refusal("plain", "tp=2,dp=2,pp=2"), mentions("multiply to 8 ranks, but the job has 12"));
    EXPECT_THAT(refusal("plain", "tp=2,dp=6,pp=2"), mentions("multiply to 24 ranks, but the job has 12"));
    EXPECT_THAT(refusal("plain", "tp=3,dp=2,pp=2"), mentions("contradicts these sizes"));
    EXPECT_THAT(refusal("plain", "tp=2,dp=3,pp=2,ep=4"), mentions("expert groups"));
    fixture::writeJob({.tensor = 2, .data = 3, .pipeline = 2}, path("declared"));
    EXPECT_THAT(refusal("declared", "tp=2,pp=2,dp=3"), mentions("The job declares"));
    EXPECT_EQ(runCli({"steps", path("plain"), "--rank", "3", "--layout", "tp=2,dp=3,pp=2"}).status, 0);
}

TEST(RankMap, KeepsFourThousandRanksWithinSixtyFourLinesAndLosesNone) {
    for (const char* sizes :
         {"dp=4096", "tp=8,dp=64,pp=8", "tp=8,dp=8,pp=64", "tp=2,cp=2,dp=512,pp=2", "tp=8,pp=512"}) {
        Profile profile;
        profile.strings = std::make_shared<StringPool>();
        profile.stacks = std::make_shared<StackTree>();
        profile.givenLayout = parseLayout(sizes);
        RankMapRequest request;
        for (std::int64_t id = 0; id < 4096; ++id) {
            profile.ranks.push_back({.id = id, .info = {.host = QString("node%1").arg(id / 8)}});
            request.values.emplace_back(id);
        }
        for (const RankArrangement arrangement : {RankArrangement::Parallel, RankArrangement::Hosts}) {
            request.arrangement = arrangement;
            const GridChart map = rankMap(profile, request);
            EXPECT_EQ(map.rows.size(), 64) << sizes;
            EXPECT_EQ(map.columns.size(), 64) << sizes;
            EXPECT_EQ(std::set(map.values.begin(), map.values.end()).size(), 4096) << sizes;
        }
    }
}

TEST_F(Parallel, RolesAreInferredOnlyFromClearEvidence) {
    ParallelJob job(4);
    for (int step = 0; step < 2; ++step, job.nextStep()) {
        passes(job, [&job] {
            job.meet({"a", "", {0, 1}}, 100);
            job.meet({"b", "", {2, 3}}, 100);
        });
        job.meet({"c", "", {0, 2}}, 2000);
        job.meet({"d", "", {1, 3}}, 2000);
        job.meet({"all", "", four, "allReduce", "HCCS", 0.000004}, 10);
        job.computeAll("ApplyAdamWV2", 100);
    }
    job.write(path(), false);
    const QString unknown = '#' + fixture::hashOf({"all"}).right(3);
    EXPECT_THAT(cellsOf(run("overlap"), "summary", {"role", "total_ns"}),
                ElementsAre("dp 2000000", "tp 800000", unknown + " 10000"));
    const Result layout = run("layout");
    EXPECT_THAT(wordsOf(layout), mentions("TP 2 × DP 2, inferred"));
    EXPECT_THAT(cellsOf(layout, "ranks", {"tp", "dp"}), ElementsAre("0 0", "1 0", "0 1", "1 1"));
}

TEST_F(Parallel, OverlapSplitsEachRolePerStepAndInARange) {
    ParallelJob job(2);
    for (int step = 0; step < 2; ++step, job.nextStep()) {
        job.compute(0, "MatMulV2", 1000);
        job.compute(1, "MatMulV2", 1300);
        job.meet({"a", "dp_cp", {0, 1}, "allReduce", "HCCS", 7}, 500, 200);
        job.computeAll("Add", 400);
    }
    job.write(path());
    const QStringList keys{"rank", "role", "total_ns", "hidden_ns", "exposed_ns", "wait_ns", "transit_ns"};
    const Result result = run("overlap");
    EXPECT_THAT(cellsOf(result, "roles", keys),
                ElementsAre("0 dp 800000 200000 600000 300000 300000", "1 dp 500000 200000 300000 0 300000"));
    // 7 MB in 0.5 ms, over the one link that two ranks of a mesh share.
    const Outcome outcome = runCli({"overlap", path(), "--format", "json"});
    const QJsonObject link = outcome.json()["tables"].toObject()["bandwidth"].toArray().at(0).toObject();
    EXPECT_NEAR(link["bandwidth_gb_s"].toDouble(), 14, 1e-9);
    EXPECT_NEAR(link["link_share"].toDouble(), 0.5, 1e-9);

    const Dataset whole = openProfile(path());
    const Ns origin = originOf(whole.profile());
    const auto cut = std::make_shared<const Dataset>(
        std::make_shared<const Profile>(cutTo(whole.profile(), {{origin + 1'100'000, origin + 1'700'000}})),
        LibraryList());
    EXPECT_EQ(cellsOf(runOn("overlap", cut), "roles", keys).value(0), "0 dp 600000 100000 500000 200000 300000");
}

TEST_F(Parallel, OverlapGuessesNothingWithoutKernels) {
    fixture::writeJob({.tensor = 2, .data = 1}, path());
    // Six all-gathers of 8 MB at 20 GB/s.
    EXPECT_THAT(cellsOf(run("overlap"), "roles", {"total_ns", "exposed_ns", "wait_ns"}), Each("2400000 null null"));
    EXPECT_EQ(adviceOf("exposed-communication", openProfile(path())).notRun.size(), 1);
}

TEST_F(Parallel, AJobOfOneRankGetsASentenceAndEmptyTables) {
    fixture::writeText({.steps = {{{}}}}, path("a_ascend_pt"));
    for (const char* id : {"layout", "pipeline", "overlap", "experts"}) {
        const Result result = run(id);
        // The second sentence, if there is one, says what to capture.
        EXPECT_THAT(wordsOf(result).count('.'), testing::AnyOf(1, 2)) << id;
        EXPECT_EQ(chartIn<GridChart>(result), nullptr) << id;
    }
    for (const auto& [id, table] : {std::pair("overlap", "roles"), {"pipeline", "stages"}, {"experts", "groups"}}) {
        const Outcome outcome = runCli({id, path(), "--format", "json"});
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.json()["tables"].toObject()[table], QJsonValue(QJsonArray()));
    }
}

TEST_F(Parallel, ExposedGradientsHideOnlyUnderTheLastBackwardPass) {
    ParallelJob job(2);
    for (int step = 0; step < 2; ++step, job.nextStep()) {
        for (const bool isBackward : {false, true, false, true})
            for (const int rank : {0, 1})
                for (int layer = 0; layer < 4; ++layer)
                    job.computeLayer(rank, isBackward);
        job.meet({"a", "dp", {0, 1}, "reduceScatter"}, 20'000);
        job.computeAll("ApplyAdamWV2", 100);
    }
    job.write(path(), true, {{"data_parallel_size", 2}, {"world_size", 2}});
    const std::vector<Finding> found = findings("exposed-communication");
    ASSERT_EQ(found.size(), 1);
    EXPECT_THAT(english(found[0].title), mentions("data parallelism"));
    EXPECT_THAT(found[0].ranks, IsEmpty());
    EXPECT_THAT(remediesOf(found[0]), testing::AllOf(mentions("--overlap-grad-reduce"), Not(mentions("FSDP"))));
    // One backward pass has 8 ms for the 20 ms. One change reaches both members of both operators.
    ASSERT_EQ(found[0].edit.size(), 1);
    EXPECT_EQ(found[0].edit[0].target, Change::Target::Transfers);
    EXPECT_NEAR(found[0].edit[0].factor, 0.6, 0.01);
    EXPECT_EQ(found[0].edit[0].where->kernels.size(), 2);
}

TEST_F(Parallel, ExposedTensorTrafficHidesOnlyUnderItsMatmul) {
    ParallelJob job(2);
    passes(job, [&job] { job.meet({"a", "tp", {0, 1}}, 1000); });
    job.write(path());
    const std::vector<Finding> found = findings("exposed-communication");
    ASSERT_EQ(found.size(), 1);
    EXPECT_THAT(remediesOf(found[0]), testing::AllOf(mentions("--use-ascend-mc2"), Not(mentions("--tp-comm-overlap"))));
    // Four hide 0.6 ms, and four all of their 1 ms.
    EXPECT_NEAR(found[0].edit.at(0).factor, 1 - 6.4 / 8, 1e-9);
}

TEST_F(Parallel, WaitingAndHiddenTransfersAreNotExposedCommunication) {
    ParallelJob job(2);
    passes(job);
    job.compute(1, "MatMulV2", 50'000);
    job.meet({"a", "dp", {0, 1}}, 20);
    job.meet({"a", "dp", {0, 1}}, 5000, 5000);
    passes(job);
    job.write(path());
    EXPECT_EQ(adviceOf("exposed-communication", openProfile(path())).passed.size(), 1);
}

TEST_F(Parallel, LongerSequencesAreLoadImbalanceAndTheEditSharesThemOut) {
    ParallelJob job(4);
    for (int step = 0; step < 2; ++step, job.nextStep()) {
        for (const int rank : four) {
            job.compute(rank, "MatMulV2", rank == 2 ? 9000 : 5000, rank == 2 ? "900,64;64,64" : "500,64;64,64");
            job.compute(rank, "Add", 1000);
        }
        job.meet({"a", "dp", four}, 100);
    }
    job.write(path());
    const std::vector<Finding> found = findings("load-imbalance");
    ASSERT_EQ(found.size(), 1);
    EXPECT_THAT(found[0].ranks, ElementsAre(2));
    EXPECT_THAT(findings("slow-rank"), IsEmpty());
    EXPECT_EQ(std::get<QString>(found[0].evidence.at(1).rows.at(0, 2)), "900,64;64,64");
    for (const int rank : four)
        EXPECT_NEAR(editedCompute(openProfile(path()), found[0].edit, rank), 2 * 7e6, 1e3);
}

TEST_F(Parallel, BusyExpertsAreNamedAndLevelledWithTheirActivation) {
    for (const bool isFused : {false, true}) {
        QDir(path()).removeRecursively();
        writeExperts([](int rank, int) { return rank == 1 ? 1400 : 600; }, -1, isFused);
        const Result result = run("experts");
        EXPECT_EQ(rowsOf(result, "groups").at(0).toObject()["ranks"], QJsonValue(QJsonArray{0, 1, 2, 3}));
        EXPECT_THAT(cellsOf(result, "groups", {"busiest_rank", "imbalance", "token_spread"}),
                    ElementsAre("1 1.75 800"));
        const QStringList ranks = cellsOf(result, "ranks",
                                          {"expert_ns", "tokens", "dispatch_wait_ns", "dispatch_transfer_ns",
                                           "combine_wait_ns", "combine_transfer_ns"});
        EXPECT_EQ(ranks.value(1), "8400000 1400 0 400000 0 400000");
        EXPECT_EQ(ranks.value(0), "3600000 600 0 400000 4800000 400000");
        ASSERT_NE(chartIn<GridChart>(result), nullptr);
        EXPECT_EQ(chartIn<GridChart>(result)->columns.size(), 4);

        const std::vector<Finding> found = findings("expert-imbalance");
        ASSERT_EQ(found.size(), 1);
        EXPECT_THAT(found[0].ranks, ElementsAre(1));
        for (const int rank : four)
            EXPECT_NEAR(editedCompute(openProfile(path()), found[0].edit, rank), 4 * (1e6 + 3 * 800e3), 30e3);
        EXPECT_THAT(findings("slow-rank"), IsEmpty());
        EXPECT_THAT(findings("load-imbalance"), IsEmpty());
    }
}

TEST_F(Parallel, ExpertsThatAreBusyInTurnAreFoundAlthoughTheirTotalsAreEven) {
    writeExperts([](int rank, int layer) { return rank % 2 == layer ? 1400 : 600; });
    EXPECT_THAT(cellsOf(run("experts"), "groups", {"imbalance", "delay_ns"}), ElementsAre("1 2400000"));
    EXPECT_THAT(wordsOf(run("experts")), mentions("uneven routing costs ranks 0-3 the most: 2.40 ms"));
    EXPECT_EQ(findings("expert-imbalance").size(), 1);
}

TEST_F(Parallel, ASlowDeviceIsNoExpertImbalance) {
    writeExperts([](int, int) { return 800; }, 3);
    EXPECT_EQ(adviceOf("expert-imbalance", openProfile(path())).passed.size(), 1);
    EXPECT_THAT(findings("load-imbalance"), IsEmpty());
    EXPECT_THAT(findings("slow-rank").at(0).ranks, ElementsAre(3));
    EXPECT_THAT(wordsOf(run("experts")), mentions("Routing is not the cause"));
}

TEST_F(Parallel, EvenExpertsAreNoAllClearWhileOneIsMissing) {
    writeExperts([](int rank, int) { return rank == 1 ? 1400 : 600; });
    ASSERT_TRUE(QDir(path("node0_7001_20251009120000000_ascend_pt")).removeRecursively());
    EXPECT_THAT(wordsOf(run("experts")), mentions("may be busier: 1."));
}

} // namespace npulens
