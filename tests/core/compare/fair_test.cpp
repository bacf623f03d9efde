#include "core/compare/both_timelines.h"
#include "core/compare/compare.h"
#include "core/derive/parallel/step_tokens.h"
#include "core/result/picture.h"
#include "tests/support/cluster_fixture.h"
#include "tests/support/json_tables.h"
#include "tests/support/serving_engine.h"
#include "tests/support/transformer_kernels.h"

#include <QJsonDocument>

#include <numeric>

namespace npulens {
namespace {

class FairCompare : public InFolder {
protected:
    Outcome run(const QString& command, const QStringList& options = {}) const {
        return runCli(QStringList{command, path("before"), path("after"), "--lang", "en"} + options);
    }
    QJsonObject changes(const QStringList& options = {}) const {
        return run("compare", options + QStringList{"--format", "json"}).json();
    }

    void describe(const QString& side, const QString& file, const QJsonObject& content) const {
        write(side + '/' + file, QJsonDocument(content).toJson());
    }

    /// One rank of a job, in which each micro-batch has 1,000 tokens.
    void train(const QString& side, int microbatches, int tensor, int data, double slowdown = 1, int rank = 0) const {
        fixture::TransformerStep step({fixture::blocks::dense, fixture::blocks::dense});
        for (int count = 0; count < microbatches; ++count)
            step.microbatch();
        double period = 2000;
        step.update();
        if (m_optimizerMicroseconds > 0)
            step.kernels.back() = {"ApplyAdamWV2",  "4000000", "4000000", m_optimizerMicroseconds, {}, {},
                                   "AI_VECTOR_CORE"};
        for (fixture::ShapedKernel& kernel : step.kernels)
            period += (kernel.microseconds *= slowdown) + 10;
        write(side + "/ASCEND_PROFILER_OUTPUT/kernel_details.csv", fixture::shapedKernelTable(step.kernels, 4, period));
        describe(side, "profiler_metadata.json",
                 {{"distributed_args", QJsonObject{{"tensor_model_parallel_size", tensor},
                                                   {"pipeline_model_parallel_size", 1},
                                                   {"data_parallel_size", data},
                                                   {"rank", rank},
                                                   {"world_size", tensor * data}}}});
    }

    /// "status blames" for each row of a check.
    QStringList findings(const QString& id, const QStringList& options = {}) const {
        QStringList rows;
        for (const auto each : changes(options)["findings"].toArray())
            if (const QJsonObject row = each.toObject(); row["id"] == id)
                rows << (row["status"].toString() + ' ' + row["blames"].toString()).trimmed();
        return rows;
    }

    QStringList jobWithSlowRanks(const QString& side, const std::set<int>& slow) const {
        return fixture::writeJob(
            {.tensor = 2, .data = 4, .compute = [slow](int rank, int) { return slow.contains(rank) ? 4.0 : 2.0; }},
            path(side));
    }

    double m_optimizerMicroseconds = 0;
};

} // namespace

TEST_F(FairCompare, TheProfilersSettingsComeFirst) {
    for (const auto& [side, isCostly] : {std::pair("before", false), {"after", true}}) {
        fixture::writeText({.steps = {{{"MatMul", isCostly ? 120'000 : 100'000}}}}, path(side));
        QJsonObject experimental{{"_profiler_level", isCostly ? "Level2" : "Level0"},
                                 {"_export_type", isCostly ? QJsonValue(QJsonArray{"text"}) : "text"}};
        if (isCostly)
            experimental["_sys_io"] = false;
        describe(
            side, "profiler_info_0.json",
            {{"cann_version", isCostly ? "8.3.RC1" : "8.0.RC1"},
             {"config", QJsonObject{{"common_config", QJsonObject{{"with_stack", isCostly}, {"record_shapes", true}}},
                                    {"experimental_config", experimental}}}});
    }
    const QJsonObject result = changes();
    QStringList rows;
    for (const auto each : result["setup"].toArray())
        rows << QStringList{each.toObject()["key"].toString(), each.toObject()["baseline"].toString(),
                            each.toObject()["candidate"].toString()}
                    .join(' ');
    EXPECT_THAT(rows, ElementsAre("profiler_level Level0 Level2", "profiler.with_stack false true",
                                  "cann_version 8.0.RC1 8.3.RC1"));
    EXPECT_THAT(result["summary"].toString().section(". ", 0, 0), mentions("Profiler level (Level0 → Level2)"));
    EXPECT_THAT(run("gate", {"--format", "json"}).json()["summary"].toString().section(". ", 0, 0),
                mentions("profiler"));
}

TEST_F(FairCompare, NoSecretTravelsInAnyFormat) {
    for (const QString side : {"before", "after"}) {
        fixture::writeText({.steps = {{{"MatMul"}}}}, path(side));
        describe(side, "profiler_metadata.json",
                 {{"ENV_VARIABLES", QJsonObject{{"HF_TOKEN", "s3cret-" + side},
                                                {"HOME_TOWN", "s3cret"},
                                                {"TASK_QUEUE_ENABLE", side == "after" ? "2" : ""}}},
                  {"distributed_args", QJsonObject{{"rank", 0}, {"store_password", "s3cret-" + side}}},
                  {"train", QJsonObject{{"key", "s3cret-" + side}, {"epochs", 3}}}});
    }
    const QJsonArray setup = changes()["setup"].toArray();
    EXPECT_EQ(setup.size(), 4);
    EXPECT_EQ(rowWith(setup, {{"item", "TASK_QUEUE_ENABLE"}})["candidate"], "2");
    for (const char* key : {"environment.HF_TOKEN", "distributed_args.store_password", "metadata.train.key"})
        EXPECT_EQ(rowWith(setup, {{"key", key}})["baseline"], "(hidden)") << key;
    for (const char* format : {"table", "json", "csv", "md", "html"}) {
        EXPECT_THAT(run("compare", {"--format", format}).output,
                    testing::AllOf(mentions("HF_TOKEN"), Not(mentions("s3cret"))));
        EXPECT_THAT(run("gate", {"--format", format}).output, Not(mentions("s3cret")));
    }
}

TEST_F(FairCompare, TokensAreThoseOfAllReplicas) {
    train("before", 3, 2, 4);
    EXPECT_EQ(stepTokensOf(openProfile(path("before"))), (StepTokens{3 * 1000 * 4, 8, false, true}));
    // Without its layout, one rank of a job that communicates tells nothing of the others.
    QFile::remove(path("before/profiler_metadata.json"));
    EXPECT_EQ(stepTokensOf(openProfile(path("before"))), std::nullopt);
    fixture::writeText({.steps = {{{"MatMul"}}, {{"MatMul"}}}}, path("after"));
    EXPECT_EQ(stepTokensOf(openProfile(path("after"))), std::nullopt);
}

TEST_F(FairCompare, MoreMicrobatchesAreJudgedByTheToken) {
    train("before", 2, 1, 2);
    train("after", 4, 1, 2);
    const QJsonObject result = changes();
    EXPECT_EQ(result["judged_by"], "token");
    EXPECT_EQ(rowWith(result["setup"].toArray(), {{"key", "tokens"}})["candidate"], 8000);
    EXPECT_THAT(result["summary"].toString().section(". ", 0, 0), mentions("per token and device"));
    const QJsonObject total = result["step"][0].toObject();
    EXPECT_GT(total["change_ns"].toInteger(), 0);
    EXPECT_EQ(total["scaled_baseline_ns"].toInteger(), 2 * total["baseline_ns"].toInteger());
    EXPECT_DOUBLE_EQ(result["candidate_token_ns"].toDouble(), total["candidate_ns"].toDouble() * 2 / 8000);
    EXPECT_EQ(rowWith(result["kernels"].toArray(), {{"type", "MatMul"}})["scaled_change_ns"], 0);
    for (const char* standard : {"operator", "model"}) {
        EXPECT_EQ(run("gate", {"--standard", standard}).status, 0) << standard;
        EXPECT_EQ(run("gate", {"--standard", standard, "--tokens", "5000"}).status, 1) << standard;
    }
}

TEST_F(FairCompare, FewerTokensDoNotHideASlowerJob) {
    train("before", 4, 1, 2);
    train("after", 2, 1, 2, 1.2);
    EXPECT_LT(changes()["step"][0]["change_ns"].toInteger(), 0);
    const QJsonObject verdict = run("gate", {"--format", "json"}).json();
    EXPECT_EQ(rowWith(verdict["checks"].toArray(), {{"kind", "step"}})["passed"], false);
    EXPECT_THAT(verdict["summary"].toString(), mentions("per token and device"));
}

TEST_F(FairCompare, TwiceTheReplicasAreNoGainPerDevice) {
    train("before", 2, 1, 2);
    train("after", 2, 1, 4);
    const QJsonObject result = changes();
    EXPECT_EQ(result["within_noise"], true);
    EXPECT_EQ(rowWith(result["setup"].toArray(), {{"key", "layout"}})["candidate"], "dp=4");
    EXPECT_EQ(rowWith(result["setup"].toArray(), {{"key", "world_size"}})["baseline"], 2);
}

TEST_F(FairCompare, TheSameTokensOnMoreDevicesDoNotHideSlowerKernels) {
    train("before", 4, 1, 2);
    train("after", 2, 1, 4, 1.5);
    const QJsonObject result = changes();
    EXPECT_EQ(result["judged_by"], "token");
    EXPECT_LT(result["step"][0]["change_ns"].toInteger(), 0);
    EXPECT_GT(result["step"][0]["scaled_change_ns"].toInteger(), 0);
    EXPECT_EQ(run("gate", {"--standard", "model"}).status, 1);
    EXPECT_EQ(changes({"--tokens", "8000"})["judged_by"], "step");
}

TEST_F(FairCompare, MoreTokensDoNotHideASlowerOptimizer) {
    m_optimizerMicroseconds = 2000;
    train("before", 2, 1, 2);
    m_optimizerMicroseconds = 3000;
    train("after", 4, 1, 2);
    const QJsonArray checks = run("gate", {"--standard", "model", "--format", "json"}).json()["checks"].toArray();
    const QJsonObject optimizer = rowWith(checks, {{"kind", "speed_type"}, {"case", "ApplyAdamWV2"}});
    EXPECT_NEAR(optimizer["value"].toDouble(), 2000.0 / 3000, 1e-6);
    EXPECT_EQ(optimizer["passed"], false);
    EXPECT_EQ(rowWith(checks, {{"kind", "speed_type"}, {"case", "MatMul"}})["passed"], true);
}

TEST_F(FairCompare, AMissingReplicaChangesNoTokens) {
    for (const auto& [folder, rank, microbatches] :
         {std::tuple("before/r0_ascend_pt", 0, 3), {"before/r1_ascend_pt", 1, 1}, {"after/r0_ascend_pt", 0, 3}})
        train(folder, microbatches, 1, 2, 1, rank);
    EXPECT_EQ(stepTokensOf(openProfile(path("before"))), (StepTokens{4000, 2}));
    EXPECT_EQ(changes()["judged_by"], "step");
    // Where the replica that is there has changed, it speaks for the other.
    train("after/r0_ascend_pt", 4, 1, 2);
    EXPECT_EQ(rowWith(changes()["setup"].toArray(), {{"key", "tokens"}})["candidate"], 8000);
}

TEST_F(FairCompare, AnotherModelIsADifferenceInTheSetUp) {
    for (const auto& [side, layers, shapes] :
         {std::tuple("before", 2, "1000,512;512,512"), {"after", 3, "1000,256;256,256"}}) {
        fixture::TransformerStep step(std::vector<QStringList>(layers, fixture::blocks::dense));
        for (fixture::ShapedKernel& kernel : step.microbatch().microbatch().kernels)
            kernel.inputs = kernel.type == "MatMul" ? shapes : kernel.inputs;
        write(QString(side) + "/ASCEND_PROFILER_OUTPUT/kernel_details.csv",
              fixture::shapedKernelTable(step.kernels, 3));
    }
    EXPECT_THAT(changes()["summary"].toString(), mentions("Number of layers (2 → 3), Hidden size (512 → 256)"));
    EXPECT_THAT(run("gate", {"--format", "json"}).json()["summary"].toString().section(". ", 0, 0),
                mentions("for models of different sizes"));
}

TEST_F(FairCompare, OfTwoMissingSidesTheBaselineIsNamed) {
    const auto failure = run("compare", {});
    EXPECT_THAT(failure.errors, AllOf(mentions(path("before")), Not(mentions(path("after")))));
}

TEST_F(FairCompare, APeakOfMemoryHasTheNoiseOfTheBaselinesSteps) {
    const auto withPeak = [this](const QString& side, std::int64_t megabytes) {
        fixture::writeText({.steps = {4, {{"MatMul"}}}, .memory = {4, {megabytes, 2000}}}, path(side));
    };
    withPeak("before", 1000);
    withPeak("after", 1002);
    EXPECT_EQ(changes()["memory"][0]["within_noise"], true);
    withPeak("after", 1200);
    EXPECT_EQ(changes()["memory"][0]["within_noise"], false);
}

TEST_F(FairCompare, AnAcceptedPlaceIsNeitherFixedNorHidden) {
    jobWithSlowRanks("before", {1, 4});
    jobWithSlowRanks("after", {4, 6});
    const QString rules =
        write("accepted.yaml", "version: 1\nchecks: {slow-rank: {accept: [{ranks: '4, 6', reason: Known.}]}}\n");
    EXPECT_THAT(findings("slow-rank", {"--rules", rules}), ElementsAre("new Rank 6", "fixed Rank 1", "both Rank 4"));
}

TEST_F(FairCompare, GivenTokensStandInForShapes) {
    fixture::writeText({.steps = {3, {{"MatMul", 10'000'000}}}}, path("before"));
    fixture::writeText({.steps = {3, {{"MatMul", 10'000'000}, {"MatMul", 10'000'000}}}}, path("after"));
    EXPECT_EQ(changes()["judged_by"], "step");
    EXPECT_EQ(changes({"--tokens", "1000,2000"})["judged_by"], "token");
    EXPECT_EQ(run("gate", {"--tokens", "1000", "--candidate-tokens", "2000"}).status, 0);
    EXPECT_THAT(changes({"--baseline-tokens", "1000"})["notes"].toString(), mentions("Give --tokens"));
    for (const char* wrong : {"0", "many", "65,536", "131,072", "1,2,3", "5,"})
        EXPECT_EQ(run("compare", {"--tokens", wrong}).status, 2) << wrong;
}

TEST_F(FairCompare, TheLargestChangesAreOfEveryKindAndNeverZero) {
    fixture::writeText({.steps = {3, {{"MatMul", 100'000}, {"Add", 9'000}, {"allReduce", 30'000, "HCCL"}}}},
                       path("before"));
    fixture::writeText({.steps = {3,
                                  {{"MatMul", 110'000},
                                   {"Add", 9'000},
                                   {.type = "allReduce", .duration = 80'000, .core = "HCCL", .gap = 32'000}}}},
                       path("after"));
    QStringList rows;
    for (const auto each : changes()["largest"].toArray())
        rows << each.toObject()["kind"].toString() + ' ' + QString::number(each.toObject()["change_ns"].toInteger());
    EXPECT_THAT(rows, ElementsAre("communication 50000", "idle 30000", "kernel 10000"));
}

TEST_F(FairCompare, ASlowRankThatMovesIsFixedAndNew) {
    jobWithSlowRanks("before", {1, 4});
    jobWithSlowRanks("after", {4, 6});
    EXPECT_THAT(findings("slow-rank"), ElementsAre("new Rank 6", "fixed Rank 1", "both Rank 4"));
    EXPECT_THAT(changes()["summary"].toString(), mentions("New: "));
}

TEST_F(FairCompare, ASlowRankThatWasNotCapturedAgainIsNotFixed) {
    jobWithSlowRanks("before", {5});
    QDir(jobWithSlowRanks("after", {})[5]).removeRecursively();
    EXPECT_THAT(findings("slow-rank"), ElementsAre("unknown Rank 5"));
}

TEST_F(FairCompare, AFixShowsWhatWasPredictedAndGained) {
    const auto step = [](const QString& core, Ns duration) {
        return std::vector<fixture::Kernel>{{"MatMul", 2'000'000}, {"IndexPut", duration, core}};
    };
    fixture::writeText({.steps = {3, step("AI_CPU", 900'000)}}, path("before"));
    fixture::writeText({.steps = {3, step("AI_CORE", 100'000)}}, path("after"));
    const QJsonObject fixed = rowWith(changes()["findings"].toArray(), {{"id", "aicpu-operator"}});
    EXPECT_EQ(fixed["status"], "fixed");
    EXPECT_EQ(fixed["gained_ns"], 800'000);
    EXPECT_NEAR(fixed["predicted_ns"].toDouble(), 900'000, 90'000);

    // Another operator on the AI CPU is another fault.
    fixture::writeText({.steps = {3, {{"MatMul", 2'000'000}, {"Sort", 900'000, "AI_CPU"}}}}, path("after"));
    EXPECT_THAT(findings("aicpu-operator"), ElementsAre("new Sort", "fixed IndexPut"));
}

TEST_F(FairCompare, SidesOfOneNameAreToldApart) {
    // 2025-10-09 08:53:20 UTC, and a day later.
    constexpr Ns start = 1'760'000'000'123'456'789;
    fixture::writeText({.steps = {{{"MatMul"}}}, .start = start}, path("old/day"));
    fixture::writeText({.steps = {{{"MatMul"}}}, .start = start + 86'400'000'000'000}, path("new/day"));
    EXPECT_THAT(runCli({"compare", path("old/day"), path("new/day"), "--lang", "en"}).output.split('\n').first(),
                testing::AllOf(mentions("new/day (2025-10-10 08:53"), mentions("vs old/day (2025-10-09 08:53")));
}

TEST_F(FairCompare, EveryTableOfAServerKeepsItsPhasesApart) {
    using fixture::EngineTurn;
    constexpr EngineTurn prefill{.decodes = 0, .prompt = 512, .mode = EngineTurn::Eager, .product = 900};
    constexpr EngineTurn decode{.mode = EngineTurn::Eager};
    fixture::ServingEngine().run(prefill).run(decode, 9).write(path("before"));
    fixture::ServingEngine()
        .run(prefill, 4)
        .run({.mode = EngineTurn::Eager, .scheduling = 700}, 3)
        .write(path("after"));
    const QJsonObject result = changes();
    EXPECT_EQ(result["judged_by"], "pass");
    EXPECT_EQ(result["within_noise"], false);
    const QJsonArray parts = result["step"].toArray();
    EXPECT_EQ(rowWith(parts, {{"phase", "decode"}, {"part", "idle"}})["change_ns"], 400'000);
    EXPECT_EQ(rowWith(parts, {{"phase", "decode"}, {"part", "compute"}})["candidate_ns"],
              fixture::ServingEngine::deviceTimeOf(decode) * 1000);
    EXPECT_EQ(rowWith(parts, {{"phase", "prefill"}, {"part", "total"}})["change_ns"], 0);
    for (const char* phase : {"decode", "prefill"}) {
        const QJsonObject row = rowWith(result["host_operators"].toArray(),
                                        {{"item", QString("aclnnSwiGlu, ") + (*phase == 'd' ? "Decode" : "Prefill")}});
        EXPECT_EQ(row["phase"], phase);
        EXPECT_NEAR(row["baseline_calls"].toDouble(), fixture::ServingEngine::layers, 1e-9);
        EXPECT_NEAR(row["candidate_calls"].toDouble(), fixture::ServingEngine::layers, 1e-9);
    }
}

TEST_F(FairCompare, ARowLeadsToItsStackItsCallsAndBothTimelines) {
    const QStringList stack{"/src/net.py(12): project", "/src/train.py(3): main"};
    fixture::writeText({.steps = {2, {{"Add", 9'000}, {"MatMul", 100'000, "AI_CORE", stack}}}}, path("before"));
    fixture::writeText({.steps = {7, {{"Add", 9'000}, {"MatMul", 130'000, "AI_CORE", stack}}}}, path("after"));
    const Dataset before = openProfile(path("before"));
    const Dataset after = openProfile(path("after"));
    const std::array sides{Side{before}, Side{after}};
    const RowSubject subject = compare(sides, {GroupKey::Type}, {loadRules()})
                                   .subjectOf(sides, {&Comparison::largest, 0})
                                   .value_or(RowSubject());
    EXPECT_EQ(before.frames(costliestStackOf(before, subject.sides[0]).stack), stack);

    const std::array<BarChart, 2> charts = distributions(sides, subject);
    for (const auto& [side, mean] : {std::pair<std::size_t, Ns>(0, 100'000), {1, 130'000}})
        EXPECT_EQ(
            std::accumulate(charts[side].series.at(0).values.begin(), charts[side].series.at(0).values.end(), Ns{0}),
            mean);

    const auto picture = bothTimelines(sides, subject);
    const auto& lanes = std::get<LaneChart>(picture->chart);
    QStringList marked;
    for (const LaneChart::Box& box : lanes.boxes)
        if (english(lanes.lanes[box.lane]).endsWith("This row"))
            marked << QString("%1 %2 %3")
                          .arg(english(lanes.lanes[box.lane]).section(':', 0, 0), box.label)
                          .arg(box.time.length());
    EXPECT_THAT(marked, ElementsAre("Baseline MatMul 100000", "Candidate MatMul 130000"));
}

} // namespace npulens
