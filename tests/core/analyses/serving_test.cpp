#include "core/model/pass_marks.h"
#include "tests/support/json_tables.h"
#include "tests/support/rendering.h"
#include "tests/support/serving_engine.h"

namespace npulens {
namespace {

using fixture::EngineTurn;
using fixture::ServingEngine;

constexpr EngineTurn prefillTurn{.decodes = 0, .prompt = 512, .mode = EngineTurn::Pieces, .product = 900};

class Serving : public InFolder {
protected:
    static constexpr qint64 microsecond = 1000;

    QJsonObject tablesOf(const ServingEngine& engine, const QStringList& options = {}) const {
        return cliTables(QStringList{"serving", engine.write(path("job"))} + options);
    }

    static QStringList spelled(const QJsonValue& rows, const QStringList& keys) {
        QStringList all;
        for (const auto row : rows.toArray()) {
            QStringList cells;
            for (const QString& key : keys)
                cells << (row.toObject()[key].isNull() ? "?" : row.toObject()[key].toVariant().toString());
            all << cells.join(' ');
        }
        return all;
    }

    static QMap<QString, qint64> decodeGaps(const QJsonObject& tables, const QString& key) {
        QMap<QString, qint64> gaps;
        for (const auto each : tables["gaps"].toArray())
            if (const QJsonObject row = each.toObject(); row["phase"] == "decode" && row[key].toInteger() > 0)
                gaps[row["reason"].toString()] = row[key].toInteger() / microsecond;
        return gaps;
    }

    Outcome onBoth(const QString& command, const ServingEngine& before, const ServingEngine& after,
                   const QStringList& options = {}) const {
        return runCli(QStringList{command, before.write(path("before")), after.write(path("after")), "--format", "json",
                                  "--lang", "en"} +
                      options);
    }
};

} // namespace

TEST(PassMarkNames, GivePhaseTokensAndRequests) {
    const auto read = [](const char* name) {
        const Batch batch = batchInName(name);
        return std::tuple(batch.phase, batch.tokens.value_or(-1), batch.requests.value_or(-1));
    };
    EXPECT_EQ(read("execute_context_2(512)_generation_0(0)"), std::tuple(Phase::Prefill, 512, 2));
    EXPECT_EQ(read("execute_context_1(100)_generation_7(14)"), std::tuple(Phase::Mixed, 114, 8));
    EXPECT_EQ(read("execute_5_context_0(sq0sk0sqsq0sqsk0)_generation_5(sq5sk90sqsq5sqsk90)"),
              std::tuple(Phase::Decode, 5, 5));
    EXPECT_EQ(read("step[DECODE bs=8 g_sk=30]"), std::tuple(Phase::Decode, 8, 8));
    EXPECT_EQ(read("step[EXTEND bs=3 toks=700]"), std::tuple(Phase::Prefill, 700, 3));
    EXPECT_EQ(read("step[TARGET_VERIFY bs=4]"), std::tuple(Phase::Decode, -1, 4));
    EXPECT_EQ(read("execute_context_1(99999999999999999999)_generation_0(0)"), std::tuple(Phase::Prefill, -1, 1));
    for (const char* other : {"execute_context_0(0)_generation_0(0)", "execute_model", "execute_context_", "step[", ""})
        EXPECT_EQ(batchInName(other).phase, Phase::Unknown) << other;
}

TEST_F(Serving, PassesAreTheSameByRangesAndByKernels) {
    for (const bool isMarked : {true, false}) {
        ServingEngine engine;
        engine.marksPasses = isMarked;
        engine.run(prefillTurn)
            .run({})
            .run({.decodes = 5, .graphTokens = 8})
            .run({.decodes = 13, .mode = EngineTurn::Pieces, .graphTokens = 16})
            .run({.decodes = 0, .prompt = 6, .mode = EngineTurn::Eager})
            .run({.decodes = 40, .mode = EngineTurn::Eager});
        const QJsonValue passes = tablesOf(engine)["passes"];
        EXPECT_THAT(spelled(passes, {"phase", "tokens", "requests", "mode", "layers"}),
                    ElementsAre("prefill 512 1 pieces 4", "decode 8 8 graph 4", "decode 5 5 graph 4",
                                "decode 13 13 pieces 4", "prefill 6 1 eager 4", "decode 40 40 eager 4"));
        EXPECT_THAT(spelled(passes, {"source"}), Each(QString(isMarked ? "range" : "kernels")));
        EXPECT_EQ(passes[0]["device_ns"].toInteger(), ServingEngine::deviceTimeOf(prefillTurn) * microsecond);
        EXPECT_EQ(passes[1]["device_ns"].toInteger(), ServingEngine::deviceTimeOf({}) * microsecond);
        EXPECT_TRUE(passes[0]["idle_ns"].isNull());
        const QJsonArray byPhase =
            runCli({"ops", path("job"), "--by", "phase", "--format", "json"}).json()["rows"].toArray();
        EXPECT_THAT(spelled(byPhase, {"phase"}), UnorderedElementsAre("prefill", "decode"));
    }
}

TEST_F(Serving, AKernelTableAloneIsEnough) {
    const QString file = write("kernel_details.csv", ServingEngine().run(prefillTurn).run({}, 2).kernelTable());
    EXPECT_THAT(spelled(cliTables({"serving", file})["passes"], {"phase", "tokens"}),
                ElementsAre("prefill 512", "decode 8", "decode 8"));
}

TEST_F(Serving, WhatNothingTellsStaysUnknown) {
    ServingEngine engine;
    engine.marksPasses = engine.hasShapes = false;
    const QJsonObject tables = tablesOf(engine.run(prefillTurn).run({}, 2));
    EXPECT_THAT(spelled(tables["passes"], {"phase", "tokens"}), ElementsAre("? ?", "decode ?", "decode ?"));
    EXPECT_THAT(spelled(tables["phases"], {"tokens_per_s"}), Each(QString("?")));
    EXPECT_THAT(spelled(tables["memory"], {"bytes"}), ElementsAre("?"));
}

TEST_F(Serving, ARangeTellsAMixedPass) {
    const QJsonObject tables =
        tablesOf(ServingEngine().run({}).run({.prompt = 100, .mode = EngineTurn::Eager}).run({}));
    EXPECT_THAT(spelled(tables["passes"], {"phase", "tokens"}), ElementsAre("decode 8", "mixed 108", "decode 8"));
}

TEST_F(Serving, ADraftModelBelongsToThePassBeforeIt) {
    for (const bool isMarked : {true, false}) {
        ServingEngine engine;
        engine.marksPasses = isMarked;
        EXPECT_THAT(spelled(tablesOf(engine.run({.guesses = 2}, 3))["passes"], {"phase", "tokens", "layers", "cut"}),
                    ElementsAre("decode 24 4 false", "decode 24 4 false", "decode 24 4 false"));
    }
}

TEST_F(Serving, ACutPassIsInNoFigure) {
    QByteArrayList lines = ServingEngine().run({}, 4).kernelTable().split('\n');
    lines.resize(lines.size() - 13);
    const QJsonObject tables = cliTables({"serving", write("kernel_details.csv", lines.join('\n') + '\n')});
    EXPECT_THAT(spelled(tables["passes"], {"cut"}), ElementsAre("false", "false", "false", "true"));
    EXPECT_EQ(tables["phases"][0]["passes"].toInt(), 3);
}

TEST_F(Serving, GapsBetweenReplaysAreExplained) {
    using Engine = ServingEngine;
    const QJsonObject tables = tablesOf(Engine().run({}, 5));
    // Two launches end a gap: those of the sampler and of the inputs.
    EXPECT_EQ(decodeGaps(tables, "before_ns"),
              (QMap<QString, qint64>{{"sampling", Engine::sampleGap - Engine::latency + Engine::bookkeeping},
                                     {"scheduling", 300 - Engine::latency},
                                     {"graph-launch", Engine::graphStart},
                                     {"device", 2 * Engine::latency}}));
    EXPECT_EQ(decodeGaps(tables, "inside_ns"),
              (QMap<QString, qint64>{{"graph-update", Engine::layers * Engine::updateWait}}));
    EXPECT_EQ(tables["passes"][1]["idle_ns"].toInteger(),
              (Engine::sampleGap + Engine::bookkeeping + 300 + Engine::graphStart) * microsecond);
}

TEST_F(Serving, PiecesAndEagerModeHaveGapsOfTheirOwn) {
    using Engine = ServingEngine;
    const QMap<QString, qint64> pieces =
        decodeGaps(tablesOf(Engine().run({.mode = EngineTurn::Pieces}, 3)), "inside_ns");
    EXPECT_EQ(pieces["between-pieces"], Engine::layers * (Engine::launchGap - Engine::latency));
    EXPECT_EQ(pieces["graph-launch"], Engine::layers * Engine::graphStart);

    const QJsonObject tables = tablesOf(Engine().run({}, 3).run({.decodes = 40, .mode = EngineTurn::Eager}).run({}));
    EXPECT_EQ(rowWith(tables["gaps"].toArray(), {{"reason", "eager"}})["passes"].toInt(), 1);
    const QString text = QString(runCli({"serving", path("job"), "--lang", "en"}).output).simplified();
    EXPECT_THAT(text, mentions("fell back to eager mode: 1 of 5"));
    EXPECT_THAT(text, mentions("largest replayed pass (8)"));
}

TEST_F(Serving, DecodeHasItsPercentilesRateAndBytes) {
    using Engine = ServingEngine;
    const QJsonObject tables = tablesOf(Engine().run({}, 11).run({.scheduling = 1300}), {"--chip", "910B4"});
    const qint64 usual = Engine::deviceTimeOf({}) + Engine::layers * Engine::updateWait + Engine::sampleGap +
                         Engine::bookkeeping + 300 + Engine::graphStart;
    const QJsonValue decode = tables["phases"][0];
    EXPECT_EQ(decode["median_ns"].toInteger(), usual * microsecond);
    // Of eleven times, p99 lies nine tenths of the way from the tenth to the last.
    EXPECT_EQ(decode["p99_ns"].toInteger(), (usual + 900) * microsecond);
    EXPECT_NEAR(decode["tokens_per_s"].toDouble(), 11 * 8e6 / static_cast<double>(11 * usual + 1000), 0.5);

    const QJsonValue memory = tables["memory"][0];
    const double weights = 2.0 * 1024 * (Engine::layers * (3072 + 1024 + 8192 + 4096) + 32000);
    EXPECT_GT(memory["bytes"].toDouble(), weights);
    EXPECT_LT(memory["bytes"].toDouble(), weights * 1.03) << "The pool of the cache does not count";
    const double known = Engine::deviceTimeOf({}) - Engine::layers * Engine::small;
    EXPECT_NEAR(memory["known_share"].toDouble(), known / Engine::deviceTimeOf({}), 1e-6);
    EXPECT_NEAR(memory["roof_share"].toDouble(), memory["bytes"].toDouble() / (known * 1e-6) / 800e9, 1e-6);
}

TEST_F(Serving, ASlowReplicaIsNamed) {
    for (const int rank : {0, 1, 2}) {
        const QString folder = path(QString("job/engine%1_ascend_pt/").arg(rank));
        fixture::writeFile(folder + QString("profiler_info_%1.json").arg(rank), "{}");
        fixture::writeFile(folder + "ASCEND_PROFILER_OUTPUT/kernel_details.csv",
                           ServingEngine().run({.product = rank == 1 ? 300 : 100}, 4).kernelTable());
    }
    EXPECT_THAT(QString::fromUtf8(runCli({"serving", path("job"), "--lang", "en"}).output),
                testing::AllOf(mentions("The passes of 3 ranks"), mentions("Rank 1 decodes slowest")));
}

TEST_F(Serving, AJobThatDoesNotServeGetsOneSentence) {
    const Outcome outcome = runCli({"serving", "--sample", "--lang", "en"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.output, mentions("shows no serving"));
    EXPECT_THAT(cliTables({"serving", "--sample"})["passes"].toArray(), IsEmpty());
    EXPECT_THAT(htmlReport(openProfile(ServingEngine().run({}, 3).write(path("job")))), mentions("Mean decode pass"));
}

TEST_F(Serving, AnotherMixOfPassesIsNoChange) {
    const ServingEngine before =
        ServingEngine().run(prefillTurn).run({}, 12).run(prefillTurn).run({.decodes = 16, .product = 150}, 2);
    const ServingEngine after = ServingEngine().run(prefillTurn, 3).run({}, 3).run({.decodes = 16, .product = 150}, 9);
    const QJsonObject changes = onBoth("compare", before, after).json();
    EXPECT_THAT(spelled(changes["passes"], {"phase", "tokens", "change_ns", "baseline_calls", "candidate_calls"}),
                ElementsAre("decode 8 0 12 3", "decode 16 0 2 9", "prefill 512 0 2 3"));
    EXPECT_THAT(changes["summary"].toString(), mentions("Decode: a pass takes as long as before"));
    const QJsonObject products = rowWith(changes["kernels"].toArray(), {{"type", "MatMulV2"}, {"phase", "prefill"}});
    EXPECT_EQ(products["candidate_ns"].toInteger(),
              (ServingEngine::layers * 4 * 900 + ServingEngine::small) * microsecond);
    EXPECT_THAT(spelled(changes["kernels"], {"change_ns"}), Each(QString("0")));
    for (const char* standard : {"operator", "model"})
        EXPECT_EQ(onBoth("gate", before, after, {"--standard", standard}).status, 0) << standard;
}

TEST_F(Serving, ASlowerDecodeFailsBehindFewerPrefills) {
    const ServingEngine before = ServingEngine().run(prefillTurn).run({}, 4).run(prefillTurn, 3).run({}, 4);
    const ServingEngine after = ServingEngine().run(prefillTurn).run({.scheduling = 700}, 12);
    const Outcome outcome = onBoth("gate", before, after, {"--standard", "model"});
    EXPECT_EQ(outcome.status, 1);
    const QJsonArray checks = outcome.json()["checks"].toArray();
    EXPECT_EQ(rowWith(checks, {{"kind", "pass"}, {"case", "decode"}})["passed"], false);
    EXPECT_EQ(rowWith(checks, {{"kind", "pass"}, {"case", "prefill"}})["passed"], true);
    EXPECT_EQ(onBoth("compare", before, after).json()["passes"][0]["change_ns"].toInteger(), 400 * microsecond);
}

TEST_F(Serving, AGateDoesNotPassDecodeThatItCannotMatch) {
    const EngineTurn longPrefill{.decodes = 0, .prompt = 8192, .mode = EngineTurn::Eager, .product = 20'000};
    const ServingEngine before = ServingEngine().run(longPrefill).run({.decodes = 16}, 3);
    const ServingEngine after = ServingEngine().run(longPrefill).run({.decodes = 4}, 3);
    EXPECT_EQ(onBoth("gate", before, after).status, 3);
    EXPECT_EQ(onBoth("gate", before, after, {"--allow", "unmatched"}).status, 0);
}

TEST_F(Serving, ReplayedKernelsGetTheStacksOfTheirConstruction) {
    const QString job = ServingEngine().run({}, 3).write(path("job"));
    const QString built = ServingEngine().run(prefillTurn).build(8).build(16).write(path("built"));
    const auto countsOf = [](const Dataset& data) {
        QMap<QString, int> counts;
        for (const KernelRef ref : selectKernels(data, {}))
            if (data.at(&KernelTable::graph, ref) != noId && data.text(data.at(&KernelTable::type, ref)) == "SwiGlu")
                ++counts[data.text(data.at(&KernelTable::hostOperator, ref)) + ' ' +
                         data.frames(data.at(&KernelTable::stack, ref)).value(0)];
        return counts;
    };
    EXPECT_EQ(countsOf(openProfile(job)), (QMap<QString, int>{{" ", 12}}));
    const Dataset joined = openProfile(job, {.graphCapture = built});
    EXPECT_EQ(countsOf(joined), (QMap<QString, int>{{"aclnnSwiGlu /srv/model.py(7): runSwiGlu", 12}}));
    EXPECT_THAT(diagnosticCodes(joined), Contains("graph-capture"));

    edit("built/engine_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json", "\"item_id\":\"aclnnSwiGlu",
         "\"item_id\":\"aclnnGelu");
    const Dataset ofOtherModel = openProfile(job, {.graphCapture = built});
    EXPECT_EQ(countsOf(ofOtherModel), (QMap<QString, int>{{" ", 12}}));
    EXPECT_THAT(diagnosticCodes(ofOtherModel), Contains("unmatched-graphs"));

    EXPECT_EQ(failureOf([&] { openProfile(job, {.graphCapture = job}); }).code, "no-graphs");
    EXPECT_EQ(runCli({"serving", job, "--graph-capture", path("absent")}).status, 3);
    EXPECT_EQ(runCli({"serving", job, "--graph-capture", ""}).status, 2);
}

TEST_F(Serving, GraphsOfTheSameKernelsAreToldApartByTheirSize) {
    using fixture::traceSlice;
    // CUDA does not name what it launches.
    QJsonArray built;
    for (const int size : {8, 16, 32}) {
        const int start = size * 1000;
        const QJsonArray shapes{QJsonArray{size, 64}, QJsonArray{64, 128}};
        built << traceSlice("user_annotation", QString("capture_%1_FULL").arg(size), 50, 50, start, 500)
              << traceSlice("cuda_runtime", "cudaStreamBeginCapture", 50, 50, start + 10, 1)
              << traceSlice("cpu_op", "aten::mm", 50, 50, start + 20, 20,
                            {{"Input Dims", shapes}, {"Input type", QJsonArray{"float", "float"}}})
              << traceSlice("cuda_runtime", "cudaLaunchKernel", 50, 50, start + 25, 2, {{"correlation", size}})
              << traceSlice("cuda_runtime", "cudaStreamEndCapture", 50, 50, start + 100, 1);
    }
    fixture::addGpuWork(built, "kernel", "fill", 90'000, 5);
    const LoadOptions options{.graphCapture = write("built/trace.json", fixture::traceOf(built))};
    QJsonArray replay{traceSlice("cuda_runtime", "cudaGraphLaunch", 50, 50, 1010, 5, {{"correlation", 1}}),
                      traceSlice("kernel", "sgemm", 0, 7, 1020, 30, {{"correlation", 1}})};
    const Dataset unmarked = openProfile(write("unmarked/trace.json", fixture::traceOf(replay)), options);
    EXPECT_THAT(textsOf(unmarked, &KernelTable::hostOperator), ElementsAre("aten::mm"));
    EXPECT_THAT(textsOf(unmarked, &KernelTable::inputShapes), ElementsAre(""));
    EXPECT_THAT(diagnosticCodes(unmarked), Contains("ambiguous-graphs"));

    replay << traceSlice("user_annotation", "step[DECODE bs=11]", 50, 50, 1000, 100);
    const Dataset marked = openProfile(write("marked/trace.json", fixture::traceOf(replay)), options);
    EXPECT_THAT(textsOf(marked, &KernelTable::inputShapes), ElementsAre("16,64;64,128"));
}

} // namespace npulens
