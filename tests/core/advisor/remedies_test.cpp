#include "core/result/finding_tables.h"
#include "tests/core/advisor/manual_example.h"
#include "tests/support/gpu_fixture.h"
#include "tests/support/harness.h"

#include <QJsonDocument>

namespace npulens {
namespace {

using fixture::Capture;
using JobKernels = std::vector<fixture::Kernel>;

/// Short kernels that start as soon as they are launched, so that the device mostly waits for the host.
Capture starvedJob() {
    return {.steps = {JobKernels(60, {.type = "Add", .duration = 1000})}, .cannVersion = "8.3.RC1"};
}

Capture jobWithEvents(fixture::HostEvent::Kind kind, const QStringList& names, Ns length = 1000) {
    Capture capture{.steps = {{{}, {.gap = 90'000'000}}}, .hostWaitsForDevice = true};
    for (const QString& name : names)
        capture.hostEvents.push_back({kind, name, 100'000 + std::ssize(capture.hostEvents) * 2 * length, length});
    return capture;
}

fixture::Kernel aiCpuKernel(const QString& type, const QString& inputs, const QString& outputs = "FLOAT") {
    return {.type = type, .core = "AI_CPU", .inputDtypes = inputs, .outputDtypes = outputs};
}

class Remedies : public InFolder {
protected:
    /// `info` is added to profiler_info.json.
    QString folderOf(const Capture& capture, const QJsonObject& info = {}) {
        QString folder = path(QString::number(++m_captures));
        fixture::writeText(capture, folder);
        QJsonObject object = QJsonDocument::fromJson(readFile(folder + "/profiler_info_0.json")).object();
        for (const QString& key : info.keys())
            object[key] = info[key];
        writeFile(folder + "/profiler_info_0.json", QJsonDocument(object).toJson());
        return folder;
    }

    static QString wordsOf(const Advice& advice, Language language = Language::English) {
        QString words;
        for (const Finding& finding : advice.findings) {
            words += describeRemedies(finding.remedies).in(language) + '\n';
            for (const Culprit* culprit : costliestCulprits(finding))
                words += Text::sentences(culprit->explanation.causes).in(language) +
                         describeRemedies(culprit->explanation.remedies).in(language) + '\n';
        }
        return words;
    }

    /// Of one check, or of all.
    QString tried(const Capture& capture, const QString& id = {}, const QJsonObject& info = {}) {
        const Dataset data = openProfile(folderOf(capture, info));
        return wordsOf(id.isEmpty() ? advise(data, {}, settings) : adviceOf(id, data, settings));
    }

    AdviceSettings settings{loadRules()};

private:
    int m_captures = 0;
};

} // namespace

TEST_F(Remedies, SayForWhatTheyHoldAlsoInJson) {
    const Outcome outcome = runCli({"advise", folderOf(starvedJob()), "--format", "json"});
    QJsonObject graph;
    for (const auto finding : outcome.json().value("findings").toArray())
        for (const auto remedy : finding.toObject().value("remedies").toArray()) {
            EXPECT_TRUE(remedy.toObject().value("holds_for").isObject());
            if (remedy.toObject().value("id") == "npu-graph")
                graph = remedy.toObject().value("holds_for").toObject();
        }
    EXPECT_EQ(graph,
              QJsonObject({{"framework", "torch_npu"}, {"from", "2.1"}, {"to", "2.12"}, {"cann_from", "8.1.RC1"}}));
    EXPECT_THAT(tried(starvedJob()), mentions("Applies to torch_npu 2.1 to 2.12, with CANN 8.1.RC1 or later."));
}

TEST_F(Remedies, AreWithheldFromOlderVersionsButNotFromNewer) {
    Capture capture = starvedJob();
    EXPECT_THAT(tried(capture, {}, {{"torch_npu_version", "2.13.0.post1"}}), mentions("NPUGraph"));
    EXPECT_THAT(tried(capture, {}, {{"torch_npu_version", "1.11.0"}}), Not(mentions("NPUGraph")));
    capture.cannVersion = "8.0.RC2";
    EXPECT_THAT(tried(capture), mentions("CPU_AFFINITY_CONF"));
    EXPECT_THAT(tried(capture), Not(testing::AnyOf(mentions("NPUGraph"), mentions("TASK_QUEUE_ENABLE"))));
}

TEST_F(Remedies, NeverPairGraphCaptureWithTheSecondTaskQueueLevel) {
    Capture capture = starvedJob();
    EXPECT_THAT(tried(capture), testing::AllOf(mentions("NPUGraph"), Not(mentions("TASK_QUEUE_ENABLE=2"))));
    capture.environment = {{"TASK_QUEUE_ENABLE", "2"}, {"CPU_AFFINITY_CONF", "2,npu0:0-3"}};
    EXPECT_THAT(tried(capture), Not(testing::AnyOf(mentions("NPUGraph"), mentions("export"))));
    capture = starvedJob();
    capture.steps[0].back().type = "GeluGrad";
    EXPECT_THAT(tried(capture), testing::AllOf(Not(mentions("NPUGraph")), mentions("TASK_QUEUE_ENABLE=2")));
}

TEST_F(Remedies, ForGapsBetweenReplaysAreNeitherGraphsNorWhatBreaksThem) {
    Capture capture = starvedJob();
    capture.steps[0][30].graph = 3;
    for (const char* id : {"launch-starved", "fusible-sequence"}) {
        const QString words = tried(capture, id);
        EXPECT_THAT(words, mentions("between their replays"));
        EXPECT_FALSE(words.contains(QRegularExpression("NPUGraph|torch.compile|graph mode|TASK_QUEUE")));
    }
}

TEST_F(Remedies, NameNothingOfPyTorchToAMindSporeUser) {
    Capture capture = starvedJob();
    capture.steps[0].insert(
        capture.steps[0].end(),
        {aiCpuKernel("IndexPut", "DOUBLE;BOOL;DOUBLE"), aiCpuKernel("Sort", "INT64"), {"Transpose"}, {"TransData"}});
    capture.environment = {{"PYTORCH_NPU_ALLOC_CONF", ""}};
    const QRegularExpression pyTorch(R"(torch|\.npu\(|TASK_QUEUE|CPU_AFFINITY|gc_detect|AiCMetrics)",
                                     QRegularExpression::CaseInsensitiveOption);
    EXPECT_TRUE(tried(capture).contains(pyTorch));
    const Advice advice = advise(openProfile(folderOf(capture, {{"ms_version", "2.7.1"}})), {}, settings);
    const QString words = wordsOf(advice) + advice.captureSnippet;
    EXPECT_FALSE(words.contains(pyTorch)) << words.toStdString();
    for (const char* part : {"mindspore.jit", "from mindspore import", "Sort the keys as float32"})
        EXPECT_THAT(words, mentions(part));
    for (const NotRun& check : advice.notRun)
        EXPECT_THAT(english(check.reason), Not(mentions("gc_detect")));
}

TEST_F(Remedies, KnowMindSporeByItsKernelNames) {
    const Dataset data =
        openProfile(write("kernel_details.csv", "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n"
                                                "Default/network/IndexPut-op1,IndexPut,AI_CPU,5,30\n"));
    EXPECT_THAT(wordsOf(advise(data, {}, settings)),
                testing::AllOf(mentions("other operators"), Not(mentions("torch"))));
}

TEST_F(Remedies, NameNothingOfTorchNpuOnAGpu) {
    const QString rules = write("rules.yaml", R"(version: 1
checks: {any: {match: {type: "*"}, title: Any}}
remedies:
  no-jit: {checks: [any], unless: []}
  detach: {checks: [any]}
  device-health: {checks: [any]}
)");
    const Dataset data = openProfile(write("gpu/trace.json", fixture::kinetoTrace({{"aten::mm", "gemm", 5000}}, 2)));
    const QString words = wordsOf(advise(data, {}, {loadRules({rules})}));
    EXPECT_THAT(words, testing::AllOf(mentions("loss.detach()"), Not(mentions("npu"))));
}

TEST_F(Remedies, ProposeNoDtypeThatTheModelHas) {
    const auto words = [this](const QString& dtype) {
        return tried({.steps = {{{.inputDtypes = dtype + ';' + dtype, .ratios = {{"aic_mte2", 0.5}}},
                                 {.type = "Cast", .core = "AI_VECTOR_CORE", .inputDtypes = "DT_BF16"}}}});
    };
    EXPECT_THAT(words("DT_BF16"), testing::AllOf(mentions("already run in low precision"), Not(mentions("bfloat16"))));
    EXPECT_THAT(words("FLOAT"), testing::AllOf(mentions("autocast"), Not(mentions("already run in low precision"))));
}

TEST_F(Remedies, TurnOffOnlyTheFormatsAndCompilationThatAreOn) {
    const auto churn = [this](const QString& name) {
        return tried({.steps = {{{}, {.type = "TransData", .name = name}}}}, "layout-churn");
    };
    EXPECT_THAT(churn("trans_TransData_0"), mentions("allow_internal_format"));
    EXPECT_THAT(churn("aclnnMatmul_TransData_TransData"), Not(mentions("allow_internal_format")));
    Capture capture = jobWithEvents(fixture::HostEvent::Runtime, QStringList(20, "aclopCompileAndExecute"));
    EXPECT_THAT(tried(capture, "operator-compile"), testing::AllOf(mentions("shapes"), Not(mentions("jit_compile"))));
    capture.steps[0][0].name = capture.steps[0][1].name = "MatMul1";
    EXPECT_THAT(tried(capture, "operator-compile"), mentions("jit_compile=False"));
}

TEST_F(Remedies, RespectTheAllocatorsOptions) {
    const auto words = [this](const QString& options) {
        Capture capture = jobWithEvents(fixture::HostEvent::Runtime, {"aclrtFree"}, 11'000'000);
        capture.environment = {{"PYTORCH_NPU_ALLOC_CONF", options}};
        return tried(capture);
    };
    EXPECT_THAT(words(""), mentions("CONF=expandable_segments:True"));
    EXPECT_THAT(words("page_size:1g, expandable_segments:False"),
                mentions("CONF=page_size:1g,expandable_segments:True"));
    EXPECT_THAT(words("a;reboot"), Not(mentions("reboot")));
    for (const char* options :
         {"expandable_segments: True", "max_split_size_mb:64", "garbage_collection_threshold:0.6"})
        EXPECT_THAT(words(options), testing::AllOf(mentions("cache"), Not(mentions("expandable")))) << options;
}

TEST_F(Remedies, ForOneVariableHideNoOther) {
    EXPECT_THAT(
        tried({.steps = {{{}}},
               .environment = {{"ACLNN_CACHE_LIMIT", ""}, {"PYTORCH_NPU_ALLOC_CONF", "expandable_segments:True"}}}),
        testing::AllOf(mentions("export ACLNN_CACHE_LIMIT"), Not(mentions("expandable"))));
}

TEST_F(Remedies, UnsetNoVariableThatIsUnset) {
    Capture capture{.steps = {JobKernels(4, {.duration = 1000})}};
    for (Ns launch = 0; launch < 3; ++launch)
        capture.hostEvents.push_back(
            {fixture::HostEvent::Runtime, "aclrtSynchronizeStream", launch * 30'000 + 25'000, 4000});
    for (const QString value : {"", "0", "1"}) {
        capture.environment = {{"ASCEND_LAUNCH_BLOCKING", value}};
        EXPECT_EQ(tried(capture, "synchronize-stream").contains("unset ASCEND_LAUNCH_BLOCKING"), value == "1");
    }
}

TEST_F(Remedies, OfferAFusedOptimizerOnlyWhereThereIsNoneAndItWorks) {
    const auto words = [this](const QString& optimizer, const QString& dtype, const QString& inside) {
        return tried(
            {.steps = {{{.inputDtypes = dtype}}},
             .cannVersion = "8.3.RC1",
             .hostEvents = {{fixture::HostEvent::Operator, "Optimizer.step#" + optimizer + ".step", 1000, 28'000},
                            {fixture::HostEvent::Operator, inside, 27'000, 100}}},
            "affinity-optimizer");
    };
    EXPECT_THAT(words("AdamW", "FLOAT", "aten::mul_"), mentions("NpuFusedAdamW("));
    EXPECT_EQ(words("AdamW", "FLOAT", "aten::_fused_adamw_"), "");
    EXPECT_THAT(words("AdamW", "DT_BF16", "aten::mul_"),
                testing::AllOf(mentions("fused=True"), Not(mentions("NpuFused"))));
    EXPECT_EQ(words("Adadelta", "DT_BF16", "aten::mul_"), "");
}

TEST_F(Remedies, OfferNoDeprecatedApiAndNoFusedKernelThatRuns) {
    for (const QStringList& names : {QStringList{"aten::silu"}, {"aten::mish"}, {"aten::permute", "aten::reshape"}})
        EXPECT_EQ(tried(jobWithEvents(fixture::HostEvent::Operator, names), "affinity-api"), "");
    Capture capture = jobWithEvents(fixture::HostEvent::Operator, {"aten::rsqrt", "aten::mul"});
    EXPECT_THAT(tried(capture, "affinity-api"), mentions("npu_rms_norm("));
    capture.steps[0][0].type = "RmsNorm";
    EXPECT_THAT(tried(capture, "affinity-api"),
                testing::AllOf(mentions("RmsNorm already runs elsewhere"), Not(mentions("npu_rms_norm"))));
}

TEST_F(Remedies, OfferWorkersOnlyToALoaderWithout) {
    const auto words = [this](const QString& kind) {
        return tried(jobWithEvents(fixture::HostEvent::Operator,
                                   {"enumerate(DataLoader)#_" + kind + "DataLoaderIter.__next__"}, 20'000'000));
    };
    EXPECT_THAT(words("SingleProcess"), mentions("num_workers"));
    EXPECT_THAT(words("MultiProcessing"),
                testing::AllOf(mentions("already has worker processes"), Not(mentions("num_workers"))));
}

TEST_F(Remedies, SortIntegersAsFloats) {
    const QString integers = tried({.steps = {{aiCpuKernel("Sort", "INT32", "INT32;INT64")}}}, "aicpu-operator");
    EXPECT_THAT(integers, testing::AllOf(mentions("ids.float()"), mentions("2^24"), Not(mentions("allows these"))));
    EXPECT_THAT(tried({.steps = {{aiCpuKernel("Sort", "FLOAT", "FLOAT;INT64")}}}, "aicpu-operator"),
                Not(mentions("float()")));
}

TEST_F(Remedies, WidenAMaskAndTakeItForNoIndex) {
    const QString masked = tried({.steps = {{aiCpuKernel("IndexPut", "FLOAT;BOOL;FLOAT")}}}, "aicpu-operator");
    EXPECT_THAT(masked, testing::AllOf(mentions("torch.where(wide,"), mentions("x.dim() - mask.dim()"),
                                       Not(mentions("scatter_"))));
    EXPECT_THAT(tried({.steps = {{aiCpuKernel("IndexPut", "FLOAT;FLOAT;INT64")}}}, "aicpu-operator"),
                mentions("scatter_"));
}

TEST_F(Remedies, HaveTheirCommentsInEachLanguage) {
    const Rules& rules = settings.rules;
    QStringList samples;
    for (const RemedyRule& remedy : rules.remedies)
        samples << remedy.code;
    for (const Rewrite& rewrite : rules.aiCpu.rewrites)
        samples << rewrite.before << rewrite.after;
    // Such a comment is only the names of a version and a core.
    samples.removeIf([](const QString& sample) { return sample.contains("# CANN"); });
    samples = samples.filter("#");
    ASSERT_GT(samples.size(), 20);
    for (const QString& sample : samples) {
        EXPECT_FALSE(english(rules.code(sample)).contains(QRegularExpression(R"(# \{|\p{Han})")));
        for (const QString& line : rules.code(sample).in(Language::Chinese).split('\n').filter("#"))
            EXPECT_TRUE(line.contains(QRegularExpression(R"(#.*\p{Han})"))) << line.toStdString();
    }
}

TEST_F(Remedies, GiveWayToTheCodeOfARuleFile) {
    settings.rules = loadRules({write("a.yaml", R"(version: 1
checks:
  launch-starved: {code: "ours({x})  # {y}"}
  layout-churn: {examples: {Transpose: our_transpose()}}
  affinity-api: {examples: {torch_npu.npu_silu: our_silu()}, sequences: {torch_npu.npu_silu: silu}}
  environment: {must_contain: {PYTORCH_NPU_ALLOC_CONF: "max_split_size_mb:32"}, settings: {PYTORCH_NPU_ALLOC_CONF: ours.sh}}
)")});
    EXPECT_THAT(tried(starvedJob(), "launch-starved"),
                testing::AllOf(mentions("ours({x})  # {y}"), Not(mentions("NPUGraph")), Not(mentions("Applies to"))));
    EXPECT_THAT(tried({.steps = {{{"Transpose"}}}}, "layout-churn"),
                testing::AllOf(mentions("our_transpose()"), Not(mentions("w.T"))));
    EXPECT_THAT(tried(jobWithEvents(fixture::HostEvent::Operator, {"aten::silu"})), mentions("our_silu()"));
    EXPECT_THAT(tried({.steps = {{{}}}, .environment = {{"PYTORCH_NPU_ALLOC_CONF", "max_split_size_mb:64"}}}),
                mentions("ours.sh"));
}

TEST_F(Remedies, OfTheManualWorkAndMistakesInThemAreErrors) {
    settings.rules = loadRules({write("a.yaml", manualExampleWith("cpu-affinity"))});
    EXPECT_THAT(tried(starvedJob(), "launch-starved"),
                testing::AllOf(mentions("bind_cores.sh  # once"), Not(mentions("CPU_AFFINITY_CONF"))));
    for (const QByteArray entry :
         {"{text: t}", "{checks: [gc-pause]}", "{checks: [slow-rank], text: t}",
          "{checks: [gc-pause], text: t, when: [graph]}", "{checks: [gc-pause], text: t, excludes: [none]}",
          "{checks: [gc-pause], text: t, holds_for: {framework: jax}}",
          "{checks: [gc-pause], text: t, holds_for: {framework: PyTorch, from: new}}"})
        EXPECT_EQ(failureOf([&] { loadRules({write("b.yaml", "version: 1\nremedies: {ours: " + entry + "}")}); }).code,
                  "bad-rules")
            << entry.toStdString();
}

TEST_F(Remedies, RestOnThePipesThatAreBusy) {
    const auto detail = [this](const QString& id, const fixture::Kernel& kernel) {
        const Advice advice = adviceOf(id, openProfile(folderOf({.steps = {{kernel}}})));
        return english(advice.findings.at(0).occurrences.at(0).clues.at(0).detail);
    };
    const auto ofVector = [&](double vec, double in, double out) {
        return detail("vector-performance", {.type = "Exp",
                                             .core = "AI_VECTOR_CORE",
                                             .busyRatio = vec,
                                             .ratios = {{"aiv_mte2", in}, {"aiv_mte3", out}}});
    };
    EXPECT_EQ(ofVector(0.04, 0.998, 0.5), "bound by mte2 (99.8%)");
    EXPECT_EQ(ofVector(0.95, 0.72, 0.1), "bound by vec (95.0%)");
    EXPECT_EQ(ofVector(0.04, 0.6, 0.3), "bound by mte2 (60.0%), mte3 (30.0%) together");
    EXPECT_EQ(ofVector(0.04, 0.5, 0.3), "headroom: mte2 is at 50.0%");
    EXPECT_EQ(detail("attention-performance",
                     {.type = "FlashAttentionScore", .busyRatio = 0.9, .ratios = {{"aic_mte2", 0.3}}}),
              "bound by mac (90.0%)");
}

} // namespace npulens
