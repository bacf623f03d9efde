#include "core/derive/cluster/resolve.h"
#include "tests/support/json_tables.h"
#include "tests/support/sql_file.h"
#include "tests/support/trace_events.h"

namespace npulens {
namespace {

/// Times are microseconds from the capture's start.
struct WrittenRange {
    QString message;
    int start = 0;
    int end = 0;
    QString domain = "default";
    std::optional<std::pair<int, int>> onStream;
};

/// Two steps of 90 us on the host, each with three kernels of 10 us that are called 9, 39 and 69 us into it. The second
/// begins at 91 us. As text or as a database.
class Ranges : public InFolder, public testing::WithParamInterface<bool> {
protected:
    static constexpr qint64 zero = 1'760'000'000'000'000;

    QString capture(const std::vector<WrittenRange>& ranges, int rank = 0, bool withKernels = true) const {
        QString folder = path(QString("rank%1_ascend_pt").arg(rank));
        const std::vector<fixture::Kernel> step(3, {.duration = 10'000, .stack = {"net.py(3): f"}});
        (GetParam() ? fixture::writeDatabase
                    : fixture::writeText)({.steps = {step, step}, .rank = rank, .start = zero * 1000}, folder);
        const QString output = folder + "/ASCEND_PROFILER_OUTPUT/";
        if (GetParam())
            addRows(ranges, output + QString("ascend_pytorch_profiler_%1.db").arg(rank), withKernels);
        else
            addEvents(ranges, output, withKernels);
        return folder;
    }

    static WrittenRange allReduce(const char* group, int start, int length) {
        const QString message = R"({\"opName\": \"HcclAllreduce\",\"groupName\": \"%1\",\"dataType\": \"fp32\",)"
                                R"(\"count\": \"64\",\"streamId\": \"9\"})";
        return {message.arg(group), start - 12, start - 11, "communication", std::pair(start, start + length)};
    }

private:
    static void addEvents(const std::vector<WrittenRange>& ranges, const QString& output, bool withKernels) {
        QJsonArray events;
        for (const WrittenRange& range : ranges) {
            events << fixture::traceSlice(
                {}, range.message, 79, 4100, static_cast<double>(zero + range.start), range.end - range.start,
                {{"event_type", range.start == range.end ? "marker" : "start/end"}, {"domain", range.domain}});
            if (!range.onStream)
                continue;
            const auto [from, to] = *range.onStream;
            const QString id = QString::number(events.size());
            events << fixture::traceSlice({}, range.message, 77, 9, static_cast<double>(zero + from), to - from,
                                          {{"Physic Stream Id", 9}, {"Task Id", 1}});
            for (const auto& [phase, process, thread, time] :
                 {std::tuple("s", 79, 4100, range.start), {"f", 77, 9, from}})
                events << QJsonObject{{"ph", phase},    {"cat", "MsTx"}, {"id", id},
                                      {"pid", process}, {"tid", thread}, {"ts", zero + time}};
        }
        const QByteArray added = QJsonDocument(events).toJson(QJsonDocument::Compact);
        const QString file = output + "trace_view.json";
        writeFile(file, withKernels ? added.chopped(1) + ',' + readFile(file).mid(1) : added);
        if (!withKernels)
            QFile::remove(output + "kernel_details.csv");
    }

    static void addRows(const std::vector<WrittenRange>& ranges, const QString& database, bool withKernels) {
        fixture::SqlFile file(database);
        file.run("ALTER TABLE MSTX_EVENTS ADD domainId");
        file.run("ALTER TABLE MSTX_EVENTS ADD connectionId");
        if (!withKernels)
            for (const char* change : {"DROP TABLE COMPUTE_TASK_INFO", "DROP TABLE CANN_API", "DELETE FROM TASK"})
                file.run(change);
        int lastId = 9000;
        const auto text = [&](const QString& value) {
            file.insert("STRING_IDS", {++lastId, value});
            return lastId;
        };
        const auto time = [](int microseconds) { return (zero + microseconds) * 1000; };
        for (const WrittenRange& range : ranges) {
            const int connection = ++lastId;
            if (range.onStream)
                file.insert("TASK", {time(range.onStream->first), time(range.onStream->second), 0, connection,
                                     connection, text("MsTx"), 9, 0, -1});
            file.insert("MSTX_EVENTS", {time(range.start), time(range.end), qint64{4100} << 32 | 4100,
                                        text(range.message), text(range.domain), connection});
        }
    }
};

} // namespace

INSTANTIATE_TEST_SUITE_P(TextAndDatabase, Ranges, testing::Bool());

TEST_P(Ranges, HaveTimesPerStepOnTheHostOnTheDeviceAndOfTheirKernels) {
    const QString folder = capture({{"block", 1, 51, "mine", std::pair(20, 90)},
                                    {"block", 2, 12, "mine"},
                                    {"block", 92, 112, "mine", std::pair(120, 130)},
                                    {"block", 60, 62}});
    const QJsonObject tables = cliTables({"ranges", folder});
    const QJsonObject mine = rowWith(tables["ranges"].toArray(), {{"name", "block"}, {"domain", "mine"}});
    EXPECT_EQ(mine["count"], 3);
    EXPECT_EQ(mine["host_ns"], 35'000);
    EXPECT_EQ(mine["device_ns"], 40'000);
    EXPECT_EQ(mine["kernel_ns"], 15'000);
    EXPECT_TRUE(rowWith(tables["ranges"].toArray(), {{"domain", "default"}})["device_ns"].isNull());
    EXPECT_EQ(rowWith(tables["calls"].toArray(), {{"host_ns", 10'000}})["parent"], "block");
    EXPECT_EQ(cliTables({"ranges", folder, "--step", "6"})["ranges"][0]["host_ns"], 20'000);
}

TEST_P(Ranges, MarksPairInnermostFirstAndRanksAreCompared) {
    for (const int rank : {0, 1})
        capture({{"load_start", 1, 1, "default", std::pair(5, 5)},
                 {"load_start", 10, 10},
                 {"load_stop", 14, 14},
                 {"load_stop", 41, 41, "default", std::pair(65 + 20 * rank, 65 + 20 * rank)},
                 {"save_stop", 50, 50}},
                rank);
    const QJsonObject tables = cliTables({"ranges", path()});
    EXPECT_EQ(tables["calls"][0]["host_ns"], 40'000);
    EXPECT_EQ(tables["calls"][1]["host_ns"], 4'000);
    const QJsonObject load = rowWith(tables["names"].toArray(), {{"name", "load"}, {"source", "marks"}});
    EXPECT_EQ(load["device_ns"], 35'000);
    EXPECT_EQ(load["device_max_ns"], 40'000);
    EXPECT_EQ(load["device_max_rank"], 1);
    EXPECT_TRUE(rowWith(tables["names"].toArray(), {{"name", "save_stop"}, {"source", "mark"}})["host_ns"].isNull());
}

TEST_P(Ranges, OfHcclCallsBecomeTheCommunicationOfACaptureThatHasNone) {
    for (const int rank : {0, 1})
        capture({allReduce("dp", 40, 10), allReduce("tp", 70, 5), allReduce("dp", 130, 12)}, rank);
    const Dataset data = openProfile(path());
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("marked-communication", "marked-communication"));
    std::map<QString, std::size_t> operations;
    for (const CommunicationGroup& group : clusterOf(data.profile()).groups) {
        operations[group.id] = group.operations.size();
        EXPECT_THAT(group.members, ElementsAre(0, 1));
    }
    EXPECT_EQ(operations, (std::map<QString, std::size_t>{{"dp", 2}, {"tp", 1}}));
    EXPECT_EQ(
        sumsBy(cliTables({"steps", path(), "--rank", "0"})["steps"].toArray(), "step", "exposed_communication_ns"),
        (QMap<QString, qint64>{{"5", 15'000}, {"6", 12'000}}));
    EXPECT_EQ(
        cliTables({"kernels", path(), "--rank", "1", "--where", "class=communication"})["kernels"].toArray().size(), 3);
}

TEST_P(Ranges, WithoutKernelsTheyGiveCommunicationButNoIdleTime) {
    const QString folder = capture({allReduce("dp", 40, 10), allReduce("dp", 130, 12), {"mine", 1, 21}}, 0, false);
    const Dataset data = openProfile(folder);
    EXPECT_THAT(columnOf(data, &KernelTable::duration), ElementsAre(10'000, 12'000));
    EXPECT_THAT(data.profile().ranks[0].stepTimes, IsEmpty());
    EXPECT_THAT(adviceOf("idle-device", data).findings, IsEmpty());
    EXPECT_EQ(rowWith(cliTables({"ranges", folder})["calls"].toArray(), {{"name", "mine"}})["host_ns"], 20'000);
}

TEST_P(Ranges, AreListedWhereTheDeviceRecordedNothing) {
    EXPECT_EQ(cliTables({"ranges", capture({{"mine", 1, 21}}, 0, false)})["calls"][0]["host_ns"], 20'000);
}

} // namespace npulens
