#include "core/gate/gate.h"
#include "tests/support/harness.h"

#include <random>

namespace npulens {
namespace {

/// A kernel table without steps, which remembers the step that each row should get. Times are in microseconds.
struct Inference {
    struct Pass {
        int step = noId;
        int layers = 6;
        int tokens = 1;
        double slowdown = 1;
        int from = 0; ///< It is cut to these kernels.
        int to = 1000;
    };

    double pause = 0; ///< Before each pass.
    QString csv = "Name,Type,Accelerator Core,Start Time(us),Duration(us),Input Shapes\n";
    std::vector<std::int32_t> steps;
    double now = 1000;

    void kernel(const QString& type, int step = noId, double length = 10, int tokens = 1) {
        const bool communicates = type == "AllReduce";
        csv += QString("%1,%2,%3,%4\n")
                   .arg(communicates ? QString("hcom_allReduce__7_%1_1,N/A,COMMUNICATION").arg(steps.size())
                                     : type + ',' + type + ",AI_CORE")
                   .arg(now, 0, 'f', 3)
                   .arg(length, 0, 'f', 3)
                   .arg(tokens);
        now += length + 2;
        steps.push_back(step);
    }

    Inference& add(const Pass& pass) {
        QStringList types{"Gather"};
        for (int layer = 0; layer < pass.layers; ++layer)
            types << "Norm"
                  << "MatMul"
                  << "Attention"
                  << "MatMul"
                  << "AllReduce"
                  << "Add";
        types << "Norm"
              << "MatMul"
              << "ArgMax";
        now += pause;
        for (const QString& type : types.mid(pass.from, pass.to - pass.from))
            kernel(type, pass.step, 10 * pass.slowdown, pass.tokens);
        return *this;
    }

    Inference& repeat(int count, int layers = 6) {
        for (int step = 1; step <= count; ++step)
            add({step, layers});
        return *this;
    }
};

class FoundPasses : public InFolder {
protected:
    Dataset open(const Inference& job, const QString& name = "job") const {
        return openProfile(write(name + "/kernel_details.csv", job.csv.toUtf8()));
    }

    void expectSteps(const Inference& job) const { EXPECT_EQ(columnOf(open(job), &KernelTable::step), job.steps); }

    bool passesGate(const Inference& before, const Inference& after, const QString& standard) const {
        open(before, "before");
        open(after, "after");
        const int status = runCli({"gate", path("before"), path("after"), "--standard", standard}).status;
        EXPECT_LE(status, 1);
        return status == 0;
    }
};

} // namespace

TEST_F(FoundPasses, AreWholeForwardsAndAreAnnounced) {
    for (const int count : {2, 3, 11})
        for (const double pause : {0, 300})
            expectSteps(Inference{pause}.repeat(count));
    const Dataset data = open(Inference{300}.repeat(4));
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("found-passes"));
    // 40 kernels of 10 us, each followed by 2 us, and the pause.
    EXPECT_EQ(data.profile().ranks[0].stepTimes.at(1).length(), 780'000);
    EXPECT_THAT(runCli({"info", path("job")}).output, mentions("found as repeating passes"));
}

TEST_F(FoundPasses, AreNeverTheLayersOfOneForward) {
    for (const int layers : {2, 12, 80}) {
        expectSteps(Inference().add({.layers = layers}));
        expectSteps(Inference().add({.layers = layers, .from = 1}));
        expectSteps(Inference().add({.layers = layers, .to = 1 + 6 * layers}));
        expectSteps(Inference().add({.layers = layers}).add({.layers = layers, .to = 3 * layers}));
        expectSteps(Inference().add({.layers = layers, .tokens = 512, .slowdown = 9}).add({.layers = layers}));
    }
}

TEST_F(FoundPasses, LeaveOutWarmUpsAndPrefills) {
    for (const double pause : {0, 300}) {
        expectSteps(Inference{pause}.add({.slowdown = 5}).repeat(5));
        expectSteps(Inference{pause}.add({.tokens = 16}).repeat(5));
        expectSteps(Inference{pause}.add({.tokens = 512, .slowdown = 9}).add({.tokens = 99, .slowdown = 3}).repeat(7));
        Inference initialised{pause};
        for (const char* type : {"Fill", "Random", "Fill"})
            initialised.kernel(type);
        expectSteps(initialised.repeat(4));
    }
}

TEST_F(FoundPasses, LeaveOutCutPasses) {
    std::mt19937 random(5);
    for (int round = 0; round < 25; ++round) {
        const int from = 3 + static_cast<int>(random() % 30);
        const int to = 3 + static_cast<int>(random() % 30);
        SCOPED_TRACE(testing::Message() << from << ' ' << to);
        expectSteps(Inference().add({.from = from}).repeat(4));
        expectSteps(Inference().repeat(4).add({.to = to}));
        // Two cuts at the same place look like none.
        if (from != to)
            expectSteps(Inference{300}.add({.from = from}).repeat(4).add({.to = to}));
    }
}

TEST_F(FoundPasses, AreNotMergedByAKernelThatRunsNowAndThen) {
    Inference job;
    for (int step = 1; step <= 20; ++step) {
        job.add({.step = step, .to = 20});
        if (step == 3 || step == 9 || step == 16)
            job.kernel("Log", step);
        job.add({.step = step, .from = 20});
    }
    expectSteps(job);
}

TEST_F(FoundPasses, BearASecondStreamThatInterleavesFreely) {
    std::mt19937 random(9);
    Inference job;
    for (int step = 1; step <= 6; ++step) {
        const int at = 2 + static_cast<int>(random() % 35);
        job.add({.step = step, .to = at});
        job.now -= 8;
        job.kernel("Prefetch", step, 4);
        job.add({.step = step, .from = at});
    }
    expectSteps(job);
}

TEST_F(FoundPasses, HaveOneNumberOnAllRanksOrNone) {
    const auto stepsOf = [this](const Inference& first, const Inference& second) {
        for (const auto& [rank, job] : {std::pair(0, &first), {1, &second}}) {
            write(QString("r%1/ASCEND_PROFILER_OUTPUT/kernel_details.csv").arg(rank), job->csv.toUtf8());
            write(QString("r%1/profiler_info_%1.json").arg(rank), "{}");
        }
        return openProfile(path()).profile().steps();
    };
    EXPECT_THAT(stepsOf(Inference().repeat(4), Inference().add({.slowdown = 5}).repeat(3)), ElementsAre(1, 2, 3));
    EXPECT_THAT(stepsOf(Inference().repeat(4), Inference().repeat(3).add({.to = 9})), IsEmpty());
    EXPECT_THAT(stepsOf(Inference().repeat(4), Inference().add({})), IsEmpty());
}

TEST_F(FoundPasses, LetTheGateTellMoreWorkFromALongerCapture) {
    const auto request = [](double prefill, int decodes) {
        return Inference().add({.tokens = 512, .slowdown = prefill}).repeat(decodes);
    };
    for (const char* standard : {"operator", "model"}) {
        EXPECT_TRUE(passesGate(Inference().repeat(4), Inference().repeat(9), standard));
        EXPECT_FALSE(passesGate(Inference().repeat(4), Inference().repeat(4, 9), standard));
        EXPECT_TRUE(passesGate(request(9, 8), request(9, 4), standard));
        EXPECT_FALSE(passesGate(request(9, 8), request(14, 8), standard));
    }
}

TEST_F(FoundPasses, HideNothingThatLiesOutsideThem) {
    open(Inference{300}.add({.tokens = 512, .slowdown = 9}).repeat(8), "before");
    Inference sorting{300};
    sorting.csv += "Sort,Sort,AI_CPU,1000,50000,7\n";
    sorting.now += 50'002;
    ASSERT_TRUE(open(sorting.add({.tokens = 512, .slowdown = 9}).repeat(8), "after").profile().hasFoundSteps);
    EXPECT_NE(runCli({"gate", path("before"), path("after"), "--standard", "model"}).status, 0);
    EXPECT_EQ(runCli({"advise", path("after"), "--fail-on", "high"}).status, 1);
    const Advice advice = adviceOf("aicpu-operator", openProfile(path("after")));
    EXPECT_EQ(advice.findings.at(0).lost, 50'000'000);
    EXPECT_FALSE(advice.findings.at(0).lostIsPerStep);
    // The prefill has 40 kernels of 90 us.
    EXPECT_THAT(runCli({"compare", path("before"), path("after"), "--lang", "en"}).output,
                mentions("3.60 ms in the baseline and 53.60 ms in the candidate"));
}

TEST_F(FoundPasses, ThatOnlyTheBaselineHasAreNoPass) {
    open(Inference{300}.repeat(8), "before");
    ASSERT_FALSE(open(Inference{3000}.add({}), "after").profile().hasFoundSteps);
    EXPECT_EQ(runCli({"gate", path("before"), path("after")}).status, 3);
    EXPECT_EQ(runCli({"gate", path("before"), path("after"), "--allow", "unmatched"}).status, 0);
}

} // namespace npulens
