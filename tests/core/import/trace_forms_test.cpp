#include "tests/support/harness.h"
#include "tests/support/sql_file.h"
#include "tests/support/trace_events.h"

#include <random>

namespace npulens {
namespace {

using fixture::addGpuWork;
using fixture::traceOf;
using fixture::traceSlice;

class TraceForms : public InFolder {
protected:
    static QJsonArray gemms(int count, double length) {
        QJsonArray events;
        for (int index = 0; index < count; ++index)
            addGpuWork(events, "kernel", "gemm", 1000 + index * length, length);
        return events;
    }

    static Diagnostic onlyDiagnostic(const Dataset& data) {
        EXPECT_EQ(data.profile().diagnostics.size(), 1) << diagnosticCodes(data).join(' ').toStdString();
        return data.profile().diagnostics.empty() ? Diagnostic() : data.profile().diagnostics.front();
    }
};

} // namespace

TEST_F(TraceForms, EventsAndRankMayFollowALongHeader) {
    const QString file = write("job/run.json", traceOf(gemms(2, 30), {{"a", QString(400'000, 'x')},
                                                                      {"baseTimeNanoseconds", 5e9},
                                                                      {"distributedInfo", QJsonObject{{"rank", 6}}}}));
    const auto check = [](const QString& input) {
        const Dataset data = openProfile(input);
        EXPECT_THAT(columnOf(data, &KernelTable::start), ElementsAre(5'001'000'000, 5'001'030'000));
        EXPECT_THAT(data.profile().rankIds(), ElementsAre(6));
    };
    check(file);
    ASSERT_EQ(runProgram("gzip", {file}).status, 0);
    check(path("job"));
}

TEST_F(TraceForms, BeginsAndEndsPairUpInAnyOrderAndChunk) {
    std::vector<QJsonObject> edges;
    for (const QJsonValue value : gemms(40, 12.25)) {
        QJsonObject begin = value.toObject();
        const double end = begin["ts"].toDouble() + begin.take("dur").toDouble();
        begin["ph"] = "B";
        edges.push_back({{"ph", "E"},
                         {"pid", begin.value("pid")},
                         {"tid", begin.value("tid")},
                         {"ts", end},
                         {"args", begin.take("args")}});
        edges.push_back(begin);
    }
    std::ranges::shuffle(edges, std::mt19937(4)); // NOLINT(cert-msc51-cpp,cert-msc32-c): the test must repeat
    QJsonArray events;
    for (const QJsonObject& edge : edges)
        events << edge;
    const Dataset data = openProfile(write("run.json", traceOf(events)), {.trace = {.chunkBytes = 700}});
    EXPECT_EQ(columnOf(data, &KernelTable::duration), std::vector<Ns>(40, 12'250));
    EXPECT_EQ(columnOf(data, &KernelTable::launchTime).front(), 995'000);
    EXPECT_THAT(diagnosticCodes(data), IsEmpty());
}

TEST_F(TraceForms, AKernelThatNeverEndsIsALoss) {
    QJsonArray events = gemms(2, 30);
    events << QJsonObject{{"ph", "B"}, {"cat", "kernel"}, {"name", "gemm"}, {"pid", 0}, {"tid", 7}, {"ts", 2000}};
    EXPECT_TRUE(openProfile(write("run.json", traceOf(events))).profile().isPartial());
}

TEST_F(TraceForms, AMergedTraceGivesItsRanksOnce) {
    QJsonArray merged;
    for (int rank = 0; rank < 3; ++rank) {
        const QJsonArray own = gemms(rank + 1, 10);
        write(QString("job/5-TP-%1.trace.json").arg(rank),
              traceOf(own, {{"distributedInfo", QJsonObject{{"rank", rank}}}}));
        for (const QJsonValue value : own) {
            QJsonObject event = value.toObject();
            event["pid"] = QString("[TP0%1-PP00] %2").arg(rank).arg(event["pid"].toInt());
            merged << event;
        }
    }
    const QString file =
        write("job/merged-5.trace.json", traceOf(merged, {{"distributedInfo", QJsonObject{{"rank", 0}}}}));
    const auto check = [](const QString& input) {
        const Dataset data = openProfile(input);
        EXPECT_EQ(data.profile().runs.size(), 1);
        ASSERT_THAT(data.profile().rankIds(), ElementsAre(0, 1, 2));
        for (const Rank& rank : data.profile().ranks) {
            EXPECT_EQ(rank.kernels.size(), rank.id + 1);
            EXPECT_THAT(rank.devices(), ElementsAre(0));
        }
    };
    check(file);
    check(path("job"));
    EXPECT_EQ(onlyDiagnostic(openProfile(path("job"))).code, "merged-trace");
    ASSERT_TRUE(QFile::remove(path("job/5-TP-1.trace.json")));
    check(path("job"));
}

TEST_F(TraceForms, ThreadsOfOneIdInTwoProcessesStayApart) {
    const QJsonObject link{{"correlation", 1}};
    const QJsonArray events{traceSlice("cpu_op", "aten::mm", 50, 1, 100, 50),
                            traceSlice("cpu_op", "aten::stack", 60, 1, 105, 20),
                            traceSlice("cuda_runtime", "cudaLaunchKernel", 50, 1, 110, 5, link),
                            traceSlice("kernel", "gemm", 0, 7, 120, 9, link),
                            traceSlice("cuda_runtime", "cudaLaunchKernel", 60, 1, 122, 2, link),
                            traceSlice("kernel", "cat", 1, 7, 130, 9, link)};
    const Dataset data = openProfile(write("run.json", traceOf(events)));
    EXPECT_THAT(textsOf(data, &KernelTable::hostOperator), ElementsAre("aten::mm", "aten::stack"));
    EXPECT_EQ(data.profile().ranks[0].activity->threads.size(), 2);
}

TEST_F(TraceForms, EventsThatAreNotReadGetOneNote) {
    QJsonArray events = gemms(2, 30);
    events << traceSlice("Trace", "PyTorch Profiler", 9, 9, 0, 5000)
           << traceSlice("gpu_user_annotation", "forward", 0, 7, 1000, 60);
    EXPECT_THAT(diagnosticCodes(openProfile(write("clean.json", traceOf(events)))), IsEmpty());
    events << traceSlice("new_engine", "work", 0, 8, 1000, 5) << traceSlice("new_engine", "work", 0, 8, 1010, 5)
           << QJsonObject{{"ph", "b"}, {"name", "request"}, {"pid", 50}, {"ts", 900}, {"id", 1}};
    const Diagnostic note = onlyDiagnostic(openProfile(write("run.json", traceOf(events))));
    EXPECT_EQ(note.code, "unread-data");
    EXPECT_THAT(english(note.cause), mentions("cat=new_engine × 2, ph=b × 1"));
}

TEST_F(TraceForms, TablesThatAreNotReadGetOneNote) {
    fixture::writeDatabase({.steps = {{{}}}}, path());
    {
        fixture::SqlFile file(path("ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_0.db"));
        file.run("CREATE TABLE CCU AS SELECT 1 AS startNs, 2 AS endNs");
        file.run("CREATE TABLE DPU_TASK (startNs, endNs)");
    }
    EXPECT_THAT(english(onlyDiagnostic(openProfile(path())).cause), mentions(": CCU × 1."));
}

} // namespace npulens
