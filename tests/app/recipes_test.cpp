#include "tests/support/cluster_fixture.h"
#include "tests/support/json_tables.h"
#include "tests/support/query_rows.h"
#include "tests/support/sql_file.h"

namespace npulens {
namespace {

class Recipes : public InFolder {
protected:
    Outcome run(const QString& recipe, const QStringList& options = {}) const {
        return runCli(QStringList{"cluster", "-d", path("job"), "-m", recipe, "--lang", "en"} + options);
    }
    QString chartFolder() const { return path("out/cluster_analysis_output/pp_chart"); }

    /// A database with that many ranges of passes in its first step, and one more within the first of them.
    void writeMarkedRank(int rank, int passes, const QString& pipelineInfo = {}) const {
        constexpr qint64 zero = 1'760'000'000'000'000'000;
        const QString folder = path(QString("job/rank%1_ascend_pt").arg(rank));
        fixture::writeDatabase({.steps = {std::vector<fixture::Kernel>(3)}, .rank = rank, .start = zero}, folder);
        fixture::SqlFile file(folder + QString("/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_%1.db").arg(rank));
        file.run("ALTER TABLE MSTX_EVENTS ADD connectionId");
        file.insert("STRING_IDS", {9000, "forward_step"});
        file.insert("STRING_IDS", {9001, "backward_step"});
        file.insert("STRING_IDS", {9002, "MsTx"});
        for (int pass = -1; pass < passes; ++pass) {
            const qint64 start = zero + (pass < 0 ? 2100 : 2000 + 1000 * pass);
            const qint64 end = start + (pass < 0 ? 100 : 900);
            file.insert("TASK", {start, end, 0, 9100 + pass, 9100 + pass, 9002, 9, 0, -1});
            file.insert("MSTX_EVENTS", {start, end, qint64{4100} << 32 | 4100, pass < 1 ? 9000 : 9001, 9100 + pass});
        }
        if (!pipelineInfo.isEmpty())
            writeFile(folder + "/profiler_metadata.json",
                      R"({"parallel_group_info": {"g": {"group_name": "pp", "global_ranks": [0, 1]}}, "pp_info": )" +
                          pipelineInfo.toUtf8() + '}');
    }
    QString labelsOf(int rank) const {
        return queryRows(
                   chartFolder() +
                       QString("/rank%1_ascend_pt/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_%1.db").arg(rank),
                   "SELECT name || ':' || type FROM StepTaskInfo")
            .join(' ');
    }
};

} // namespace

TEST_F(Recipes, EveryNameInTheManualAnswersAndLeavesTheInputAlone) {
    fixture::writeJob({.tensor = 2, .data = 1, .pipeline = 2}, path("job"));
    const auto before = snapshotOf(path("job"));
    QStringList names;
    const QString manual = readFile(NPULENS_SOURCE_DIR "/docs/vendor-tools.md");
    for (const auto& row :
         QRegularExpression(R"(\n\| `([\w`, ]+)` \| `(\w+ [^`]*)`)").globalMatch(manual.section("## Recipes", 1))) {
        for (const QString& name : row.captured(1).split("`, `")) {
            names << name;
            const Outcome outcome =
                run(name, row.captured(2).contains("BASELINE") ? QStringList{"--bp", path("job")} : QStringList());
            // This job has neither kernels nor host events, which some commands need.
            EXPECT_THAT(outcome.status, testing::AnyOf(0, 3)) << name.toStdString();
            EXPECT_THAT(outcome.errors, mentions("\"npulens-cli " + row.captured(2) + '"'));
        }
    }
    EXPECT_EQ(names.size(), 23);
    EXPECT_EQ(snapshotOf(path("job")), before);
}

TEST_F(Recipes, TakeTheVendorsOptions) {
    fixture::writeJob({.tensor = 2, .data = 2}, path("job"));
    const Outcome chosen =
        run("cluster_time_summary", {"--rank_list", "1,3", "--step_id=2", "--agent", "--parallel_mode", "concurrent"});
    EXPECT_EQ(chosen.json()["tables"].toObject(), cliTables({"steps", path("job"), "--rank", "1,3", "--step", "2"}));
    EXPECT_THAT(chosen.errors, mentions("have no effect here: --parallel_mode"));

    EXPECT_EQ(run("hccl_sum", {"-o", path("out")}).status, 0);
    EXPECT_EQ(run("hccl_sum", {"-o", path("out"), "--export_type", "text"}).status, 0);
    EXPECT_THAT(snapshotOf(path("out")).keys(), ElementsAre("hccl_sum.csv", "hccl_sum.xlsx"));

    EXPECT_EQ(run("hccl_sum", {"--export_type", "db"}).status, 2);
    EXPECT_THAT(run("pp_chart", {"--export_type", "db"}).errors, mentions("-o DIR"));
    EXPECT_THAT(run("cluster_time_compare_summary").errors, mentions("--bp"));
    EXPECT_THAT(run("calibrate_npu_gpu", {"--baseline_profiling_path", "gpu.sqlite"}).errors, mentions("Nsight"));
    EXPECT_THAT(run("slow_ranks").errors, mentions("slow_link, slow_rank"));
}

TEST_F(Recipes, ThoseOfTheSummaryAddTheirTablesToOneDatabase) {
    fixture::writeJob({.tensor = 2, .data = 2}, path("job"));
    const auto tablesAfter = [this](const char* recipe) {
        EXPECT_EQ(run(recipe, {"-o", path("out")}).status, 0);
        return queryRows(path("out/cluster_analysis_output/cluster_analysis.db"),
                         "SELECT name FROM sqlite_master WHERE name LIKE '%Communication%' ORDER BY name")
            .join(' ');
    };
    EXPECT_EQ(tablesAfter("communication_group_map"), "CommunicationGroupMapping");
    EXPECT_EQ(tablesAfter("communication_matrix_sum"), "ClusterCommunicationMatrix CommunicationGroupMapping");
    EXPECT_EQ(tablesAfter("communication_time_sum"),
              "ClusterCommunicationBandwidth ClusterCommunicationMatrix ClusterCommunicationTime "
              "CommunicationGroupMapping");
}

TEST_F(Recipes, TheChartGoesIntoCopiesThatAreNeverTakenForTheJob) {
    for (const int rank : {0, 1})
        writeMarkedRank(rank, 2);
    const auto before = snapshotOf(path("job"));
    ASSERT_EQ(run("pp_chart", {"-o", path("out")}).status, 0);
    EXPECT_EQ(labelsOf(1), "FP:0 FP:0 BP:1");
    EXPECT_EQ(snapshotOf(path("job")), before);

    const auto written = snapshotOf(path("out"));
    EXPECT_EQ(runCli({"cluster", chartFolder(), "-m", "pp_chart", "-o", path("out")}).status, 3);
    EXPECT_EQ(run("pp_chart", {"-o", path("out"), "--rank_list", "0"}).status, 3);
    EXPECT_EQ(snapshotOf(path("out")), written);
    EXPECT_EQ(run("pp_chart", {"-o", path("out"), "--rank_list", "0", "--force"}).status, 0);
    EXPECT_THAT(QDir(chartFolder()).entryList(QDir::Dirs | QDir::NoDotAndDotDot), ElementsAre("rank0_ascend_pt"));

    const QJsonObject info = runCli({"info", path("job"), "--format", "json"}).json();
    ASSERT_EQ(run("pp_chart", {"-o", path("job")}).status, 0);
    EXPECT_EQ(runCli({"info", path("job"), "--format", "json"}).json(), info);
}

TEST_F(Recipes, ADualPipeScheduleNumbersItsMicroBatches) {
    const QString info = R"({"pp_type": "DualPipeV", "microbatch_num": 4})";
    writeMarkedRank(0, 18, info);
    writeMarkedRank(1, 13, info);
    EXPECT_THAT(run("pp_chart", {"-o", path("out")}).output, Not(mentions("DualPipeV")));
    EXPECT_EQ(labelsOf(0), "0:0 1:0 2:1 4:1 logits:2 4b:2 4w:2 5:2 logits:3 3F+5B:3 6F+0B:3 logits:4 6B:4 7F+1B:4 "
                           "logits:5 7B:5 2B:6 3B:6");
    EXPECT_EQ(labelsOf(1), "0:1 4:1 1:1 5:1 2F:3 4B:3 6F+0B:3 3F+5B:3 7F+1B:3 6B:5 2B:5 7B:6 3B:6");

    QDir(path("job/rank1_ascend_pt")).removeRecursively();
    writeMarkedRank(1, 2, info);
    EXPECT_THAT(run("pp_chart", {"-o", path("out")}).output, mentions("DualPipeV"));
    EXPECT_EQ(labelsOf(1), "FP:0 BP:1");
}

TEST_F(Recipes, NothingToAddIsSaidAndWritesNothing) {
    fixture::writeJob({.tensor = 2, .data = 1}, path("job"));
    for (const char* recipe : {"mstx2commop", "p2p_pairing", "pp_chart"})
        EXPECT_THAT(run(recipe, {"-o", path("out")}).output, mentions("Nothing was written"));
    EXPECT_FALSE(QDir(path("out")).exists());
}

} // namespace npulens
