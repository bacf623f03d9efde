#include "core/catalog/catalog.h"
#include "core/query/time_cut.h"
#include "core/result/lead.h"
#include "core/result/picture.h"
#include "core/sql/model_tables.h"
#include "core/sql/query_examples.h"
#include "tests/support/parallel_fixture.h"
#include "tests/support/rendering.h"
#include "tests/support/sql_answers.h"
#include "tests/support/tagger_job.h"

#include <QDir>
#include <QRegularExpression>

namespace npulens {
namespace {

class SqlTables : public InFolder {
protected:
    /// Steps 5 and 6, each with a MatMul of 50 us and a Cast of 7 us; 10 MB and then 30 MB are allocated.
    static fixture::Capture twoSteps(int rank = 0) {
        const std::vector<fixture::Kernel> step{{.ratios = {{"aic_mte2", 0.925}}},
                                                {"Cast", 7'000, "AI_CPU", {"net.py(3): f", "train.py(9): main"}}};
        return {.steps = {step, step},
                .rank = rank,
                .hostEvents = {{fixture::HostEvent::Runtime, "aclrtMalloc", 1'000, 900}},
                .memory = {{10, 20}, {30, 40}}};
    }

    Dataset openTwoRanks() const {
        for (const int rank : {0, 1})
            fixture::writeText(twoSteps(rank), path(QString("r%1_ascend_pt").arg(rank)));
        return openProfile(path());
    }

    static QString manual() { return readFile(NPULENS_SOURCE_DIR "/docs/sql.md"); }
};

} // namespace

TEST_F(SqlTables, KernelsAreTheSameFromTextAndFromADatabase) {
    fixture::writeText(twoSteps(), path("text/a_ascend_pt"));
    fixture::writeDatabase(twoSteps(), path("db/a_ascend_pt"));
    for (const char* form : {"text", "db"}) {
        const SqlAnswers sql(openProfile(path(form)));
        EXPECT_THAT(sql.rows("SELECT rank, step, type, core, class, duration_ns, end_ns - start_ns FROM kernels"),
                    ElementsAre("0 5 MatMul AI_CORE matmul 50000 50000", "0 5 Cast AI_CPU aicpu 7000 7000",
                                "0 6 MatMul AI_CORE matmul 50000 50000", "0 6 Cast AI_CPU aicpu 7000 7000"));
        EXPECT_THAT(sql.rows("SELECT DISTINCT line, stack FROM kernels WHERE type = 'Cast'"),
                    ElementsAre("net.py(3): f net.py(3): f < train.py(9): main"));
        // 2 x 32 x 64 x 8
        EXPECT_THAT(sql.rows("SELECT DISTINCT shape, input_dtypes, flops, aic_mte2_ratio, graph FROM kernels "
                             "WHERE type = 'MatMul'"),
                    ElementsAre("32,64;64,8->32,8 FLOAT;FLOAT 32768 0.925 null"));
        for (const GroupKey key : allGroupKeys)
            EXPECT_THAT(sql.rows("SELECT " + keyName(key) + " FROM kernels"), testing::SizeIs(4));
    }
}

TEST_F(SqlTables, HostAndMemoryRowsAreThoseRecorded) {
    const SqlAnswers sql(openTwoRanks(), {.ranks = {1}});
    EXPECT_THAT(sql.rows("SELECT rank, kind, duration_ns, self_ns FROM host_events WHERE name LIKE '%aclrtMalloc'"),
                ElementsAre("1 runtime 900 900"));
    EXPECT_THAT(sql.rows("SELECT step, sum(device_self_ns) FROM host_events WHERE device_self_ns > 0 GROUP BY step"),
                ElementsAre("5 57000", "6 57000"));
    EXPECT_THAT(sql.rows("SELECT max(allocated_bytes) >> 20, max(reserved_bytes) >> 20 FROM memory "
                         "WHERE component = 'PTA'"),
                ElementsAre("30 40"));
    EXPECT_THAT(sql.rows("SELECT rank, op, count(*), count(end_ns) FROM allocations GROUP BY op"),
                ElementsAre("1 aten::freed 2 2", "1 aten::kept 2 0"));
    EXPECT_THAT(sql.rows("SELECT s.step, sum(k.duration_ns), s.compute_ns FROM steps s JOIN kernels k "
                         "ON k.start_ns >= s.start_ns AND k.start_ns < s.end_ns GROUP BY 1"),
                ElementsAre("5 57000 57000", "6 57000 57000"));
}

TEST_F(SqlTables, CommunicationIsSplitIntoWaitingAndTransfer) {
    fixture::ParallelJob job(2);
    for (int step = 0; step < 3; ++step, job.nextStep()) {
        job.compute(0, "MatMul", 1000);
        job.compute(1, "MatMul", 3000);
        job.meet({"group_name_0", "dp", {0, 1}}, 500);
    }
    job.write(path());
    const SqlAnswers sql(openProfile(path()), {.ranks = {0}, .steps = {2}});
    EXPECT_THAT(sql.rows("SELECT rank, step, role, duration_ns, wait_ns, transfer_ns, last_rank FROM communication"),
                ElementsAre("0 2 dp 2500000 2000000 500000 1"));
    EXPECT_THAT(
        sql.rows("SELECT k.class, k.start_ns - c.start_ns FROM communication c JOIN kernels k USING (kernel_id)"),
        ElementsAre("communication 0"));
}

TEST_F(SqlTables, RanksStepsAndTimeHoldForEveryTableAndTheSearchForNone) {
    const Dataset whole = openTwoRanks();
    const SqlAnswers sql(whole, {.ranks = {1}, .steps = {6}, .text = "Cast"});
    for (const QString table : {"kernels", "steps", "host_events", "steps_steps", "kernels_kernels"})
        EXPECT_THAT(sql.rows("SELECT DISTINCT rank, step FROM " + table), ElementsAre("1 6")) << table.toStdString();
    EXPECT_THAT(sql.rows("SELECT kernel_id, type FROM kernels"), ElementsAre("6 MatMul", "7 Cast"));
    EXPECT_THAT(sql.rows("SELECT sum(total_ns) FROM ops_rows"), ElementsAre("57000"));

    const Ns start = whole.profile().ranks[1].kernels.start[2];
    const TimeFilter time{{start + 10'000, start + 30'000}};
    const SqlAnswers cut(Dataset(std::make_shared<const Profile>(cutTo(whole.profile(), time)), loadRules().libraries),
                         {.ranks = {1}, .time = time});
    EXPECT_THAT(cut.rows("SELECT kernel_id, duration_ns, step, aic_mte2_ratio FROM kernels"),
                ElementsAre("6 20000 null 0.925"));
}

TEST_F(SqlTables, WhatWasNotCapturedNeverPassesForAnEmptyAnswer) {
    fixture::writeText(twoSteps(0), path("r0_ascend_pt"));
    fixture::writeText({.steps = {{{}}, {{}}}, .rank = 1}, path("r1_ascend_pt"));
    const SqlAnswers both(openProfile(path()));
    EXPECT_THAT(both.notes("SELECT count(*) FROM memory"), mentions("whose captures lack the data: 1."));
    EXPECT_THAT(both.notes("SELECT * FROM serving_passes"), mentions("has no rows. The capture shows no serving"));
    EXPECT_THAT(both.notes("SELECT * FROM kernels WHERE graph = 1"), mentions("no value in any row: kernels.graph."));
    EXPECT_THAT(both.notes("SELECT type AS graph FROM kernels"), Not(mentions("no value")));
    EXPECT_THAT(both.rows("SELECT DISTINCT outcome FROM findings"), Contains("not_run"));

    const SqlAnswers second(openProfile(path()), {.ranks = {1}});
    for (const QString table : {"memory", "allocations", "memory_peaks"}) {
        EXPECT_EQ(second.failure("SELECT count(*) FROM " + table).code, "not-run");
        EXPECT_THAT(second.complaint("SELECT count(*) FROM " + table), mentions("profile_memory=True"));
    }
    EXPECT_EQ(second.failure("SELECT * FROM communication").code, "not-run");
}

TEST_F(SqlTables, AnotherProgramsTraceFillsTheHostEvents) {
    const SqlAnswers sql(openProfile(write("any.json", R"({"traceEvents": [
        {"ph": "X", "name": "outer", "pid": 1, "tid": 2, "ts": 10, "dur": 100},
        {"ph": "X", "name": "inner", "pid": 1, "tid": 2, "ts": 20, "dur": 30}]})")));
    EXPECT_THAT(sql.rows("SELECT kind, name, duration_ns, self_ns FROM host_events ORDER BY start_ns"),
                ElementsAre("other outer 100000 70000", "other inner 30000 30000"));
    EXPECT_NE(rowsOfAnswer(sql.run("SELECT * FROM host_events")).leadOf(0), nullptr);
}

TEST_F(SqlTables, ADigestWithoutItsRawFilesCannotFillTheHostEvents) {
    fixture::writeText(twoSteps(), path("raw/a_ascend_pt"));
    ASSERT_EQ(runCli({"digest", path("raw"), "-o", path("digests")}).status, 0);
    ASSERT_TRUE(QDir(path("raw")).removeRecursively());
    const SqlAnswers sql(openProfile(path("digests")));
    EXPECT_THAT(sql.rows("SELECT sum(duration_ns) FROM kernels"), ElementsAre("114000"));
    EXPECT_EQ(sql.failure("SELECT count(*) FROM host_events").code, "not-run");
}

TEST_F(SqlTables, ImpossibleCountersStayOutOfMeans) {
    const SqlAnswers sql(openProfile(
        write("kernel_details.csv", "Name,Type,Accelerator Core,Start Time(us),Duration(us),aic_mac_ratio,Task ID\n"
                                    "a,A,AI_CORE,1,30,0.5,7\nb,B,AI_CORE,100,10,40,8\n")));
    EXPECT_THAT(sql.rows("SELECT avg(aic_mac_ratio), sum(task_id), count(*) FROM kernels"), ElementsAre("0.5 15 2"));
}

TEST_F(SqlTables, CountersHaveTheNamesAndValuesThatConditionsGiveThem) {
    const SqlAnswers sql(
        openProfile(write("kernel_details.csv", "Name,Type,Accelerator Core,Start Time(us),Duration(us),aic_mte2_ratio,"
                                                "aiv_mte2_ratio,vector_fops\n"
                                                "a,A,AI_CORE,1,30,0.95,0.25,1\nb,B,AI_VECTOR_CORE,100,10,N/A,0.92,2\n"
                                                "c,C,AI_CORE,200,10,40,0.99,4\nd,D,AI_CORE,300,10,0.1,0.5,8\n")));
    EXPECT_THAT(sql.rows("SELECT mte2_ratio, vector_fops, start_offset_ns FROM kernels"),
                ElementsAre("0.95 1 0", "0.92 2 99000", "null null 199000", "0.5 8 299000"));
    for (const QString condition : {"mte2_ratio>0.9", "vector_fops>1", "start_offset_ns>100000"}) {
        EXPECT_THAT(sql.rows("SELECT count(*) FROM kernels WHERE " + condition), ElementsAre("2"));
        EXPECT_THAT(selectKernels(*sql.source.context.data, {.text = condition}), testing::SizeIs(2));
    }
}

TEST_F(SqlTables, ARowLeadsToTheOnlyKernelThatHasItsValues) {
    const SqlAnswers sql(
        openProfile(write("kernel_details.csv", "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n"
                                                "a,A,AI_CORE,1,30\nb,B,AI_CORE,100,30\n"
                                                "c,C,AI_CORE,200,10\nc,C,AI_CORE,300,10\n")));
    const Table calls = rowsOfAnswer(sql.run("SELECT name, duration_ns FROM kernels ORDER BY 2 DESC, 1 DESC"));
    ASSERT_TRUE(calls.leadOf && calls.leadOf(0) && calls.leadOf(1));
    EXPECT_THAT(calls.leadOf(0)->where.begin()->second.kernels, ElementsAre(1));
    EXPECT_THAT(calls.leadOf(1)->where.begin()->second.kernels, ElementsAre(0));
    EXPECT_EQ(calls.leadOf(2), nullptr) << "two kernels fit";
    const Table sums =
        rowsOfAnswer(sql.run("SELECT type, sum(duration_ns) AS duration_ns FROM kernels WHERE type = 'C'"));
    EXPECT_EQ(sums.leadOf(0), nullptr);
}

TEST_F(SqlTables, AnAnalysisRunsOnlyIfTheQueryReadsItsTable) {
    SqlAnswers sql(openTwoRanks());
    int readings = 0;
    sql.source.context.events = [&readings, read = sql.source.context.events](std::uint32_t rank) {
        ++readings;
        return read(rank);
    };
    sql.run("WITH host_runtime AS (SELECT 'host_events' AS host_operators FROM kernels) SELECT * FROM host_runtime");
    EXPECT_EQ(readings, 0);
    sql.run("SELECT count(*) FROM host_operators, HOST_RUNTIME");
    EXPECT_EQ(readings, 2) << "once for each rank";
}

TEST_F(SqlTables, EveryTableOfEveryAnalysisIsThereAndInTheSchema) {
    const SqlAnswers sql(openProfile(samplePath));
    const QuerySchema schema = querySchema(sql.source.context, sql.source.counters);
    for (const Analysis& analysis : catalog()) {
        const Result result = runAnalysis(analysis, sql.source.context);
        for (const Listing* listing : result.listings()) {
            const QString name = analysis.id + '_' + listing->name;
            SCOPED_TRACE(name.toStdString());
            EXPECT_EQ(std::ranges::count(modelTables(), name, &ModelTable::name), 0) << "a model's table hides it";
            ASSERT_EQ(std::ranges::count(schema, name, &SchemaTable::name), 1);
            const QJsonArray given = jsonRows(listing->table);
            const QJsonArray selected = jsonRows(rowsOfAnswer(sql.run("SELECT * FROM " + name)));
            ASSERT_EQ(selected.size(), given.size());
            for (qsizetype row = 0; row < given.size(); ++row) {
                const QJsonObject cells = given[row].toObject();
                ASSERT_EQ(selected[row].toObject().keys(), cells.keys());
                for (const QString& key : cells.keys())
                    ASSERT_TRUE(!cells[key].isDouble() || selected[row][key] == cells[key]) << key.toStdString();
            }
        }
    }
    EXPECT_THAT(sql.rows("SELECT DISTINCT id FROM advise_findings"), Contains("aicpu-operator"));
}

TEST_F(SqlTables, TheManualHasEveryColumnAndItsExamplesRun) {
    // One example needs communication that overlaps compute, which the sample lacks.
    fixture::writeTaggerJob(path("tagger"));
    const SqlAnswers sql(openProfile(path("tagger")));
    const QString text = manual();
    const QuerySchema schema = querySchema(sql.source.context, {});
    for (const SchemaTable& table : std::span(schema).first(modelTables().size()))
        for (const SqlColumn& column : table.columns) {
            EXPECT_TRUE(text.contains('`' + column.name + '`')) << (table.name + '.' + column.name).toStdString();
            EXPECT_FALSE(column.meaning.isEmpty()) << column.name.toStdString();
        }
    int examples = 0;
    for (const QRegularExpressionMatch& block : QRegularExpression("```sql\n([^`]*)```").globalMatch(text)) {
        EXPECT_THAT(sql.rows(block.captured(1)), Not(IsEmpty())) << block.captured(1).toStdString();
        ++examples;
    }
    EXPECT_EQ(examples, text.count("```sql"));
    EXPECT_GE(examples, 4);
    ASSERT_EQ(queryExamples().size(), 10);
    for (const QueryExample& example : queryExamples()) {
        EXPECT_TRUE(text.contains(english(example.title))) << english(example.title).toStdString();
        EXPECT_NO_THROW(sql.run(example.sql)) << example.sql.toStdString();
    }
}

TEST_F(SqlTables, ARowThatIsAKernelOrAStretchLeadsToTheTimeline) {
    const SqlAnswers sql(openTwoRanks());
    const auto leadOf = [&sql](const QString& query) {
        const Table table = rowsOfAnswer(sql.run(query));
        return table.leadOf ? table.leadOf(0) : nullptr;
    };
    for (const QString columns : {"kernel_id", "rank, start_ns", "*"}) {
        const auto lead = leadOf("SELECT " + columns + " FROM kernels WHERE rank = 1 AND step = 6 AND type = 'Cast'");
        ASSERT_NE(lead, nullptr);
        EXPECT_THAT(lead->where.at(1).kernels, ElementsAre(3));
    }
    const auto call = leadOf("SELECT * FROM host_events WHERE name LIKE '%aclrtMalloc' AND rank = 1");
    ASSERT_NE(call, nullptr);
    EXPECT_EQ(call->where.at(1).stretches.at(0).length(), 900);
    EXPECT_THAT(leadOf("SELECT * FROM steps")->where.at(0).kernels, IsEmpty());
    for (const char* query : {"SELECT type FROM kernels", "SELECT 8 AS kernel_id", "SELECT -1 AS kernel_id",
                              "SELECT start_ns FROM kernels"})
        EXPECT_EQ(leadOf(query), nullptr) << query;
}

TEST_F(SqlTables, ChartsKeepFractionsAndSayWhatTheyLeaveOut) {
    const SqlAnswers sql(openTwoRanks());
    const auto chartOf = [&sql](const QString& query) {
        const Table table = rowsOfAnswer(sql.run(query));
        return chartOfAnswer(table, usualAxes(table).value());
    };
    const auto times =
        std::get<BarChart>(chartOf("SELECT type, count(*), sum(duration_ns) t_ns FROM kernels GROUP BY 1"));
    EXPECT_THAT(times.series.at(0).values, ElementsAre(28'000, 200'000));
    EXPECT_EQ(english(times.bars.at(1).label), "MatMul");
    const auto fractions = std::get<BarChart>(chartOf("SELECT 'a', 0.25 AS x UNION ALL SELECT 'b', 0.004"));
    EXPECT_THAT(fractions.series.at(0).values, ElementsAre(250, 4));
    EXPECT_EQ(english(fractions.title), "x, in units of 0.001");
    const QString numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 40) SELECT ";
    EXPECT_THAT(english(std::get<BarChart>(chartOf(numbers + "'r', i FROM n")).title), mentions("first 30 of 40"));
    const auto points = std::get<std::shared_ptr<const Picture>>(chartOf(numbers + "i AS step, i * i FROM n"));
    EXPECT_EQ(std::get<PointChart>(points->chart).points.at(39).y, 1600);
    EXPECT_FALSE(usualAxes(rowsOfAnswer(sql.run("SELECT type, rank FROM kernels"))));
}

} // namespace npulens
