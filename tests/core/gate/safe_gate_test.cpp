#include "core/compare/compare.h"
#include "core/derive/steps/step_means.h"
#include "core/gate/gate.h"
#include "tests/support/gpu_fixture.h"
#include "tests/support/harness.h"

#include <QRegularExpression>

#include <random>

namespace npulens {
namespace {

/// Steps of eight matmuls, each after a gap, and one all-reduce. Times are in microseconds.
struct Training {
    int steps = 6;
    double matmul = 200;
    double gap = 10;
    double reduce = 800;
    double pause = 0; ///< Between steps.
    double noise = 0; ///< The standard deviation of each step's gaps and all-reduce, as a share.
    unsigned seed = 1;
    int slowStep = 0; ///< Its all-reduce takes ten times as long.

    QByteArray table() const {
        std::mt19937 random(seed);
        std::normal_distribution<double> normal;
        QString csv = "Step Id,Name,Type,Accelerator Core,Start Time(us),Duration(us)\n";
        double now = 1000;
        const auto add = [&](int step, const QString& names, double length) {
            csv += QString("%1,%2,%3,%4\n").arg(step).arg(names).arg(now, 0, 'f', 3).arg(length, 0, 'f', 3);
            now += length;
        };
        for (int step = 1; step <= steps; ++step) {
            const double factor = 1 + noise * normal(random);
            for (int call = 0; call < 8; ++call) {
                now += gap * factor;
                add(step, "mm,MatMul,AI_CORE", matmul * (1 + noise / 10 * normal(random)));
            }
            add(step, QString("hcom_allReduce__1_%1_1,hcom_allReduce_,COMMUNICATION").arg(step),
                reduce * factor * (step == slowStep ? 10 : 1));
            now += pause;
        }
        return csv.toUtf8();
    }
};

class SafeGate : public InFolder {
protected:
    QString capture(const QString& name, const Training& job = {}, int rank = 0) const {
        write(name + "/ASCEND_PROFILER_OUTPUT/kernel_details.csv", job.table());
        write(name + QString("/profiler_info_%1.json").arg(rank), "{}");
        return path(name);
    }

    Outcome gateOf(const QString& before, const QString& after, const QStringList& options = {}) const {
        return runCli(QStringList{"gate", path(before), path(after), "--format", "json"} + options);
    }

    /// Under the built-in standards, which must agree.
    bool passes(const Training& before, const Training& after) const {
        const std::array data{openProfile(capture("before", before)), openProfile(capture("after", after))};
        const std::array sides{Side{data[0]}, Side{data[1]}};
        const bool passed = gate(&sides, {m_standards[0]}, m_settings).passed();
        EXPECT_EQ(gate(&sides, {m_standards[1]}, m_settings).passed(), passed);
        return passed;
    }

    /// Not a pass for that reason alone, and a pass once it is allowed.
    void expectUnseen(const QString& before, const QString& after, const QString& id,
                      const QStringList& options = {}) const {
        const Outcome outcome = gateOf(before, after, options + QStringList{"--junit", path("gate.xml")});
        EXPECT_EQ(outcome.status, 3);
        EXPECT_EQ(outcome.json()["passed"], false);
        EXPECT_EQ(outcome.json()["unseen"][0]["id"], id);
        EXPECT_THAT(readFile(path("gate.xml")), testing::AllOf(mentions("<error"), mentions(id)));
        const Outcome allowed = gateOf(before, after, options + QStringList{"--allow", id});
        EXPECT_EQ(allowed.status, 0);
        EXPECT_THAT(allowed.json()["summary"].toString(), mentions("Allowed"));
    }

    static QByteArray gpuTrace(int steps = 4) {
        return fixture::kinetoTrace(std::vector<fixture::GpuKernel>(5, {"aten::mm", "gemm", 50'000}), steps);
    }

    /// The trace with the first `count` matches of `pattern` replaced.
    static QByteArray replaced(QString trace, const char* pattern, const char* by, int count) {
        for (const QRegularExpression expression(pattern); count-- > 0;) {
            const auto match = expression.match(trace);
            EXPECT_TRUE(match.hasMatch());
            trace.replace(match.capturedStart(), match.capturedLength(), by);
        }
        return trace.toUtf8();
    }

    std::array<Standard, 2> m_standards{loadStandard("operator"), loadStandard("model")};
    AdviceSettings m_settings{loadRules()};
};

} // namespace

TEST_F(SafeGate, ASlowerStepFailsWhateverMadeItSo) {
    EXPECT_TRUE(passes({}, {}));
    EXPECT_TRUE(passes({}, {.steps = 2}));
    EXPECT_TRUE(passes({.pause = 900}, {.steps = 1, .pause = 900}));
    EXPECT_TRUE(passes({}, {.reduce = 400}));
    EXPECT_FALSE(passes({}, {.gap = 30}));
    EXPECT_FALSE(passes({}, {.reduce = 950}));
    EXPECT_FALSE(passes({}, {.pause = 150}));
    EXPECT_FALSE(passes({.steps = 1}, {.steps = 1, .reduce = 1100}));
    for (const int step : {3, 6})
        EXPECT_FALSE(passes({.noise = 0.02}, {.noise = 0.02, .seed = 2, .slowStep = step})) << step;
}

TEST_F(SafeGate, ANoisyRerunPassesForAHundredSeeds) {
    for (unsigned seed = 1; seed <= 100; ++seed) {
        const Training before{.noise = 0.03, .seed = seed};
        EXPECT_TRUE(passes(before, {.noise = 0.03, .seed = seed + 1000})) << seed;
        if (seed % 10 == 0) {
            EXPECT_FALSE(passes(before, {.reduce = 1200, .noise = 0.03, .seed = seed + 1000})) << seed;
        }
    }
}

TEST_F(SafeGate, AStoredStandardInheritsTheStepCheckAndCanSwitchItOff) {
    capture("before");
    capture("after", {.pause = 800});
    const auto status = [&](const QByteArray& content) {
        return gateOf("before", "after", {"--standard", write("own.yaml", "version: 1\n" + content)}).status;
    };
    EXPECT_EQ(status("speed: {custom: [0.5, 0.5]}"), 1);
    EXPECT_EQ(status("step: off"), 0);
    // 2,480 us against 3,280.
    EXPECT_EQ(status("step: {ratio: 0.75}"), 0);
    EXPECT_EQ(status("step: {ratio: 0.76}"), 1);
}

TEST_F(SafeGate, AStepLastsUntilTheNextBegins) {
    capture("job", {.steps = 3, .pause = 500});
    const auto expectLengths = [this] {
        const Dataset data = openProfile(path("job"));
        const Rank& rank = data.profile().ranks[0];
        EXPECT_TRUE(rank.stepTimes[2].lacksTail);
        const StepTime mean = meanStepOf(stepsForMeans(rank, {}));
        EXPECT_EQ(mean.length(), (8 * 210 + 800 + 500) * 1000);
        EXPECT_EQ(mean.between, 510'000);
        EXPECT_EQ(mean.idleInside(), 70'000);
    };
    expectLengths();
    // A table whose rows end with their last kernel.
    write("job/ASCEND_PROFILER_OUTPUT/step_trace_time.csv",
          "Step,Computing,Communication(Not Overlapped),Free\n1,1600,800,70\n2,1600,800,70\n3,1600,800,70\n");
    expectLengths();
}

TEST_F(SafeGate, TheLengthOfACaptureChangesNoStep) {
    const Dataset many = openProfile(write("many.json", gpuTrace(10)));
    for (const int steps : {1, 2}) {
        const Dataset few = openProfile(write("few.json", gpuTrace(steps)));
        const Table step = compare({Side{few}, Side{many}}, {GroupKey::Type}, m_settings).step;
        EXPECT_EQ(std::get<Ns>(step.rows[0][5]), 1'100'000);
        for (const std::vector<Cell>& row : step.rows)
            EXPECT_EQ(std::get<Ns>(row[2]), 0);
    }
}

TEST_F(SafeGate, AStallBeforeTheFirstKernelIsPartOfItsStep) {
    const QByteArray loader =
        R"({"ph": "X", "cat": "user_annotation", "name": "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__",
        "pid": 900, "tid": 900, "ts": 1699999999700000, "dur": 300000},)";
    for (const int steps : {1, 3}) {
        const QByteArray trace = replaced(gpuTrace(steps), R"("ts": 1700000000000000, "dur": 1100)",
                                          R"("ts": 1699999999700000, "dur": 301100)", 1)
                                     .replace("\"traceEvents\": [", "\"traceEvents\": [" + loader);
        const Dataset data = openProfile(write("trace.json", trace));
        const Ns step = meanStepOf(stepsForMeans(data.profile().ranks[0], {})).length();
        const Ns saving = adviceOf("slow-dataloader", data).findings.at(0).lost.value_or(0);
        EXPECT_EQ(step, steps == 1 ? 301'100'000 : 1'100'000);
        EXPECT_LT(saving, step);
        EXPECT_EQ(saving == 300'000'000, steps == 1);
    }
}

TEST_F(SafeGate, LostTimingsAreNoPass) {
    write("before.json", gpuTrace());
    const char* kernel = R"("name": "gemm", "pid": 0, "tid": 7, "ts": 17\d+, "dur": 50)";
    for (const auto& [trace, code] :
         {std::pair(replaced(gpuTrace(), kernel, R"("name": "gemm", "pid": 0, "tid": 7, "ts": 0, "dur": 0)", 12),
                    "untimed-kernels"),
          {replaced(gpuTrace(), R"("dur": 50,)", R"("dur": 0,)", 2), "untimed-kernels"},
          {replaced(gpuTrace(), R"("cat": "kernel")", R"("cat": "gpu_user_annotation")", 1), "lost-kernels"},
          {gpuTrace().chopped(30), "truncated-trace"}}) {
        SCOPED_TRACE(code);
        QStringList codes = diagnosticCodes(openProfile(write("after.json", trace)));
        codes.removeAll("cut-step");
        EXPECT_THAT(codes, ElementsAre(code));
        expectUnseen("before.json", "after.json", "partial");
        const QString rules = write("rules.yaml", "version: 1\nchecks: {idle-device: {mute: true}}\n");
        const QStringList command{"advise", path("after.json"), "--fail-on", "high", "--rules", rules};
        EXPECT_EQ(runCli(command).status, 3);
        EXPECT_EQ(runCli(command + QStringList{"--allow", "partial"}).status, 0);
    }
}

TEST_F(SafeGate, ARowThatOnlyTheTraceHoldsIsALostKernel) {
    fixture::writeText({.steps = {{{"Add"}, {"Mul"}, {"Sub"}, {"Div"}}}}, path("job"));
    const QString table = "job/ASCEND_PROFILER_OUTPUT/kernel_details.csv";
    write(table, replaced(readFile(path(table)), R"(\n[^\n]*Mul[^\n]*)", "", 1));
    EXPECT_THAT(diagnosticCodes(openProfile(path("job"))), ElementsAre("lost-kernels"));
}

TEST_F(SafeGate, DamageThatCostsNoTimingPasses) {
    const QByteArray whole = gpuTrace();
    const QByteArray list = whole.mid(whole.indexOf('[')).chopped(1);
    const QByteArray recording =
        R"({"ph": "X", "cat": "cuda_runtime", "name": "cudaStreamBeginCapture", "pid": 900, "tid": 900, "ts": 1700000000000001, "dur": 1},
        {"ph": "X", "cat": "cuda_runtime", "name": "cudaLaunchKernel", "pid": 900, "tid": 900, "ts": 1700000000000003, "dur": 1, "args": {"correlation": 999}},
        {"ph": "X", "cat": "cuda_runtime", "name": "cudaStreamEndCapture", "pid": 900, "tid": 900, "ts": 1700000000000005, "dur": 1},)";
    write("before.json", whole);
    for (const QByteArray& trace :
         {list.chopped(1), QByteArray(list.chopped(1) + ",\n"), replaced(whole, "main", "ma\x01in", 1),
          replaced(whole, "main", "ma\"in", 1), QByteArray('[' + recording + list.mid(1))}) {
        write("after.json", trace);
        const Outcome outcome = gateOf("before.json", "after.json");
        EXPECT_EQ(outcome.status, 0) << outcome.errors.toStdString();
        EXPECT_EQ(outcome.json()["partial"], false);
    }
}

TEST_F(SafeGate, AMissingRankAnUnparsedCaptureAndAnUnknownDeviceAreNoPass) {
    for (const char* side : {"before", "after"})
        capture(QString(side) + "/host_1_20260101120000000_ascend_pt");
    expectUnseen("before", "after", "unknown-device", {"--device", "toaster"});
    EXPECT_EQ(gateOf("before", "after", {"--device", "800t_a2"}).status, 0);

    capture("before/host_2_20260101120000000_ascend_pt", {}, 1);
    expectUnseen("before", "after", "missing-ranks");
    EXPECT_EQ(gateOf("before", "after", {"--rank", "0"}).status, 0);
    EXPECT_EQ(gateOf("after", "before").status, 0);

    write("after/host_3_20260102120000000_ascend_pt/FRAMEWORK/torch.op_range", "raw");
    write("after/host_3_20260102120000000_ascend_pt/profiler_info_0.json", "{}");
    expectUnseen("before", "after", "unparsed", {"--rank", "0"});
}

TEST_F(SafeGate, MuchTimeInUnmatchedCasesIsNoPass) {
    capture("before");
    write("after.csv", Training().table().replace("MatMul", "Conv"));
    write("few.csv", replaced(Training().table(), "MatMul", "Conv", 4));
    expectUnseen("before", "after.csv", "unmatched");
    EXPECT_EQ(gateOf("before", "after.csv", {"--standard", "model"}).status, 3);
    EXPECT_EQ(gateOf("before", "few.csv").status, 0);
}

TEST_F(SafeGate, AnErrorReplacesAnEarlierJunitFileAndNothingElse) {
    capture("before");
    const QStringList junit{"--junit", path("gate.xml")};
    for (const auto& [after, options, word] :
         {std::tuple("absent", QStringList(), "absent"), {"before", {"--speed", "fast"}, "wrong-usage"}}) {
        EXPECT_EQ(gateOf("before", "before", junit).status, 0);
        EXPECT_THAT(readFile(path("gate.xml")), Not(mentions("<error")));
        EXPECT_NE(gateOf("before", after, options + junit).status, 0);
        EXPECT_THAT(readFile(path("gate.xml")), testing::AllOf(mentions("<error"), mentions(word)));
    }
    EXPECT_EQ(gateOf("before", "absent", {"--junit", write("notes.txt", "mine")}).status, 3);
    EXPECT_EQ(readFile(path("notes.txt")), "mine");
}

TEST_F(SafeGate, APersonalRuleFileChangesNothing) {
    const std::vector steps(5, std::vector<fixture::Kernel>{{"Add"}});
    fixture::writeText(
        {.steps = steps, .memory = {{1000, 6000}, {2000, 6000}, {3000, 6000}, {4000, 6000}, {5000, 6000}}},
        path("leak"));
    for (const char* rules : {"version: 1\nchecks: {memory-leak: {mute: true}}", "not: [rules"}) {
        write("settings/npulens/rules/mine.yaml", rules);
        EXPECT_EQ(runCapped({"gate", path("leak"), path("leak")}, {"XDG_CONFIG_HOME=" + path("settings")}).status, 1);
    }
}

} // namespace npulens
