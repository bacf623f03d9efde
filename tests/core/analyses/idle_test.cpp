#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/json_tables.h"
#include "tests/support/rendering.h"
#include "tests/support/schedule.h"
#include "tests/support/trace_events.h"

#include "core/catalog/catalog.h"
#include "core/query/time_cut.h"
#include "core/result/lead.h"
#include "core/workflows/run_analysis.h"

#include <random>

namespace npulens {
namespace {

using fixture::traceSlice;

class Idle : public InFolder {
protected:
    /// A kernel of 100 us, launched 5 us before it starts by a call of 2 us.
    void kernelAt(double start) { fixture::addGpuWork(m_events, "kernel", "k", start, 100); }
    void onHost(const char* category, const QString& name, double start, double length, int thread = 50) {
        m_events << traceSlice(category, name, 50, thread, start, length);
    }
    QJsonObject tables() const { return cliTables({"idle", write("trace.json", fixture::traceOf(m_events))}); }
    QMap<QString, qint64> details() const { return sumsBy(tables()["causes"].toArray(), "detail", "ns"); }

    QJsonArray m_events;
};

} // namespace

TEST_F(Idle, GapsAreCutAtTheEnqueueAndTheLaunch) {
    std::mt19937 random(16);
    for (int round = 0; round < 4; ++round) {
        fixture::Capture capture{.taskQueue = round != 3};
        for (int step = 0; step < 3; ++step)
            for (auto& kernels = capture.steps.emplace_back(); kernels.size() < 12;)
                kernels.push_back({.duration = 1'000 + static_cast<qint64>(random() % 30) * 1'000});
        const QString folder = path(QString::number(round));
        (round % 2 == 0 ? fixture::writeText : fixture::writeDatabase)(capture, folder);

        QMap<QString, qint64> expected;
        const std::vector<fixture::Launch> launches = fixture::schedule(capture).launches;
        for (std::size_t index = 1; index < launches.size(); ++index) {
            const fixture::Launch& next = launches[index];
            const qint64 from = launches[index - 1].device.end;
            const auto until = [&](qint64 time) { return std::clamp(time, from, next.device.start) - from; };
            if (next.step != 6 || launches[index - 1].step != 6)
                continue;
            expected["host"] += until(next.enqueue.start);
            expected["queue"] += until(next.runtimeCall.start) - until(next.enqueue.start);
            expected["device"] += next.device.start - from - until(next.runtimeCall.start);
        }
        ASSERT_GT(expected["host"], 0);
        const auto found = sumsBy(cliTables({"idle", folder, "--step", "6"})["causes"].toArray(), "cause", "inside_ns");
        for (const char* cause : {"host", "queue", "device", "unknown"})
            EXPECT_EQ(found.value(cause), expected.value(cause)) << cause << " in round " << round;
        EXPECT_EQ(sumsBy(cliTables({"idle", folder})["causes"].toArray(), "rank", "ns")["0"],
                  (sumsBy(cliTables({"steps", folder})["steps"].toArray(), "rank", "idle_ns")["0"] + 1) / 3);
    }
}

TEST_F(Idle, TheHostsPartGoesToWhatItsThreadWasDoing) {
    kernelAt(1000);
    onHost("cpu_op", "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", 1200, 300);
    onHost("cpu_op", "aten::stack", 1300, 100);
    onHost("cpu_op", "aten::empty", 1600, 200);
    onHost("cuda_runtime", "cudaMalloc", 1650, 50);
    onHost("cpu_op", "aten::pin_memory", 1800, 150, 51);
    fixture::addGpuWork(m_events, "gpu_memcpy", "Memcpy HtoD (Pageable -> Device)", 1950, 20);
    kernelAt(2005);
    EXPECT_EQ(details(), (QMap<QString, qint64>{{"dataloader", 300'000},
                                                {"operator", 150'000},
                                                {"allocation", 50'000},
                                                {"copy-from-host", 20'000},
                                                {"python", 380'000},
                                                {"launch-call", 2'000},
                                                {"start-up", 3'000}}));
}

TEST_F(Idle, ASynchronisationAnswersForNoMoreThanTheHostWaitedInIt) {
    kernelAt(1000);
    onHost("cuda_runtime", "cudaStreamSynchronize", 1020, 90);
    kernelAt(1615);
    const auto found = details();
    EXPECT_EQ(found["sync-call"], 10'000);
    EXPECT_EQ(found["sync"], 80'000);
    EXPECT_EQ(found["python"], 420'000);
}

TEST_F(Idle, TheWaitForACopyThatHasNotStartedIsTheDevices) {
    kernelAt(1000);
    onHost("cuda_runtime", "cudaStreamSynchronize", 1020, 500);
    fixture::addGpuWork(m_events, "gpu_memcpy", "Memcpy DtoH (Device -> Pageable)", 1400, 100);
    kernelAt(1615);
    const auto found = details();
    EXPECT_NEAR(found["held"], 300'000, 5'000);
    EXPECT_EQ(found["sync-call"], 20'000);
}

TEST_F(Idle, ASynchronisationIsNotBlamedOnceTheQueueHasRefilled) {
    fixture::addGpuWork(m_events, "kernel", "long", 1000, 5000);
    onHost("cuda_runtime", "cudaDeviceSynchronize", 1010, 4990);
    fixture::addGpuWork(m_events, "kernel", "long", 6205, 1000);
    // This one is launched long before the device is free.
    m_events << traceSlice("cuda_runtime", "cudaLaunchKernel", 50, 50, 6300, 2, {{"correlation", 900}})
             << traceSlice("kernel", "k", 0, 7, 7206, 100, {{"correlation", 900}});
    kernelAt(7611);
    const auto found = details();
    EXPECT_EQ(found["sync"], 200'000);
    EXPECT_EQ(found["task-switch"], 1'000);
    EXPECT_EQ(found["python"], 300'000);
}

TEST_F(Idle, LinesAndGapsNameTheUsersCodeAndLeadToTheTimeline) {
    const fixture::Capture capture{.steps = {{{.duration = 1'000, .stack = {"net.py(3): first"}},
                                              {.duration = 1'000, .stack = {"net.py(9): second"}}}}};
    fixture::writeText(capture, path());
    const std::vector<fixture::Launch> launches = fixture::schedule(capture).launches;
    const TimeRange gap{launches[0].device.end, launches[1].device.start};
    EXPECT_EQ(sumsBy(cliTables({"idle", path()})["lines"].toArray(), "line", "inside_ns")["net.py(9): second"],
              gap.length());

    Progress progress;
    const Result result =
        runAnalysis(analysisCalled("idle"),
                    makeContext(std::make_shared<const Dataset>(openProfile(path())), {}, {loadRules()}, progress));
    EXPECT_THAT(result.onlyTable("gaps").listings()[0]->table.leadOf(0)->where.at(0).stretches, ElementsAre(gap));
}

TEST_F(Idle, ATimeRangeKeepsTheCausesOfItsPartOfAGap) {
    kernelAt(1000);
    onHost("cpu_op", "aten::add", 1200, 300);
    kernelAt(2005);
    const Dataset whole = openProfile(write("trace.json", fixture::traceOf(m_events)));
    const Filter filter{.time = TimeFilter{{1'050'000, 1'300'000}}};
    const auto cut = std::make_shared<const Dataset>(
        std::make_shared<const Profile>(cutTo(whole.profile(), *filter.time)), LibraryList());
    Progress progress;
    const Result result = runAnalysis(analysisCalled("idle"), makeContext(cut, filter, {loadRules()}, progress));
    EXPECT_EQ(sumsBy(jsonRows(result.csv()), "detail", "ns"),
              (QMap<QString, qint64>{{"python", 100'000}, {"operator", 100'000}}));
}

TEST_F(Idle, WithoutTheHostShortGapsAreTaskSwitchesAndTheTimeBetweenStepsStaysApart) {
    write("kernel_details.csv", "Step Id,Name,Type,Accelerator Core,Start Time(us),Duration(us)\n"
                                "1,a,Add,AI_CORE,1000,100\n1,b,Mul,AI_CORE,1102,100\n1,c,Sub,AI_CORE,1252,100\n"
                                "2,a,Add,AI_CORE,2000,100\n2,b,Mul,AI_CORE,2104,100\n2,c,Sub,AI_CORE,2274,100\n");
    const QByteArray header = "Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free\n";
    write("step_trace_time.csv", header + "1,300,0,0,0,52\n2,300,0,0,0,74\n");
    const QJsonArray rows = cliTables({"idle", path()})["causes"].toArray();
    EXPECT_EQ(sumsBy(rows, "cause", "ns"), (QMap<QString, qint64>{{"unknown", 63'000}}));
    EXPECT_EQ(sumsBy(rows, "detail", "ns")["task-switch"], 3'000);
    EXPECT_EQ(sumsBy(rows, "detail", "between_ns")["between-steps"], 648'000);

    // The table has the last word, whichever way the kernels differ from it.
    write("step_trace_time.csv", header + "1,300,0,0,0,52\n2,300,0,0,0,174\n");
    EXPECT_EQ(sumsBy(cliTables({"idle", path()})["causes"].toArray(), "detail", "ns")["step-table"], 50'000);
    write("step_trace_time.csv", header + "1,326,0,0,0,26\n2,337,0,0,0,37\n");
    EXPECT_EQ(sumsBy(cliTables({"idle", path()})["causes"].toArray(), "cause", "ns")["unknown"], 31'500);
    EXPECT_THAT(runCli({"idle", path(), "--lang", "en"}).output, mentions("scaled down"));
}

TEST_F(Idle, WithOnlyAStepTableItIsUnknownAndStillAFinding) {
    write("step_trace_time.csv", "Step,Computing,Communication(Not "
                                 "Overlapped),Overlapped,Communication,Free\n1,300,0,0,0,700\n2,300,0,0,0,900\n");
    EXPECT_EQ(sumsBy(cliTables({"idle", path()})["causes"].toArray(), "cause", "ns"),
              (QMap<QString, qint64>{{"unknown", 800'000}}));
    EXPECT_EQ(adviceOf("idle-device", openProfile(path())).findings.size(), 1);
}

TEST_F(Idle, ExposedCommunicationIsSplitIntoWaitingAndTransfer) {
    for (const bool isPipeline : {false, true}) {
        // In each of six rounds, rank 1 comes 1 ms after rank 0.
        const fixture::Job job{.tensor = isPipeline ? 1 : 2,
                               .data = 1,
                               .pipeline = isPipeline ? 2 : 1,
                               .compute = [](int rank, int) { return rank == 1 ? 3.0 : 2.0; }};
        const QString folder = path(isPipeline ? "pipeline" : "tensor");
        fixture::writeJob(job, folder);
        const QJsonArray rows = cliTables({"idle", folder})["communication"].toArray();
        const auto waits = sumsBy(rows, "rank", isPipeline ? "send_receive_ns" : "collective_ns");
        EXPECT_NEAR(waits["0"], 6e6, 1e4);
        EXPECT_NEAR(waits["1"], 0, 1e4);
        EXPECT_EQ(sumsBy(rows, "rank", isPipeline ? "collective_ns" : "send_receive_ns")["0"], 0);
        EXPECT_NEAR(sumsBy(rows, "rank", "transfer_ns")["0"], sumsBy(rows, "rank", "exposed_communication_ns")["1"],
                    1e4);
    }
}

} // namespace npulens
