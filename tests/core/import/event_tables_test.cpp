#include "core/query/time_cut.h"
#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/schedule.h"
#include "tests/support/sql_file.h"
#include "tests/support/trace_events.h"

namespace npulens {
namespace {

using fixture::traceSlice;

/// One capture, as text or as a database. Its added events lie between its two kernels.
class EventTables : public InFolder, public testing::WithParamInterface<bool> {
protected:
    static constexpr Ns start = 1'760'000'000'000'000'000;
    static Ns at(Ns microseconds) { return start + microseconds * 1000; }

    Dataset open() const {
        (GetParam() ? fixture::writeDatabase : fixture::writeText)(capture, path());
        if (GetParam())
            addRows();
        else
            addEvents();
        return openProfile(path());
    }

    const fixture::Capture capture{.steps = {{{}, {.gap = 900'000}}}, .start = start};

private:
    void addEvents() const {
        const double zero = 1'760'000'000'000'000;
        const auto task = [&](const char* name, const char* type, int stream, int from, QJsonObject more) {
            more["Task Type"] = type;
            return traceSlice({}, name, 77, stream, zero + from, 40, more);
        };
        const auto flow = [&](const char* phase, int process, int thread, int time) {
            return QJsonObject{{"ph", phase},    {"cat", "MsTx"}, {"id", "8"},
                               {"pid", process}, {"tid", thread}, {"ts", zero + time}};
        };
        const auto clock = [&](int die, int time, int megahertz) {
            return QJsonObject{{"ph", "C"},
                               {"name", QString("AI Core Freq Die %1").arg(die)},
                               {"ts", zero + time},
                               {"args", QJsonObject{{"MHz", megahertz}}}};
        };
        const QJsonArray events{
            traceSlice({}, "AscendCL@aclrtMemcpyAsync", 78, 4200, zero + 190, 5,
                       {{"level", "acl"}, {"connection_id", 70}}),
            task("MEMCPY_ASYNC", "PCIE_DMA_SQE", 2, 200,
                 {{"connection_id", 70}, {"size(B)", 4096}, {"operation", "device to host"}}),
            task("EVENT_RECORD", "EVENT_RECORD_SQE", 2, 300, {}),
            task("EVENT_WAIT", "EVENT_WAIT_SQE", 4, 400, {}),
            traceSlice({}, "AscendCL@aclrtSynchronizeEvent", 78, 4200, zero + 500, 20, {{"level", "acl"}}),
            traceSlice({}, "hcom_phase", 79, 4200, zero + 100, 30, {{"event_type", "start/end"}, {"domain", "mine"}}),
            traceSlice({}, "hcom_phase", 77, 4, zero + 600, 40, {{"Physic Stream Id", 4}, {"Task Id", 1}}),
            flow("s", 79, 4200, 100),
            flow("f", 77, 4, 600),
            clock(0, 0, 1800),
            clock(1, 0, 1500),
            clock(0, 10, 1700),
            clock(1, 20, 1800)};
        const QString file = path("ASCEND_PROFILER_OUTPUT/trace_view.json");
        writeFile(file, QJsonDocument(events).toJson(QJsonDocument::Compact).chopped(1) + ',' + readFile(file).mid(1));
    }

    void addRows() const {
        fixture::SqlFile file(path("ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_0.db"));
        int lastText = 9000;
        const auto text = [&](const char* value) {
            file.insert("STRING_IDS", {++lastText, value});
            return lastText;
        };
        const auto time = [](Ns microseconds) { return qint64{at(microseconds)}; };
        const auto task = [&](const char* type, int stream, int from, int connection) {
            file.insert("TASK", {time(from), time(from + 40), 0, connection, 7000 + from, text(type), stream, 0,
                                 fixture::none});
        };
        task("MEMCPY_ASYNC", 2, 200, 70);
        task("EVENT_RECORD", 2, 300, 71);
        task("EVENT_WAIT", 4, 400, 72);
        task("MsTx", 4, 600, 73);
        file.insert("CANN_API", {time(190), time(195), 20000, 4200, 70, text("aclrtMemcpyAsync")});
        file.insert("CANN_API", {time(500), time(520), 20000, 4200, 74, text("aclrtSynchronizeEvent")});
        for (const char* change :
             {"CREATE TABLE MEMCPY_INFO AS SELECT 7200 AS globalTaskId, 4096 AS size, 2 AS memcpyOperation",
              "CREATE TABLE ENUM_MEMCPY_OPERATION AS SELECT 2 AS id, 'device to host' AS name",
              "ALTER TABLE MSTX_EVENTS ADD domainId", "ALTER TABLE MSTX_EVENTS ADD connectionId",
              "ALTER TABLE AICORE_FREQ ADD dieId"})
            file.run(change);
        file.insert("MSTX_EVENTS", {time(100), time(130), 4200, text("hcom_phase"), text("mine"), 73});
        for (const auto& [die, from, megahertz] : {std::array{0, 0, 1800}, {1, 0, 1500}, {0, 10, 1700}, {1, 20, 1800}})
            file.insert("AICORE_FREQ", {time(from), megahertz, die});
    }
};

using EventsOfOneKind = InFolder;

} // namespace

INSTANTIATE_TEST_SUITE_P(TextAndDatabase, EventTables, testing::Bool());

TEST_P(EventTables, HoldCopiesEventsAndSynchronisations) {
    const Dataset data = open();
    const Activity& activity = *data.profile().ranks[0].activity;
    EXPECT_THAT(diagnosticCodes(data), IsEmpty());
    // Every made-up capture begins with a copy.
    ASSERT_EQ(activity.streamTasks.size(), 4);
    const StreamTask& copy = activity.streamTasks[1];
    EXPECT_EQ(std::tuple(copy.kind, copy.start, copy.end, copy.stream, copy.launchTime),
              std::tuple(StreamTaskKind::Copy, at(200), at(240), 2, at(190)));
    EXPECT_EQ(std::pair(copy.copy.bytes, copy.copy.direction),
              std::pair(std::int64_t{4096}, CopyDirection::DeviceToHost));
    EXPECT_EQ(activity.threads.at(copy.route.launchThread), 4200);
    EXPECT_EQ(activity.streamTasks[2].kind, StreamTaskKind::EventRecord);
    EXPECT_EQ(std::pair(activity.streamTasks[3].kind, activity.streamTasks[3].stream),
              std::pair(StreamTaskKind::EventWait, 4));
    ASSERT_EQ(activity.synchronisations.size(), 1);
    const Synchronisation& sync = activity.synchronisations[0];
    EXPECT_EQ(std::tuple(sync.kind, sync.start, sync.end), std::tuple(SyncKind::Event, at(500), at(520)));
    EXPECT_EQ(activity.threads.at(sync.thread), 4200);
}

TEST_P(EventTables, ARangeOnAStreamIsNoKernelAndTheSlowerDieCounts) {
    const Dataset data = open();
    const Rank& rank = data.profile().ranks[0];
    ASSERT_EQ(rank.activity->ranges.size(), 1);
    const MarkedRange& range = rank.activity->ranges[0];
    EXPECT_EQ(data.text(range.name) + '/' + data.text(range.domain), "hcom_phase/mine");
    EXPECT_EQ(std::tuple(range.start, range.end, range.deviceStart, range.deviceEnd, range.stream),
              std::tuple(at(100), at(130), at(600), at(640), 4));
    EXPECT_EQ(rank.kernels.size(), 2);
    if (!GetParam()) {
        const QTemporaryDir alone;
        writeFile(alone.filePath("trace_view.json"), readFile(path("ASCEND_PROFILER_OUTPUT/trace_view.json")));
        EXPECT_EQ(openProfile(alone.path()).profile().ranks[0].kernels.size(), 2);
    }
    std::vector<double> clocks;
    for (const FrequencySample& sample : rank.activity->frequencies)
        clocks.push_back(sample.megahertz);
    EXPECT_THAT(clocks, ElementsAre(1500, 1500, 1700));
}

TEST_P(EventTables, ARangeOnAStreamHasALaneOfItsDomain) {
    const Dataset data = open();
    const ShownRank rank = shownRank(data);
    const auto marker = rank.timeline->find(LaneKind::DeviceMarkers, {noId, at(620)});
    ASSERT_TRUE(marker);
    EXPECT_EQ(english(laneTitle(data.profile(), rank.timeline->lanes[marker->lane])), "mine on the device");
    EXPECT_EQ(std::pair(rank.timeline->at(*marker).start, rank.timeline->at(*marker).end), std::pair(at(600), at(640)));
}

TEST_P(EventTables, EachKernelHasItsWayThroughTheQueueAlsoInACut) {
    const Dataset data = open();
    const auto check = [](const Activity& activity, std::size_t row, const fixture::Launch& launch) {
        const LaunchRoute route = activity.routes.at(row);
        ASSERT_NE(route.queueItem, notQueued);
        const QueueItem item = activity.queue.at(route.queueItem);
        EXPECT_EQ((std::array<qint64, 4>{item.enqueueStart, item.enqueueEnd, item.dequeueStart, item.dequeueEnd}),
                  (std::array{launch.enqueue.start, launch.enqueue.end, launch.dequeue.start, launch.dequeue.end}));
        EXPECT_EQ(activity.threads.at(route.callThread), launch.thread);
        EXPECT_EQ(activity.threads.at(route.launchThread), fixture::queueThread);
    };
    const std::vector<fixture::Launch> launches = fixture::schedule(capture).launches;
    check(*data.profile().ranks[0].activity, 0, launches[0]);
    check(*data.profile().ranks[0].activity, 1, launches[1]);

    const Rank cut = cutTo(data.profile(), {{at(220), at(2000)}}).ranks[0];
    check(*cut.activity, 0, launches[1]);
    ASSERT_EQ(cut.activity->streamTasks.size(), 3);
    EXPECT_EQ(cut.activity->streamTasks[0].start, at(220));
    EXPECT_EQ(cut.activity->ranges.size(), 1);
    EXPECT_EQ(cut.activity->synchronisations.size(), 1);
    EXPECT_EQ(cut.stepTimes.at(0).copies(), 20'000);
}

TEST_F(EventsOfOneKind, CudaNamesWhatItWaitsFor) {
    const auto call = [](const char* name, int time, int id) {
        return traceSlice("cuda_runtime", name, 50, 51, time, 4, {{"correlation", id}});
    };
    QJsonArray events{
        call("cudaEventRecord", 100, 901), call("cudaStreamWaitEvent", 110, 902),
        traceSlice("cuda_sync", "Stream Wait Event", 0, 20, 111, 1,
                   {{"correlation", 902}, {"wait_on_stream", 7}, {"wait_on_cuda_event_record_corr_id", 901}}),
        call("cudaStreamSynchronize", 120, 903),
        traceSlice("cuda_sync", "Stream Sync", 0, 20, 121, 2, {{"correlation", 903}})};
    fixture::addGpuWork(events, "kernel", "gemm", 50, 10);
    const Dataset data = openProfile(write("run.json", fixture::traceOf(events)));
    const Activity& activity = *data.profile().ranks[0].activity;
    ASSERT_EQ(activity.streamTasks.size(), 1);
    const StreamTask& wait = activity.streamTasks[0];
    EXPECT_EQ(std::tuple(wait.kind, wait.stream, wait.awaited.stream, wait.awaited.callTime),
              std::tuple(StreamTaskKind::EventWait, 20, 7, Ns{100'000}));
    ASSERT_EQ(activity.synchronisations.size(), 1);
    EXPECT_EQ(std::pair(activity.synchronisations[0].kind, activity.synchronisations[0].stream),
              std::pair(SyncKind::Stream, 20));
    EXPECT_EQ(activity.threads.at(activity.runtimeCalls.back().thread), 51);
}

TEST_F(EventsOfOneKind, ACommunicationRecordKnowsItsKernelAlsoInACut) {
    const QString name = "hcom_allReduce__1_0_1";
    fixture::writeText({.steps = {{{}, {.type = "hcom_allReduce_", .core = "HCCL", .name = name}}}}, path());
    fixture::writeCalls({0, {{{"g", "dp", {0, 1}}, name, 5, 1, 1, 1}}}, path(), fixture::Export::Text);
    const Dataset data = openProfile(path());
    const Rank& rank = data.profile().ranks[0];
    EXPECT_THAT(rank.kernelOfCall, ElementsAre(1));
    const auto cut = [&](int row) {
        return cutTo(data.profile(), {{rank.kernels.start[row], rank.kernels.end(row)}}).ranks[0].kernelOfCall;
    };
    EXPECT_THAT(cut(1), ElementsAre(0));
    EXPECT_THAT(cut(0), ElementsAre(noId));
}

} // namespace npulens
