#include "core/query/kernel_details.h"
#include "tests/support/harness.h"
#include "tests/support/schedule.h"
#include "tests/support/tagger_job.h"

namespace npulens {
namespace {

const QStringList first{"model.py(10): forward", "train.py(5): main"};
const QStringList second{"model.py(20): loss", "train.py(6): main"};

fixture::Capture twoSteps() {
    const std::vector<fixture::Kernel> step{{"MatMul", 500'001, "AI_CORE", first},
                                            {"IndexPut", 70'002, "AI_CPU", second},
                                            {.type = "MatMulGrad", .duration = 90'003, .forward = 0},
                                            {.type = "Mix", .duration = 4'004, .core = "MIX_AIC", .graph = 7},
                                            {"hcom_allReduce_", 60'005, "HCCL"}};
    return {.steps = {step, step}};
}

using Writer = void (*)(const fixture::Capture&, const QString&);

/// Each test runs on the text export and on the database.
class Join : public InFolder, public testing::WithParamInterface<Writer> {
protected:
    Dataset open(const fixture::Capture& capture, const LoadOptions& options = {}) const {
        GetParam()(capture, path("a_ascend_pt"));
        return openProfile(path(), options);
    }

    static void expectStacks(const Dataset& data, bool functionLevel = false) {
        const QStringList none;
        EXPECT_THAT(stacksOf(data), ElementsAre(first, second, first, none, none, first, second, first, none, none));
        const auto origins = columnOf(data, &KernelTable::stackOrigin);
        for (std::size_t row = 0; row < origins.size(); ++row) {
            EXPECT_EQ(origins[row].backward, row % 5 == 2);
            EXPECT_EQ(origins[row].functionLevel, functionLevel && row % 5 < 3);
        }
        EXPECT_THAT(diagnosticCodes(data), IsEmpty());
    }
};

} // namespace

INSTANTIATE_TEST_SUITE_P(Export, Join, testing::Values(fixture::writeText, fixture::writeDatabase),
                         [](const auto& info) { return info.index == 0 ? "Text" : "Database"; });

TEST_P(Join, ReadsEachKernelOnceWithItsLabels) {
    const Dataset data = open(twoSteps());
    const fixture::Schedule plan = fixture::schedule(twoSteps());
    const KernelTable& kernels = data.profile().ranks.at(0).kernels;
    ASSERT_EQ(kernels.size(), 10);
    for (const fixture::Launch& launch : plan.launches) {
        EXPECT_EQ(kernels.duration[launch.id], launch.kernel.duration);
        EXPECT_EQ(kernels.step[launch.id], launch.step);
        EXPECT_EQ(kernels.graph[launch.id], launch.kernel.graph.value_or(noId));
        EXPECT_EQ(data.text(kernels.type[launch.id]), launch.kernel.type);
        EXPECT_EQ(data.text(kernels.hostOperator[launch.id]), launch.innerName());
    }
    EXPECT_EQ(kernels.start[0], plan.launches[0].device.start);
    EXPECT_EQ(data.text(kernels.inputShapes[0]), "32,64;64,8");
    EXPECT_EQ(kernels.pipeRatios["aic_mac"][0], 0.5F);
    EXPECT_TRUE(std::isnan(kernels.pipeRatios["aic_mac"][1]));
    expectStacks(data);
}

TEST_P(Join, IgnoresTaskIds) {
    fixture::Capture capture = twoSteps();
    capture.taskIdWrap = 1;
    expectStacks(open(capture));
}

TEST_P(Join, FollowsConnectionIdsThroughTheTaskQueueWithoutFlows) {
    fixture::Capture capture = twoSteps();
    capture.operatorFlows = capture.backwardFlows = false;
    expectStacks(open(capture));
}

TEST_P(Join, FollowsConnectionIdsWithoutATaskQueue) {
    fixture::Capture capture = twoSteps();
    capture.operatorFlows = capture.taskQueue = false;
    expectStacks(open(capture));
}

TEST_P(Join, BuildsFunctionLevelStacksWithoutCallStacks) {
    fixture::Capture capture = twoSteps();
    capture.callStacks = false;
    expectStacks(open(capture), true);
}

TEST_P(Join, SaysWhatToCaptureWhenThereAreNoStacks) {
    fixture::Capture capture = twoSteps();
    capture.callStacks = capture.functionEvents = false;
    const Dataset data = open(capture);
    EXPECT_THAT(stacksOf(data), Each(IsEmpty()));
    EXPECT_THAT(english(whyNoStack(data, {})), mentions("with_stack=True"));
}

TEST_P(Join, TakesCoresFromTasksWhereTheTableHasNone) {
    fixture::Capture capture = twoSteps();
    capture.kernelLabels = false;
    EXPECT_THAT(textsOf(open(capture), &KernelTable::core).mid(0, 5),
                ElementsAre("AI_CORE", "AI_CPU", "AI_CORE", "MIX_AIC", "COMMUNICATION"));
}

TEST_P(Join, HasNoStepsWithoutMarkers) {
    fixture::Capture capture = twoSteps();
    capture.stepMarkers = false;
    const Dataset data = open(capture);
    EXPECT_THAT(data.profile().steps(), IsEmpty());
    EXPECT_FALSE(adviceOf("aicpu-operator", data).findings.at(0).lostIsPerStep);
}

TEST_P(Join, MakesStepsFromARangeByLaunchTime) {
    fixture::Capture capture = twoSteps();
    capture.stepMarkers = false;
    capture.rangeName = "decode";
    const Dataset data = open(capture, {.trace = {"decode"}});
    EXPECT_THAT(columnOf(data, &KernelTable::step), ElementsAre(1, 1, 1, 1, 1, 2, 2, 2, 2, 2));
    EXPECT_EQ(data.profile().ranks[0].stepTimes.at(1).compute, 500'001 + 70'002 + 90'003 + 4'004);
    EXPECT_THAT(columnOf(openProfile(path(), {.trace = {"aten::matmul"}}), &KernelTable::step),
                ElementsAre(1, -1, -1, -1, -1, 2, -1, -1, -1, -1));
    EXPECT_THAT(diagnosticCodes(openProfile(path(), {.trace = {"Decode"}})), ElementsAre("no-step-marker"));
}

TEST_P(Join, DerivesTheStepTimesThatTheProfilerWouldRecord) {
    const fixture::Capture capture = fixture::taggerRank(0);
    const auto expectPlannedTimes = [&](const Dataset& data) {
        const auto steps = fixture::schedule(capture).steps;
        const std::vector<StepTime>& times = data.profile().ranks[0].stepTimes;
        ASSERT_EQ(times.size(), steps.size());
        for (std::size_t step = 0; step < steps.size(); ++step) {
            EXPECT_EQ(times[step].step, steps[step].id);
            EXPECT_EQ(times[step].compute, steps[step].computeCommunicationIdle[0]);
            // The text export starts communication operators 1 ns early.
            EXPECT_LE(std::abs(times[step].exposedCommunication - steps[step].computeCommunicationIdle[1]), 1);
            EXPECT_LE(std::abs(times[step].idle - steps[step].computeCommunicationIdle[2]), 1);
        }
    };
    expectPlannedTimes(open(capture));
    QDir results(path("a_ascend_pt/ASCEND_PROFILER_OUTPUT"));
    ASSERT_TRUE(results.remove("step_trace_time.csv") || results.remove("analysis.db"));
    expectPlannedTimes(openProfile(path()));
}

TEST_P(Join, PublishesTablesFirstAndKeepsTheirRows) {
    GetParam()(twoSteps(), path("a_ascend_pt"));
    Progress progress;
    ProfilePtr early;
    const ProfilePtr whole = loadProfile(path(), {}, progress, [&](ProfilePtr tables) { early = std::move(tables); });
    ASSERT_NE(early, nullptr);
    EXPECT_FALSE(early->complete);
    EXPECT_EQ(early->ranks[0].launchData, LaunchData::Pending);
    EXPECT_THAT(early->ranks[0].kernels.stack, Each(StackId::None));
    EXPECT_EQ(early->ranks[0].kernels.start, whole->ranks[0].kernels.start);
    EXPECT_THROW(loadProfile(path(), {}, progress, [&](const ProfilePtr&) { progress.cancel(); }), Cancelled);
}

} // namespace npulens
