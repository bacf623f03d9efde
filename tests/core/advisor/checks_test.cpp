#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/rendering.h"

#include <QJsonDocument>

namespace npulens {
namespace {

using fixture::Capture;
using Kernels = std::vector<fixture::Kernel>;

constexpr Ns us = 1000;
constexpr Ns ms = 1'000'000;

struct Scene {
    Capture capture;
    std::vector<fixture::Call> calls;
};

/// `scene(true)` is just past the check's threshold, and `scene(false)` just short of it.
struct Case {
    QString id;
    std::function<Scene(bool over)> scene;
    std::optional<Ns> lost;
    QString evidence;
};

fixture::Kernel after(Ns gap, fixture::Kernel kernel = {}) {
    kernel.gap = gap;
    return kernel;
}

/// Two kernels of 50 us, from 27 us on, with a gap in which the host may stall. The step lasts until the second ends.
Scene stalled(Ns gap, std::vector<fixture::HostEvent> events) {
    return {{.steps = {{{}, after(gap)}}, .hostWaitsForDevice = true, .hostEvents = std::move(events)}};
}

std::vector<fixture::HostEvent> series(fixture::HostEvent::Kind kind, const QStringList& names, Ns length = us) {
    std::vector<fixture::HostEvent> events;
    for (const QString& name : names)
        events.push_back({kind, name, 100 * us + std::ssize(events) * 2 * length, length});
    return events;
}

/// An all-reduce of 10 ms that begins 1 ms into the capture.
fixture::Call allReduce(double megabytes, double transit, const QString& transport = "HCCS", double elapsed = 10) {
    static int number = 0;
    return {{"g", "dp", {0, 1}, "allReduce", transport, megabytes},
            QString("hcom_allReduce__1_%1_1").arg(++number % 100),
            5,
            124.456789,
            elapsed,
            transit};
}

fixture::Kernel collective(Ns duration, std::vector<fixture::Piece> pieces = {}) {
    return {.type = "hcom_allReduce_", .duration = duration, .core = "HCCL", .pieces = std::move(pieces)};
}

Scene withMemory(std::vector<fixture::MemoryLevel> levels) {
    return {{.steps = std::vector<Kernels>(levels.size(), Kernels(1)), .memory = std::move(levels)}};
}

Scene of(Kernels kernels, std::vector<fixture::Call> calls = {}) {
    return {{.steps = {std::move(kernels)}}, std::move(calls)};
}

std::vector<Case> kernelCases() {
    return {
        {"dynamic-shape",
         [](bool over) {
             return of({{.state = "dynamic"}, {.state = over ? "dynamic" : "static"}});
         }},
        {"operator-no-bound",
         [](bool over) {
             return of({{.duration = over ? 20'001 : 20'000, .busyRatio = 0.8},
                        {.busyRatio = 0.3, .ratios = {{"aiv_mte2", 0.98}}}});
         },
         {},
         "20001"},
        {"block-dim",
         [](bool over) {
             return Scene{
                 {.steps = {{{.blocks = over ? 30 : 40}, {.core = "AI_VECTOR_CORE", .blocks = 80}}}, .cubeCores = 20}};
         },
         12'500, "30 blocks on 20 cores"},
        {"aicore-frequency",
         [](bool over) {
             return Scene{{.steps = {{{}}}, .megahertz = {{0, 800}, {10 * us, over ? 1710 : 1711}}, .cubeCores = 20}};
         },
         2500, "1710 of 1800"},
        {"cube-performance",
         [](bool over) {
             return of({{.inputShapes = over ? "5000,2500;2500,2500" : "5000,2499;2499,2500",
                         .outputShapes = "2500,2500",
                         .ratios = {{"aic_mte2", 0.5}}}});
         },
         {},
         "inner axis 2500"},
        {"attention-performance",
         [](bool over) {
             return of({{.type = over ? "FlashAttentionScore" : "Softmax",
                         .inputShapes = "4096,1,1536",
                         .outputShapes = "1,16,4096,8",
                         .ratios = {{"aic_mte2", 0.5}}}});
         },
         {},
         "head size 96"},
        {"vector-performance",
         [](bool over) {
             return of({{.duration = 990 * us},
                        {.type = "Add",
                         .duration = over ? 10 * us : 9 * us,
                         .core = "AI_VECTOR_CORE",
                         .busyRatio = 0.1,
                         .ratios = {{"aiv_mte2", 0.7}}}});
         },
         {},
         "bound by mte2"},
        {"layout-churn",
         [](bool over) {
             return of({{.duration = 950 * us}, {"TransData", over ? 50 * us : 49 * us}});
         },
         50 * us, "TransData"},
        {"frequent-aclnn", [](bool over) { return of(Kernels(over ? 20 : 19)); }, {}, "aclnnMatMul"},
        {"fusible-kernel-chain",
         [](bool over) {
             return of({{"Cast"}, {"LayerNorm", 90 * us}, {over ? "Cast" : "Add"}});
         },
         104 * us, "Cast › LayerNorm › Cast"},
        {"fusible-sequence",
         [](bool over) {
             Kernels kernels;
             for (int repeat = 0; repeat < (over ? 6 : 5); ++repeat)
                 kernels.insert(kernels.end(), {{"A"}, after(ms, {"B"}), after(ms, {"C"}), collective(50 * us)});
             return of(kernels);
         },
         12 * ms, "A › B › C"},
        {"step-jitter",
         [](bool over) {
             std::vector<Kernels> steps(5, {{.duration = 998 * us}});
             steps[2][0].duration = over ? 1198 * us : 1197 * us;
             return Scene{{.steps = steps}};
         },
         40 * us, "Compute grew by 200.00 us"},
    };
}

std::vector<Case> hostCases() {
    return {
        {"operator-compile",
         [](bool over) {
             return stalled(10 * ms,
                            series(fixture::HostEvent::Runtime, QStringList(over ? 20 : 19, "aclopCompileAndExecute")));
         },
         20 * us},
        {"operator-compile",
         [](bool over) {
             return stalled(9873 * us, series(fixture::HostEvent::Runtime, {"aclopCompileAndExecute"},
                                              over ? 300 * us : 299 * us));
         },
         300 * us},
        {"synchronize-stream",
         [](bool over) {
             Scene scene{{.steps = {Kernels(4, {.duration = us})}}};
             for (int launch = 0; launch < (over ? 3 : 2); ++launch)
                 scene.capture.hostEvents.push_back(
                     {fixture::HostEvent::Runtime, "aclrtSynchronizeStream", launch * 30 * us + 25 * us, 4 * us});
             return scene;
         },
         3 * 28 * us},
        {"host-sync-stall",
         [](bool over) {
             return Scene{{.steps = {{{.duration = 9823 * us}, after(over ? 100 * us : 99 * us)}},
                           .hostWaitsForDevice = true,
                           .hostEvents = {
                               {fixture::HostEvent::Runtime, "aclrtSynchronizeStreamWithTimeout", 100 * us, 9750 * us},
                               {fixture::HostEvent::Runtime, "aclrtSynchronizeDevice", 9973 * us, 20 * us}}}};
         },
         100 * us},
        {"sync-batchnorm",
         [](bool over) {
             Scene scene =
                 stalled(ms, series(fixture::HostEvent::Operator, QStringList(over ? 19 : 18, "SyncBatchNorm")));
             scene.capture.steps[0][0] = collective(50 * us);
             scene.capture.hostEvents.push_back({fixture::HostEvent::Operator, "SyncBatchNorm", us, 25 * us});
             scene.capture.steps[0][0].stack = QStringList{"a.py(1): f"};
             return scene;
         },
         50 * us},
        {"copy-wait",
         [](bool over) {
             return stalled(9873 * us,
                            series(fixture::HostEvent::Runtime, {"aclrtMemcpy"}, over ? 510 * us : 490 * us));
         },
         510 * us + 700, "aclrtMemcpy"}, // Every made-up capture begins with a copy of 700 ns.
        {"gc-pause",
         [](bool over) { return stalled(90 * ms, series(fixture::HostEvent::Collection, {"GC"}, over ? ms : ms - 1)); },
         ms},
        {"gc-pause",
         [](bool over) {
             return stalled(90 * ms, series(fixture::HostEvent::Collection, QStringList(over ? 5 : 4, "GC"), 200 * us));
         },
         ms},
        {"gc-suspected",
         [](bool over) {
             return of({{}, after(100 * ms), after(over ? 101 * ms : 100 * ms)});
         },
         201 * ms},
        {"slow-dataloader",
         [](bool over) {
             return stalled(900 * ms,
                            series(fixture::HostEvent::Operator, QStringList(over ? 5 : 4, "DataLoader"), 2 * ms));
         },
         10 * ms},
        {"slow-dataloader",
         [](bool over) {
             return stalled(9900 * us,
                            series(fixture::HostEvent::Operator, {"DataLoader"}, over ? 510 * us : 490 * us));
         },
         510 * us},
        {"gc-suspected", [](bool over) { return stalled(over ? 201 * ms : 200 * ms, {}); }, 201 * ms},
        {"gc-suspected",
         [](bool over) {
             return stalled(300 * ms, series(fixture::HostEvent::Runtime, QStringList(over ? 29 : 30, "aclrtMemcpy")));
         },
         300 * ms},
        {"slow-dataloader",
         [](bool over) {
             return stalled(500 * ms, {{fixture::HostEvent::Operator, "enumerate(DataLoader)#Iter.__next__", ms,
                                        over ? 10 * ms : 10 * ms - 1},
                                       {fixture::HostEvent::Operator, "inner dataloader", ms, 10 * ms - 1}});
         },
         10 * ms},
        {"memory-api",
         [](bool over) {
             return stalled(50 * ms, series(fixture::HostEvent::Runtime,
                                            {"aclrtFree", over ? "aclrtFree" : "aclMallocMemInner"}, 5 * ms));
         },
         10 * ms},
        {"affinity-optimizer",
         [](bool over) {
             return stalled(9 * ms,
                            series(fixture::HostEvent::Operator,
                                   {over ? "Optimizer.step#AdamW.step" : "Optimizer.step#NpuFusedAdamW.step"}, ms));
         },
         ms, "NpuFusedAdamW("},
        {"affinity-api",
         [](bool over) {
             return stalled(ms, series(fixture::HostEvent::Operator,
                                       {"aten::pow", "aten::mean", "aten::rsqrt", over ? "aten::mul" : "aten::div"}));
         },
         {},
         "npu_rms_norm"},
        {"launch-starved", [](bool over) { return of(Kernels(10, {.duration = over ? 26 * us : 27 * us})); },
         9 * 4 * us},
        {"environment",
         [](bool over) {
             return Scene{
                 {.steps = {{{}}},
                  .environment = {{"ACLNN_CACHE_LIMIT", over ? "9999" : "10000"}, {"ASCEND_GLOBAL_LOG_LEVEL", ""}}}};
         },
         {},
         "export ACLNN_CACHE_LIMIT"},
        {"memory-leak",
         [](bool over) {
             return withMemory({{100, 200}, {over ? 101 : 100, 200}, {102, 200}});
         },
         {},
         "2.00 MiB never released"},
        {"memory-fragmentation",
         [](bool over) {
             return withMemory({{100, 200}, {101, 200}, {100, over ? 210 : 209}});
         },
         {},
         "109.00 MiB above"},
    };
}

std::vector<Case> communicationCases() {
    return {
        {"collective-stall",
         [](bool over) {
             return of({{}, collective(11 * ms)}, {allReduce(20, over ? 1.99 : 2)});
         },
         8010 * us},
        {"collective-stall",
         [](bool over) {
             std::vector<fixture::Call> calls(over ? 6 : 5);
             std::ranges::generate(calls, [] { return allReduce(1, 0.1, "HCCS", 1); });
             return of({{}, collective(100 * ms)}, calls);
         },
         6 * 900 * us},
        {"small-packets",
         [](bool over) {
             return of({{.duration = 40 * ms}},
                       {allReduce(over ? 15 : 16, 1), allReduce(40, 2), allReduce(40, 2), allReduce(40, 2)});
         },
         250 * us, "25.0% are under 16.00 MB"},
        {"bandwidth-contention",
         [](bool over) { return of({{.duration = 5 * ms}}, {allReduce(18, over ? 1.26 : 1.24)}); }, 260 * us},
        {"rdma-retransmission",
         [](bool over) {
             return of({{.duration = 4200 * ms}},
                       {allReduce(20, over ? 4001 : 4000, "RDMA", 4100), allReduce(20, 1, "RDMA")});
         },
         4000 * ms},
        {"byte-alignment",
         [](bool over) {
             return of({collective(ms, {{over ? 513 : 511, 900}, {513, 900, true}, {51'200, 1000}})});
         },
         890},
        {"collective-extra-copy",
         [](bool over) {
             return of({collective(ms, {{4096}}), collective(ms, {{4096}}),
                        collective(over ? 1200 * us : 1199 * us, {{4096}, {4096, 150 * us, true}})});
         },
         150 * us},
    };
}

std::vector<Case> allCases() {
    std::vector<Case> cases;
    for (const std::vector<Case>& family : {kernelCases(), hostCases(), communicationCases()})
        cases.insert(cases.end(), family.begin(), family.end());
    return cases;
}

class EachCheck : public InFolder, public testing::WithParamInterface<Case> {
protected:
    QJsonObject adviceOn(const Scene& scene, bool asDatabase) const {
        const QTemporaryDir folder;
        (asDatabase ? fixture::writeDatabase : fixture::writeText)(scene.capture, folder.path());
        if (!scene.calls.empty())
            fixture::writeCalls({0, scene.calls}, folder.path(),
                                asDatabase ? fixture::Export::Database : fixture::Export::Text);
        const Dataset data = openProfile(folder.path());
        // With the other checks muted, no cause takes it in as a consequence.
        AdviceSettings settings{loadRules()};
        for (CheckInfo& check : settings.rules.checks)
            check.isMuted = &check != &settings.rules.checks[GetParam().id];
        const Advice advice = adviceOf(GetParam().id, data, settings);
        QJsonObject json = adviceJson(data, advice);
        json["own_ns"] = qint64{advice.findings.empty() ? 0 : ownFigureOf(advice.findings[0]).value_or(-1)};
        return json;
    }
};

} // namespace

INSTANTIATE_TEST_SUITE_P(Advisor, EachCheck, testing::ValuesIn(allCases()), [](const auto& info) {
    return QString(info.param.id).replace('-', '_').toStdString() + std::to_string(info.index);
});

TEST_P(EachCheck, FiresOnlyPastItsThresholdAndAlikeOnTextAndDatabase) {
    for (const bool over : {true, false}) {
        const Scene scene = GetParam().scene(over);
        const QJsonObject advice = adviceOn(scene, false);
        const QString json = QJsonDocument(advice).toJson();
        EXPECT_EQ(QString(QJsonDocument(adviceOn(scene, true)).toJson()), json);
        ASSERT_EQ(advice[over ? "findings" : "clean"].toArray().size(), 1) << over << json.toStdString();
        if (over) {
            EXPECT_EQ(advice["own_ns"].toInteger(), GetParam().lost.value_or(-1));
            EXPECT_THAT(json, mentions(GetParam().evidence));
            EXPECT_FALSE(json.contains(QRegularExpression(R"(\{\w+\})"))) << json.toStdString();
            for (const char* key : {"title", "summary", "remedy"})
                EXPECT_NE(advice["findings"][0][key].toString(), "") << key;
        }
    }
}

TEST_P(EachCheck, NamesTheDataThatItLacks) {
    const Advice advice = adviceOf(
        GetParam().id,
        openProfile(write("step_trace_time.csv", "Step,Computing,Communication(Not Overlapped),Free\n1,5,1,1\n")));
    ASSERT_EQ(advice.notRun.size(), 1);
    EXPECT_THAT(english(advice.notRun[0].reason), testing::AnyOf(mentions("No "), mentions("Too few")));
    EXPECT_THAT(advice.captureSnippet, mentions("ProfilerLevel.Level1"));
}

TEST(Checks, EveryOneIsTestedAndInTheManual) {
    QStringList tested{"aicpu-operator",      "slow-rank",      "slow-link",
                       "slow-parallel-group", "load-imbalance", "idle-device"};
    tested << "expert-imbalance"
           << "exposed-communication"
           << "stage-imbalance"
           << "pipeline-bubble"
           << "low-efficiency"
           << "unfused-loss"
           << "unfused-block";
    for (const Case& each : allCases())
        tested << each.id;
    for (const QString& id : loadRules().checks.keys()) {
        EXPECT_THAT(tested, Contains(id));
        EXPECT_THAT(readFile(NPULENS_SOURCE_DIR "/docs/checks.md"), mentions("| `" + id + "` |"));
    }
}

using Findings = InFolder;

TEST_F(Findings, AreOnePerCheckRankedByLossWithCheapOnesAsNotes) {
    for (int rank = 0; rank < 3; ++rank) {
        Scene scene = stalled(200 * ms - 100 * us,
                              {{fixture::HostEvent::Collection, "GC", ms, (rank + 1) * ms},
                               {fixture::HostEvent::Operator, "DataLoader", 20 * ms, rank == 2 ? ms : 30 * ms},
                               {fixture::HostEvent::Operator, "Optimizer.step#SGD.step", 60 * ms, 1999 * us}});
        scene.capture.rank = rank;
        fixture::writeText(scene.capture, path(QString("r%1_ascend_pt").arg(rank)));
    }
    std::vector<Finding> findings = advise(openProfile(path()), {}, {loadRules()}).findings;
    ASSERT_EQ(findings.at(0).id, "idle-device");
    findings.erase(findings.begin());
    ASSERT_GE(findings.size(), 3);
    EXPECT_THAT((QStringList{findings[0].id, findings[1].id, findings[2].id}),
                ElementsAre("slow-dataloader", "gc-pause", "affinity-optimizer"));
    EXPECT_THAT((std::array{findings[0].severity, findings[1].severity, findings[2].severity}),
                ElementsAre(Severity::High, Severity::Low, Severity::Note));
    EXPECT_THAT(findings[0].ranks, ElementsAre(0, 1));
    EXPECT_EQ(findings[1].lost, 3 * ms);
}

TEST_F(Findings, IncludeAMostlyIdleDeviceThatHasOnlyStepTimes) {
    const auto adviceOn = [this](const QByteArray& step) {
        return adviceOf(
            "idle-device",
            openProfile(write("step_trace_time.csv", "Step,Computing,Communication(Not Overlapped),Free\n" + step)));
    };
    const Finding finding = adviceOn("1,500,100,400\n").findings.at(0);
    EXPECT_EQ(finding.severity, Severity::High);
    EXPECT_EQ(finding.lost, 400 * us);
    EXPECT_EQ(adviceOn("1,501,100,399\n").passed.size(), 1);
}

TEST_F(Findings, CountAllIdleTimeHoweverManyTypesOfKernelEndIt) {
    // The gap before kernel n lasts n microseconds.
    QByteArray table = "Step Id,Name,Type,Accelerator Core,Start Time(us),Duration(us)\n";
    for (int kernel = 0, start = 0; kernel <= 1200; start += ++kernel + 1)
        table += QString("1,k,Type%1,AI_CORE,%2.125,1\n").arg(kernel).arg(1'760'000'000'000'000 + start).toUtf8();
    AdviceSettings settings{loadRules()};
    settings.onlyChecks = {"idle-device"};
    const Finding finding =
        adviceOf("idle-device", openProfile(write("kernel_details.csv", table)), settings).findings.at(0);
    EXPECT_EQ(finding.occurrences.at(0).count, 1200);
    const std::vector<Clue>& clues = finding.occurrences.at(0).clues;
    EXPECT_THAT(english(clues.at(0).what), mentions("other types"));
    EXPECT_EQ(clues.at(0).time, 200 * 201 / 2 * us);
    EXPECT_THAT(english(clues.at(1).what), mentions("Type1200"));
}

TEST_F(Findings, PutTheCauseOfIdleTimeFirstAndNameItsStep) {
    fixture::writeText({.steps = {{{}, after(ms)}, {{}, after(100 * ms)}, {{}, after(ms)}},
                        .hostWaitsForDevice = true,
                        .hostEvents = {{fixture::HostEvent::Collection, "GC", 10 * ms, 80 * ms}}},
                       path());
    const Dataset data = openProfile(path());
    EXPECT_THAT(adviceOf("gc-pause", data).findings.at(0).steps, ElementsAre(6));
    EXPECT_THAT(adviceOf("gc-pause", data).findings.at(0).consequences, Contains("idle-device"));
    EXPECT_THAT(adviceOf("idle-device", data).findings, IsEmpty());
}

TEST_F(Findings, LeaveSumsAloneUnderARaisedLimitUnlessAsked) {
    fixture::writeText(
        stalled(300 * ms, series(fixture::HostEvent::Operator, QStringList(20, "DataLoader"), 6 * ms)).capture,
        path("p"));
    const auto findingsUnder = [this](const QByteArray& limits) {
        const QString file = write("rules.yaml", "version: 1\nchecks:\n  slow-dataloader: {" + limits + "}\n");
        return adviceOf("slow-dataloader", openProfile(path("p")), {loadRules({file})}).findings;
    };
    EXPECT_EQ(findingsUnder("threshold_ms: 10").at(0).lost, 120 * ms);
    EXPECT_EQ(findingsUnder("threshold_ms: 25").size(), 0);
    EXPECT_EQ(findingsUnder("threshold_ms: 25, sum_ms: 120").size(), 1);
}

TEST_F(Findings, CountNoStallForASyncBeforeTheFirstKernel) {
    fixture::writeText(stalled(us, {{fixture::HostEvent::Runtime, "aclrtSynchronizeStream", 0, us}}).capture, path());
    EXPECT_EQ(adviceOf("host-sync-stall", openProfile(path())).passed.size(), 1);
}

TEST_F(Findings, GiveReplayedKernelsNoAdviceOnLaunches) {
    for (const bool replayed : {false, true}) {
        fixture::writeText(
            {.steps = {Kernels(60, {.duration = us, .graph = replayed ? std::optional(3) : std::nullopt})}}, path());
        for (const char* id : {"launch-starved", "frequent-aclnn", "fusible-sequence"})
            EXPECT_EQ(adviceOf(id, openProfile(path())).findings.size(), replayed ? 0 : 1) << id;
    }
}

TEST_F(Findings, PutASlowRankBeforeTheWaitingThatItCauses) {
    fixture::writeJob({.tensor = 1, .compute = [](int rank, int) { return rank == 1 ? 9.0 : 2.0; }}, path());
    const Finding top = advise(openProfile(path()), {}, {loadRules()}).findings.at(0);
    EXPECT_EQ(top.id, "slow-rank");
    EXPECT_THAT(top.consequences, Contains("collective-stall"));

    EXPECT_THAT(adviceOf("collective-stall", openProfile(path())).findings, IsEmpty());
}

TEST_F(Findings, ASlowGroupIsNamedWithItsRootCauseOnly) {
    const auto groupAdvice = [this](double compute) {
        fixture::writeJob({.compute = [compute](int rank, int) { return rank == 5 ? compute : 2.0; }}, path());
        AdviceSettings settings{loadRules()};
        settings.rules.checks["slow-rank"].isMuted = true;
        return adviceOf("slow-parallel-group", openProfile(path()), settings);
    };
    const Finding finding = groupAdvice(3).findings.at(0);
    EXPECT_THAT(adviceOf("slow-rank", openProfile(path())).findings.at(0).consequences,
                Contains("slow-parallel-group"));
    EXPECT_THAT(finding.ranks, ElementsAre(5));
    QStringList groups;
    for (const std::vector<Cell>& row : finding.evidence.at(0).rows)
        groups << english(std::get<Text>(row[0]));
    EXPECT_THAT(groups, UnorderedElementsAre("tp [4-7]", "dp [1, 5, 9, 13]"));
    EXPECT_EQ(groupAdvice(2.1).passed.size(), 1);
    EXPECT_EQ(adviceOf("slow-parallel-group", openProfile(path(), {.ranks = {5}})).notRun.size(), 1);
}

} // namespace npulens
