#include "core/sql/virtual_table.h"
#include "tests/support/sql_answers.h"
#include "tests/support/sql_file.h"

#include <QSqlQuery>

#include <random>
#include <thread>

namespace npulens {
namespace {

const QString endlessNumbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";

QString firstNumbers(int count) {
    return QString("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT %1) ").arg(count);
}

class SqlEngine : public InFolder {
protected:
    /// Kernels that overlap, share starts and lengths, and partly lack a stream or a ratio.
    Dataset openRandomKernels(int count) const {
        std::mt19937 random(7);
        QString csv = "Name,Type,Accelerator Core,Start Time(us),Duration(us),Stream ID,aic_mac_ratio\n";
        const QStringList types{"Add", "add", "MatMul", "7", "算子"};
        for (int row = 0; row < count; ++row)
            csv += QString("k%1,%2,AI_CORE,%3,%4,%5,%6\n")
                       .arg(row)
                       .arg(types[random() % 5])
                       .arg(1'760'000'000'000'000 + static_cast<qint64>(random() % (count * 3)))
                       .arg(1 + random() % (row % 20 == 0 ? 60 : 6))
                       .arg(row % 7 == 0 ? "N/A" : QString::number(random() % 3))
                       .arg(row % 5 == 0 ? "N/A" : QString::number(static_cast<double>(random() % 5) / 4));
        return openProfile(write("kernel_details.csv", csv.toUtf8()));
    }
};

} // namespace

TEST_F(SqlEngine, IndicesGiveWhatSqliteGivesOnACopy) {
    const SqlAnswers sql(openRandomKernels(150));
    const auto expectAlike = [&sql](const QString& query, bool isOrdered) {
        QStringList ours = sql.rows("WITH t AS NOT MATERIALIZED (SELECT * FROM kernels) " + query);
        QStringList plain = sql.rows("WITH t AS MATERIALIZED (SELECT * FROM kernels LIMIT -1) " + query);
        if (!isOrdered) {
            ours.sort();
            plain.sort();
        }
        EXPECT_THAT(plain, Not(IsEmpty())) << query.toStdString();
        EXPECT_EQ(ours.join('\n'), plain.join('\n')) << query.toStdString();
    };
    for (const QString on :
         {"a.type = b.type AND a.stream = b.stream", "a.stream IS b.stream AND a.duration_ns = b.duration_ns",
          "b.type = a.type COLLATE NOCASE AND b.kernel_id < 9", "b.type = a.stream + 7", "b.type = a.kernel_id",
          "b.stream = a.type - 6", "b.kernel_id = a.type", "b.kernel_id = a.kernel_id + 1.0",
          "b.aic_mac_ratio = a.stream", "b.start_ns < a.end_ns AND b.end_ns > a.start_ns",
          "b.start_ns >= a.start_ns AND b.end_ns <= a.end_ns AND b.stream = a.stream",
          "b.start_ns <= a.start_ns AND b.end_ns >= a.end_ns AND b.type = a.type",
          "b.start_ns BETWEEN a.start_ns AND a.end_ns", "b.start_ns BETWEEN a.start_ns * 1.0 AND a.end_ns * 1.0",
          "b.aic_mac_ratio > a.aic_mac_ratio AND b.stream < a.stream", "b.stream < a.name AND b.kernel_id > a.type",
          "b.stream IN (a.stream, '2', 'x') AND b.type IN ('Add', 7)"})
        for (const QString join : {" CROSS JOIN ", " LEFT JOIN "})
            expectAlike("SELECT a.kernel_id, b.kernel_id FROM t a" + join + "t b ON " + on, false);
    for (const char* query :
         {"SELECT type, stream, count(*), sum(duration_ns) FROM t GROUP BY type, stream ORDER BY type DESC, stream",
          "SELECT type, stream, count(*) FROM t WHERE stream IN (2, 0, '1', 'x') GROUP BY 1, 2 ORDER BY 1, 2",
          "SELECT type, count(*) FROM t WHERE stream = '1' AND duration_ns > 2 GROUP BY type ORDER BY type",
          "SELECT a.type, count(*) FROM t b CROSS JOIN t a ON a.stream = b.stream GROUP BY 1 ORDER BY 1",
          "SELECT lower(type), count(*) FROM t GROUP BY type COLLATE NOCASE ORDER BY 1",
          "SELECT DISTINCT aic_mac_ratio, stream FROM t ORDER BY aic_mac_ratio DESC, stream NULLS LAST",
          "SELECT kernel_id FROM t ORDER BY aic_mac_ratio DESC, stream, kernel_id DESC LIMIT 40 OFFSET 3",
          "SELECT min(stream), (SELECT max(aic_mac_ratio) FROM t), (SELECT max(type) FROM t) FROM t",
          "SELECT type, count(*) FROM t WHERE type = 'absent'",
          "SELECT kernel_id FROM t WHERE type IN (SELECT CAST(stream + 7 AS REAL) FROM t) ORDER BY 1",
          "SELECT kernel_id FROM t WHERE type = 'Add' OR stream = 1 OR start_ns IS NULL ORDER BY 1",
          "SELECT lag(kernel_id) OVER (PARTITION BY stream ORDER BY start_ns, kernel_id) FROM t ORDER BY kernel_id",
          "SELECT (SELECT start_ns FROM t b WHERE b.stream = a.stream AND b.start_ns > a.start_ns ORDER BY start_ns "
          "LIMIT 1), (SELECT end_ns FROM t b WHERE b.end_ns < a.end_ns ORDER BY end_ns DESC LIMIT 1) "
          "FROM t a ORDER BY kernel_id"})
        expectAlike(query, true);
}

TEST_F(SqlEngine, JoinsReadEachRowOnlyAFewTimes) {
    constexpr std::int64_t rows = 1000;
    std::int64_t reads = 0;
    const auto column = [&reads](const char* name, std::int64_t offset) {
        return SqlColumn{name, SqlType::Integer, {}, [&reads, offset](std::size_t row) {
                             ++reads;
                             return SqlValue(static_cast<std::int64_t>(row) * 7 % rows * 10 + offset);
                         }};
    };
    const SqlTable table{rows, {column("start_ns", 0), column("end_ns", 15)}};
    const Progress progress;
    MemoryBudget budget(100);
    const QStringList others = QSqlDatabase::connectionNames();
    SqlConnection connection(budget, progress);
    QStringList names = QSqlDatabase::connectionNames();
    names.removeIf([&others](const QString& name) { return others.contains(name); });
    addVirtualTable(connection, "t", [&table]() -> const SqlTable& { return table; });
    for (const auto& [sql, count] : std::vector<std::pair<QString, std::int64_t>>{
             {"count(*) FROM t a JOIN t b ON b.start_ns = a.start_ns + 10", rows - 1},
             {"count(*) FROM t a JOIN t b ON b.start_ns BETWEEN a.start_ns AND a.end_ns", 2 * rows - 1},
             {"count(*) FROM t a JOIN t b ON b.start_ns < a.end_ns AND b.end_ns > a.start_ns", 3 * rows - 2},
             {"count((SELECT 1 FROM t b WHERE b.end_ns < a.end_ns ORDER BY end_ns DESC LIMIT 1)) FROM t a",
              rows - 1}}) {
        reads = 0;
        QSqlQuery query("SELECT " + sql, QSqlDatabase::database(names.at(0)));
        ASSERT_TRUE(query.next()) << sql.toStdString();
        EXPECT_EQ(query.value(0).toLongLong(), count);
        EXPECT_LT(reads, 60 * rows) << sql.toStdString();
    }
}

TEST_F(SqlEngine, PercentilesInterpolateAsNumPyDoes) {
    const SqlAnswers sql(openRandomKernels(3));
    const QString values = "WITH v(i, x) AS (VALUES (1, 40), (2, 10), (3, NULL), (4, 100), (5, 20)) SELECT ";
    EXPECT_THAT(sql.rows(values + "median(x), percentile(x, 0), percentile(x, 25), percentile(x, 99), "
                                  "percentile(x, 100), median(x) / 4, median(NULL) FROM v"),
                ElementsAre("30 10 17.5 98.2 100 7.5 null"));
    EXPECT_THAT(sql.rows(values + "median(x) OVER (ORDER BY i ROWS 2 PRECEDING), median(x) OVER () FROM v ORDER BY i"),
                ElementsAre("40 30", "25 30", "25 30", "55 30", "60 30"));
    EXPECT_THAT(sql.rows(values + "median(x) FROM v WHERE 0"), ElementsAre("null"));
    for (const QString wrong : {"percentile(x, 101)", "percentile(x, NULL)", "percentile(x, i)", "median('a')"})
        EXPECT_EQ(sql.failure(values + wrong + " FROM v").code, "wrong-query") << wrong.toStdString();
    EXPECT_THAT(sql.notes(values + "percentile(x, 0.99) FROM v"), mentions("from 0 to 100"));
}

TEST_F(SqlEngine, AQueryCanOnlySelect) {
    const SqlAnswers sql(openRandomKernels(3));
    fixture::SqlFile(path("other.db")).run("CREATE TABLE secret(x)");
    const auto before = snapshotOf(path());
    for (const QString& query : QStringList{"DELETE FROM kernels",
                                            "UPDATE kernels SET rank = 1",
                                            "INSERT INTO kernels(rank) VALUES (1)",
                                            "WITH x AS (SELECT 1) DELETE FROM kernels RETURNING rank",
                                            "UPDATE sqlite_master SET sql = ''",
                                            "CREATE TABLE t(x)",
                                            "CREATE TEMP TABLE t AS SELECT 1",
                                            "CREATE VIEW v AS SELECT 1",
                                            "CREATE VIRTUAL TABLE t USING fts5(x)",
                                            "VACUUM",
                                            "VACUUM INTO '" + path("new.db") + "'",
                                            "ATTACH '" + path("other.db") + "' AS o",
                                            "ATTACH '" + path("new.db") + "' AS o",
                                            "PRAGMA temp_store = FILE",
                                            "PRAGMA hard_heap_limit = 1",
                                            "EXPLAIN PRAGMA query_only = OFF",
                                            "SELECT * FROM pragma_database_list",
                                            "SELECT LOAD_EXTENSION('" + path("none") + "')",
                                            "SELECT fts3_tokenizer('simple')",
                                            "BEGIN",
                                            "SAVEPOINT s",
                                            "ANALYZE",
                                            "REINDEX"})
        EXPECT_THAT(sql.complaint(query), mentions("can only select")) << query.toStdString();
    EXPECT_THAT(sql.complaint("SELECT 1; VACUUM INTO '" + path("new.db") + "'"), mentions("one statement"));
    EXPECT_EQ(snapshotOf(path()), before);
    EXPECT_THAT(sql.rows("SELECT sum(value) FROM json_each('[1,2]'); -- done\n /* ; */ ;"), ElementsAre("3"));
}

TEST_F(SqlEngine, AMistakeGetsSqlitesMessageAndTheNearestName) {
    const SqlAnswers sql(openRandomKernels(3));
    EXPECT_EQ(sql.complaint("SELECT '算',\n  nmae FROM kernels"),
              "SQLite says: no such column: nmae (line 2, column 3). Did you mean name?");
    for (const auto& [query, part] : std::vector<std::pair<QString, QString>>{
             {"SELECT k.duration FROM kernels k", "mean duration_ns?"},
             {"SELECT aic_mac FROM kernels", "mean aic_mac_ratio?"},
             {"SELECT sum(\"duraton_ns\") FROM kernels", "mean duration_ns?"},
             {"SELECT count(*) AS calls FROM kernels ORDER BY cals", "mean calls?"},
             {"SELECT * FROM kernel", "no such table: kernel. Did you mean kernels?"},
             {"SELECT * FROM steps_rank", "no such table: steps_rank. Did you mean steps_ranks?"},
             {"SELECT * FROM idlecauses", "mean idle_causes?"},
             {"SELECT medain(1)", "mean median?"},
             {"SELECT FROM", "syntax error"},
             {"SELECT sum(start_ns * 4) FROM kernels", "integer overflow"},
             {"SELECT :name", "no parameters"},
             {" -- nothing", "empty"},
             {QString("SELECT 1") + QChar(0) + " + 1", "not text"}})
        EXPECT_THAT(sql.complaint(query), mentions(part));
}

TEST_F(SqlEngine, ARunawayQueryStopsAtTheLimitWhereverItsMemoryGoes) {
    SqlAnswers sql(openRandomKernels(3));
    sql.source.megabytes = 2;
    for (const QString query :
         {"SELECT i FROM n", "SELECT printf('%.900c', 'x') || i FROM n", "SELECT i FROM n ORDER BY -i",
          "SELECT count(DISTINCT i) FROM n", "SELECT median(i) FROM n", "SELECT group_concat(i) FROM n",
          "SELECT length(randomblob(50000000))", "SELECT zeroblob(50000000)"}) {
        // group_concat notices only at its end.
        const Diagnostic failure =
            sql.failure((query.contains("concat") ? firstNumbers(500'000) : endlessNumbers) + query);
        EXPECT_EQ(failure.code, "query-memory") << query.toStdString();
        EXPECT_THAT(english(failure.message()), mentions("2 MB"));
    }
    // What is released does not count.
    EXPECT_THAT(sql.rows(firstNumbers(200) + "SELECT sum(length(randomblob(100000 + i - i))) FROM n"),
                ElementsAre("20000000"));
}

TEST_F(SqlEngine, TheLimitSparesOtherConnections) {
    fixture::writeText({.steps = {{{}}}}, path("a_ascend_pt"));
    SqlAnswers sql(openProfile(path("a_ascend_pt")));
    sql.source.megabytes = 2;
    const auto allocate = [this] { fixture::SqlFile(path("other.db")).run("SELECT length(randomblob(8000000))"); };
    sql.source.context.events = [&, read = sql.source.context.events](std::uint32_t rank) {
        allocate();
        return read(rank);
    };
    EXPECT_NO_THROW(sql.run("SELECT count(*) FROM host_events"));

    const MemoryBudget ofThisThread(1);
    std::thread([&] { EXPECT_NO_THROW(allocate()); }).join();
}

TEST_F(SqlEngine, AnEndlessQueryCanBeCancelled) {
    fixture::writeText({.steps = {{{}}}}, path("a_ascend_pt"));
    SqlAnswers sql(openProfile(path("a_ascend_pt")));
    // The query has begun by then, and only SQLite's own loop is left to notice.
    sql.source.context.events = [&sql, read = sql.source.context.events](std::uint32_t rank) {
        auto events = read(rank);
        sql.progress.cancel();
        return events;
    };
    EXPECT_THROW(sql.run(endlessNumbers + "SELECT count(*), (SELECT 1 FROM host_events) FROM n"), Cancelled);
}

TEST_F(SqlEngine, AnSqliteThatDoesNotAllocateThroughOursIsRefused) {
    const Progress progress;
    MemoryBudget budget(100);
    const MemoryBudget::Pause likeAnotherCopy;
    EXPECT_EQ(failureOf([&] { const SqlConnection connection(budget, progress); }).code, "no-sql");
}

} // namespace npulens
