#include "core/import/readers.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"

#include <random>

namespace npulens {
namespace {

class AllColumns : public InFolder {
protected:
    /// The later kernel comes first, so the columns must follow the rows into start order.
    QString writeTable() const {
        return write("kernel_details.csv",
                     "Name,Type,Start Time(us),Duration(us),Task ID,Task Wait Time(us),HF32 Eligible,Context ID,"
                     "aicore_time(us),aic_total_cycles,aic_mac_ratio,cube_utilization(%),My Note,My Note,"
                     "Device_id,Block Num,Mix Block Num,OP State,Rank\n"
                     "b,Add,1760000000000200.001,5,8,N/A,N/A,4294967295,0.0,0,,,\"x, y\",,3,0,N/A,N/A,12\n"
                     "a,Mul,1760000000000100.001,5,7,16777.217,YES,0,1883.842,9007199254740993,0.052,93.5,,-2,"
                     "3,20,40,static,11\n");
    }

    QString writeDatabase() const {
        QString name = path("msprof_1.db");
        fixture::SqlFile file(name);
        for (const char* sql :
             {"CREATE TABLE STRING_IDS (id, value)",
              "INSERT INTO STRING_IDS VALUES (1, 'a'), (2, 'b'), (3, 'YES'), (4, 'N/A'), (5, 'aic_total_time'), "
              "(6, 'aic_total_cycles'), (7, 'aic_mac_ratio'), (8, 'hcom_allReduce__1_0_1'), (9, 'RING')",
              "CREATE TABLE COMPUTE_TASK_INFO (globalTaskId, name, hf32Eligible, myNote)",
              "INSERT INTO COMPUTE_TASK_INFO VALUES (20, 2, 4, 'x, y'), (10, 1, 3, NULL)",
              "CREATE TABLE TASK (startNs, endNs, globalTaskId, taskId, contextId)",
              "INSERT INTO TASK VALUES (1760000000000200001, 1760000000000205001, 20, 8, 4294967295), "
              "(1760000000000100001, 1760000000000100002, 99, 55, 1), "
              "(1760000000000100001, 1760000000000105001, 10, 7, 0), "
              "(1760000000000300001, 1760000000000305001, 10, 9, 0)",
              "CREATE TABLE TASK_PMU_INFO (globalTaskId, name, value)",
              "INSERT INTO TASK_PMU_INFO VALUES (10, 5, 1883841.7), (10, 6, 9007199254740993), (10, 7, 0.052), "
              "(20, 5, 0), (20, 6, 0), (10, 5, 77), (10, 7, 0.8135543834382837)",
              "CREATE TABLE ENUM_HCCL_DATA_TYPE AS SELECT 4 AS id, 'FP32' AS name",
              "CREATE TABLE COMMUNICATION_OP (startNs, endNs, opName, algType, dataType, count)",
              "INSERT INTO COMMUNICATION_OP VALUES (1760000000000400001, 1760000000000405001, 8, 9, 4, 4097000)"})
            file.run(sql);
        return name;
    }

    /// Compares what `kernels` writes as CSV, with "-" for a missing value.
    static void expectColumns(const QString& file, const QMap<QString, QStringList>& expected) {
        const auto rows = parseCsv(runCli({"kernels", file, "--format", "csv"}).output);
        for (auto column = expected.cbegin(); column != expected.cend(); ++column) {
            QStringList values;
            for (const auto& row : rows)
                values << (row.value(column.key(), "absent").isEmpty() ? "-" : row.value(column.key(), "absent"));
            EXPECT_EQ(values.join('|'), column->join('|')) << column.key().toStdString();
        }
    }
};

TEST_F(AllColumns, OfATableAreAllKept) {
    const QMap<QString, QStringList> expected{{"task_id", {"7", "8"}},
                                              {"wait_time_ns", {"16777217", "-"}},
                                              {"hf32_eligible", {"YES", "-"}},
                                              {"context_id", {"0", "-"}},
                                              {"aicore_time_ns", {"1883842", "0"}},
                                              {"aic_total_cycles", {"9007199254740993", "0"}},
                                              {"aic_mac_ratio", {"0.052", "-"}},
                                              {"cube_utilization_percent", {"93.5", "-"}},
                                              {"my_note", {"-", "x, y"}},
                                              {"my_note_2", {"-2", "-"}}};
    expectColumns(writeTable(), expected);
    expectColumns(writeTable(), {{"start_ns", {"1760000000000100001", "1760000000000200001"}},
                                 {"device", {"3", "3"}},
                                 {"blocks", {"20", "0"}},
                                 {"mix_blocks", {"40", "-"}},
                                 {"op_state", {"static", "-"}},
                                 {"recorded_rank", {"11", "12"}}});
}

TEST_F(AllColumns, OfADatabaseHaveTheSameNamesAndUnits) {
    expectColumns(writeDatabase(), {{"task_id", {"7", "8", "9", "-"}},
                                    {"hf32_eligible", {"YES", "-", "YES", "-"}},
                                    {"context_id", {"0", "-", "0", "-"}},
                                    {"aicore_time_ns", {"1883842", "0", "77", "-"}},
                                    {"aic_total_cycles", {"9007199254740993", "0", "-", "-"}},
                                    {"aic_mac_ratio", {"0.052", "-", "0.813554383438", "-"}},
                                    {"my_note", {"-", "x, y", "-", "-"}},
                                    {"alg_type", {"-", "-", "-", "RING"}},
                                    {"data_type", {"-", "-", "-", "FP32"}},
                                    {"count", {"-", "-", "-", "4097000"}}});
}

TEST_F(AllColumns, AreLeftOutOnRequestButForRatiosAndTheSizesOfOperators) {
    for (const QString& file : {writeTable(), writeDatabase()}) {
        const Dataset data = openProfile(file, {.withAllColumns = false});
        const QStringList kept = file.endsWith(".db") ? QStringList{"count", "data_type"} : QStringList();
        EXPECT_THAT(data.profile().ranks[0].kernels.recorded.keys(), testing::UnorderedElementsAreArray(kept));
        EXPECT_EQ(data.profile().ranks[0].kernels.pipeRatios["aic_mac"].value(0), 0.052F);
    }
}

TEST_F(AllColumns, GiveBackEveryValueExactly) {
    std::mt19937_64 random(1);
    std::vector<RecordedValue> values{std::int64_t{0}, 0.0, std::int64_t{1} << 30, 1073741.824, StringId{5}, {}};
    for (int index = 0; index < 2000; ++index) {
        const std::int64_t integer = static_cast<std::int64_t>(random()) >> (index % 64);
        values.insert(values.end(), {integer, static_cast<double>(integer) / 1000, static_cast<double>(integer) / 7});
    }
    RecordedColumn column;
    for (qsizetype row = 0; row < std::ssize(values); ++row)
        column.set(row, values[row]);
    for (qsizetype row = 0; row < std::ssize(values); ++row)
        ASSERT_TRUE(column.at(row) == values[row]) << row;
}

TEST(ReaderTable, HasOneEntryForEachKindOfFile) {
    for (int kind = 0; kind <= static_cast<int>(FileKind::ClusterDatabase); ++kind)
        EXPECT_EQ(std::ranges::count(readers(), static_cast<FileKind>(kind), &Reader::kind), 1) << kind;
}

} // namespace
} // namespace npulens
