#include "core/analyses/timeline/range_tables.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"
#include "tests/support/trace_events.h"

namespace npulens {
namespace {

const QByteArray serverTrace = R"json({"traceEvents":[
{"name":"process_name","ph":"M","pid":"server","args":{"name":"Server"}},
{"name":"handle","cat":"rpc","ph":"B","ts":10,"pid":"server","tid":"worker","args":{"user":"a"}},
{"name":"parse","cat":"rpc","ph":"X","ts":12,"dur":5,"pid":"server","tid":"worker","args":{"level":"info"}},
{"ph":"E","ts":40,"pid":"server","tid":"worker","args":{"status":200}},
{"name":"tick","ph":"i","ts":20,"pid":"server","tid":"worker","s":"t"},
{"name":"request","cat":"net","ph":"b","id":"0x1","ts":5,"pid":"server","tid":"worker"},
{"name":"request","cat":"net","ph":"b","id":"0x2","ts":7,"pid":"server","tid":"worker"},
{"name":"request","cat":"net","ph":"e","id":"0x1","ts":45,"pid":"server","tid":"io"},
{"name":"request","cat":"net","ph":"e","id":"0x2","ts":50,"pid":"server","tid":"io"},
{"name":"queue","ph":"C","ts":5,"pid":"server","args":{"depth":2,"load":0.5}},
{"name":"queue","ph":"C","ts":30,"pid":"server","args":{"depth":4,"load":-0.25}},
{"name":"send","ph":"X","ts":30,"dur":5,"pid":2,"tid":3},
{"name":"wait","ph":"B","ts":36,"pid":2,"tid":3},
{"name":"go","cat":"f","ph":"s","id":1,"ts":13,"pid":"server","tid":"worker"},
{"name":"go","cat":"f","ph":"f","bp":"e","id":1,"ts":31,"pid":2,"tid":3},
{"name":"go","cat":"f","ph":"s","id":2,"ts":25,"pid":"server","tid":"worker"},
{"name":"go","cat":"f","ph":"f","id":2,"ts":31,"pid":2,"tid":3}]})json";

/// A line for each slice of a track and each counter, with times in microseconds.
QStringList tracksAndCounters(const Dataset& data) {
    const ShownRank rank = shownRank(data);
    QStringList lines;
    for (const Lane& lane : rank.timeline->lanes) {
        const QString title = data.text(lane.key.family) + '|' + english(laneTitle(data.profile(), lane)) + '|';
        for (const SliceRow& row : isTrack(lane.key.kind) ? lane.rows : std::vector<SliceRow>())
            for (const Slice& slice : row)
                lines << title + data.text(slice.name) +
                             QString(" %1-%2").arg(slice.start / 1000).arg(slice.end / 1000);
        QStringList levels;
        for (const Levels::Sample& sample : lane.levels.samples())
            levels << formatLevel(data.profile(), lane, sample.value);
        if (lane.key.kind == LaneKind::Counter)
            lines << title + levels.join("; ");
    }
    return lines;
}

} // namespace

class AnyTrace : public InFolder {};

TEST_F(AnyTrace, ShowsEveryKindOfEvent) {
    const Dataset data = openProfile(write("server.json", serverTrace));
    EXPECT_THAT(tracksAndCounters(data),
                UnorderedElementsAre(
                    "Server|worker|handle 10-40", "Server|worker|parse 12-17", "Server|worker|tick 20-20",
                    "Server|net (async)|request 5-45", "Server|net (async)|request 7-50", "pid 2|tid 3|send 30-35",
                    "pid 2|tid 3|wait 36-50", "Server|queue depth|2; 4", "Server|queue load|0.5; -0.25"));
    const ShownRank rank = shownRank(data);
    QStringList flows;
    for (const auto& [from, to] : rank.timeline->flows) {
        const Slice& source = rank.timeline->at(from);
        flows << data.text(source.name) + data.text(static_cast<StringId>(source.link)) +
                     data.text(rank.timeline->at(to).name);
    }
    EXPECT_THAT(flows, UnorderedElementsAre(R"(parse{"level":"info"}send)", R"(handle{"status":200,"user":"a"}wait)"));
    const Table events = rangeTables(data, {rank}, {15'000, 32'000}, Progress()).events;
    EXPECT_EQ(english(std::get<Text>(events.rows[0][0])), "request");
    EXPECT_EQ(std::get<std::int64_t>(events.rows[0][2]), 2 * 17'000);
}

TEST_F(AnyTrace, PairsEventsAcrossChunks) {
    const QByteArray filler = R"({"ph":"M","name":"filler","text":")" + QByteArray(10'000, 'x') + "\"},";
    const QByteArray spread = QByteArray(serverTrace).replace("},\n", "}," + filler.repeated(6));
    EXPECT_EQ(tracksAndCounters(openProfile(write("spread.json", spread))),
              tracksAndCounters(openProfile(write("server.json", serverTrace))));
}

TEST_F(AnyTrace, NeedsNoIdsAndNoSlices) {
    EXPECT_THAT(tracksAndCounters(openProfile(write("a.json", R"([{"ph":"X","name":"a","ts":0,"dur":2}])"))),
                ElementsAre("pid 0|tid 0|a 0-2"));
    const Dataset counters = openProfile(write("b.json", R"([{"ph":"C","name":"n","pid":1,"ts":3,"args":{"value":"7"}},
                                                             {"ph":"C","name":"n","pid":1,"ts":9,"args":{"value":1e30}}])"));
    EXPECT_EQ(shownRank(counters).timeline->extent, (TimeRange{3000, 9000}));
    EXPECT_THAT(tracksAndCounters(counters), ElementsAre(mentions("1e+30")));
}

TEST_F(AnyTrace, AProfilersWordsMeanNothingInIt) {
    const Dataset data = openProfile(write("a.json", R"([
        {"ph":"X","name":"log","ts":10,"dur":1,"args":{"level":"info"}},
        {"ph":"X","name":"click","ts":20,"dur":1,"cat":"ui","args":{"event_type":"mouse"}},
        {"ph":"X","name":"sort","ts":30,"dur":1,"args":{"alg_type":"quick"}},
        {"ph":"X","name":"draw","ts":40,"dur":1,"cat":"gl_driver"},
        {"ph":"X","name":"sum","ts":50,"dur":1,"cat":"Reduce"}])"));
    EXPECT_THAT(tracksAndCounters(data),
                ElementsAre("pid 0|tid 0|log 10-11", "pid 0|tid 0|click 20-21", "pid 0|tid 0|sort 30-31",
                            "pid 0|tid 0|draw 40-41", "pid 0|tid 0|sum 50-51"));
    EXPECT_EQ(data.profile().ranks[0].kernels.size(), 0);
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("no-kernels"));
}

TEST_F(AnyTrace, KeepsWhatIsBeforeTheTimeZeroOrNeverEnds) {
    const Dataset data = openProfile(write("a.json", R"([
        {"ph":"X","name":"early","ts":-50,"dur":10}, {"ph":"B","name":"pair","ts":-5}, {"ph":"E","ts":5},
        {"ph":"X","name":"bare","ts":10}, {"ph":"X","name":"marked","ts":20,"dur":-1}, {"ph":"B","name":"open","ts":25},
        {"ph":"X","name":"last","ts":30,"dur":10}])"));
    EXPECT_THAT(tracksAndCounters(data),
                UnorderedElementsAre("pid 0|tid 0|early 0-10", "pid 0|tid 0|pair 45-55", "pid 0|tid 0|bare 60-90",
                                     "pid 0|tid 0|marked 70-90", "pid 0|tid 0|open 75-90", "pid 0|tid 0|last 80-90"));
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("no-kernels"));
}

TEST_F(AnyTrace, TellsOfTheEventsThatItLeavesOut) {
    const Dataset data = openProfile(write("a.json", R"([
        {"ph":"X","name":"astray","ts":0,"dur":1}, {"ph":"i","name":"timeless"},
        {"ph":"X","name":"a","ts":1700000000000000,"dur":1}, {"ph":"X","name":"b","ts":1700000000000002,"dur":1}])"));
    EXPECT_EQ(tracksAndCounters(data).size(), 2);
    EXPECT_THAT(diagnosticCodes(data), UnorderedElementsAre("bad-events", "stray-times", "no-kernels"));
}

TEST_F(AnyTrace, OtherJsonIsRefused) {
    for (const char* text : {R"({"name":"config"})", "[1,2]", R"({"traceEvents":[]})", R"([{"ph":7.1,"ts":1,"pid":3}])",
                             R"([{"ph":"acid","ts":1}])"})
        EXPECT_THAT(failureOf([&] { openProfile(write("other.json", text)); }).file, mentions("other.json")) << text;
}

TEST_F(AnyTrace, NoCheckPassesOnIt) {
    const QString file = write("server.json", serverTrace);
    for (const char* command : {"pipeline", "experts", "overlap", "path", "kernels"}) {
        const Outcome outcome = runCli({command, file});
        EXPECT_EQ(outcome.status, 3) << command;
        EXPECT_THAT(outcome.errors, mentions("ProfilerActivity.NPU")) << command;
    }
    EXPECT_EQ(runCli({"advise", file, "--fail-on", "high"}).status, 3);
    EXPECT_EQ(runCli({"gate", file, file}).status, 3);
    ASSERT_EQ(runCli({"report", file, "--lang", "en", "-o", path("report.html")}).status, 0);
    EXPECT_THAT(readFile(path("report.html")), mentions("No check could run."));
    EXPECT_THAT(readFile(path("report.html")), Not(mentions("No finding above")));
}

TEST_F(AnyTrace, IsNeverARankOfTheCaptureAroundIt) {
    fixture::writeDatabase({.steps = {{{}}}}, path("job/rank0_ascend_pt"));
    for (const char* name :
         {"job/rank1.json", "job/rank0_ascend_pt/a.json", "job/rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/a.json"}) {
        const QString stray = write(name, serverTrace);
        const Dataset job = openProfile(path("job"));
        ASSERT_EQ(job.profile().ranks.size(), 1) << name;
        EXPECT_THAT(job.profile().ranks[0].eventFiles, ElementsAre(mentions(".db")));
        EXPECT_THAT(diagnosticCodes(job), ElementsAre("stray-file"));
        EXPECT_THAT(openProfile(stray).profile().files(), ElementsAre(stray));
        ASSERT_TRUE(QFile::remove(stray));
    }
}

TEST_F(AnyTrace, AProfilersTraceShowsItsCountersAndUnknownWork) {
    using fixture::traceSlice;
    const auto counter = [](const char* name, const QJsonObject& arguments) {
        return QJsonObject{{"ph", "C"}, {"name", name}, {"pid", 9}, {"ts", 100}, {"args", arguments}};
    };
    QJsonArray events{
        counter("HBM 10/Read", {{"Read(MB/s)", 5439.5}}),   counter("HBM 2/Read", {{"Read(MB/s)", 12.25}}),
        counter("read_ost", {{"value", 3}, {"acc_id", 4}}), counter("LLC 0 Read/Hit Rate", {{"Hit Rate(%)", 0.577}}),
        traceSlice("new_engine", "work", 0, 8, 100, 5),     traceSlice("Trace", "PyTorch Profiler", 7, 7, 1, 500)};
    fixture::addGpuWork(events, "kernel", "gemm", 100, 9);
    EXPECT_THAT(tracksAndCounters(openProfile(write("run.json", fixture::traceOf(events)))),
                ElementsAre("pid 0|tid 8|work 100-105", "pid 9|HBM 2/Read|12.25 MB/s", "pid 9|HBM 10/Read|5,440 MB/s",
                            "pid 9|LLC 0 Read/Hit Rate|57.7%", "pid 9|read_ost 4|3"));
}

TEST_F(AnyTrace, EveryTableOfSamplesGivesCounters) {
    fixture::writeDatabase({.steps = {{{}}}}, path());
    {
        fixture::SqlFile file(path("ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_0.db"));
        file.run("INSERT INTO STRING_IDS VALUES (9001, 'read'), (9002, 'write')");
        file.run("CREATE TABLE HBM (deviceId, timestampNs, bandwidth, hbmId, type)");
        file.run("INSERT INTO HBM VALUES (0, 20, 3000000, 1, 9001), (0, 10, 2000, 1, 9001), (0, 10, 5, 1, 9002)");
        file.run("CREATE TABLE NIC (deviceId, timestampNs, rxPacketRate, txBytes, funcId)");
        file.run("INSERT INTO NIC VALUES (0, 10, 0.125, NULL, 0), (0, NULL, 9, 9, 0)");
        file.run("CREATE TABLE HCCS (deviceId, timestampNs, txThroughput)");
        file.run("INSERT INTO HCCS VALUES (0, 10, 1), (1, 10, 2)");
    }
    EXPECT_THAT(tracksAndCounters(openProfile(path())),
                ElementsAre("HBM|HBM 1 read bandwidth|2.00 kB/s; 3.00 MB/s", "HBM|HBM 1 write bandwidth|5 B/s",
                            "HCCS (NPU 0)|HCCS txThroughput|1 B/s", "HCCS (NPU 1)|HCCS txThroughput|2 B/s",
                            "NIC|NIC 0 rxPacketRate|0.125"));
}

} // namespace npulens
