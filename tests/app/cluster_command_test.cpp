#include "tests/support/cluster_fixture.h"
#include "tests/support/folder_watch.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"

#include <QJsonDocument>
#include <QProcess>

namespace npulens {
namespace {

using fixture::Export;

const QStringList textFiles{"cluster_communication.json", "cluster_communication_matrix.json",
                            "cluster_step_trace_time.csv", "communication_group.json"};

class ClusterCommand : public InFolder {
protected:
    Outcome run(const QStringList& options = {}) const {
        return runCli(QStringList{"cluster", "-d", path("job"), "-o", path("out")} + options);
    }
    QString output(const QString& name = {}) const { return path("out/cluster_analysis_output/" + name); }
    QStringList files() const {
        return QDir(output()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }
    QStringList filesOfFreshRun(const QStringList& options = {}) const {
        QDir(output()).removeRecursively();
        run(options);
        return files();
    }
    QByteArray query(const QString& sql) const {
        return runProgram(NPULENS_PYTHON,
                          {"-c",
                           "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchone())",
                           output("cluster_analysis.db"), sql})
            .output.trimmed();
    }
    QJsonValue json(const QString& name) const { return QJsonDocument::fromJson(readFile(output(name))).object(); }
};

} // namespace

TEST_F(ClusterCommand, WritesTheFormOfItsInputOrTheOneAskedFor) {
    fixture::writeJob({.tensor = 2, .data = 1}, path("job"));
    EXPECT_EQ(run({"--force", "--data_simplification"}).status, 0);
    EXPECT_EQ(files(), textFiles);
    EXPECT_TRUE(readFile(output("cluster_step_trace_time.csv")).startsWith("Step,Type,Index,Computing,"));
    fixture::writeJob({.tensor = 2, .data = 1}, path("job"), Export::Database);
    EXPECT_THAT(filesOfFreshRun(), ElementsAre("cluster_analysis.db"));
    EXPECT_EQ(filesOfFreshRun({"--source", "text"}), textFiles);
    EXPECT_EQ(filesOfFreshRun({"--write", "both"}), QStringList{"cluster_analysis.db"} + textFiles);
    EXPECT_THAT(filesOfFreshRun({"--write", "text", "-m", "communication_time"}),
                ElementsAre(textFiles[0], textFiles[2], textFiles[3]));
    EXPECT_EQ(filesOfFreshRun({"--write", "text", "-m", "communication_matrix"}), textFiles.mid(1));
    EXPECT_EQ(run({"-m", "slow_ranks"}).status, 2);
    EXPECT_EQ(runCli({"cluster", "-o", path("out")}).status, 2);
}

TEST_F(ClusterCommand, KeepsOtherFilesAndAFailureKeepsTheEarlierResult) {
    fixture::writeJob({.tensor = 2, .data = 1}, path("job"));
    writeFile(output("notes.txt"), "mine");
    ASSERT_EQ(run().status, 0);
    EXPECT_EQ(readFile(output("notes.txt")), "mine");
    const auto before = snapshotOf(output());
    // Files may not grow past a few kilobytes, as on a full disk.
    for (const QString form : {"text", "db"})
        EXPECT_EQ(runProgram("sh", {"-c", R"(trap "" XFSZ; ulimit -f 8; exec "$@")", "sh", cliProgram(), "cluster",
                                    path("job"), "-o", path("out"), "--write", form})
                      .status,
                  3);
    QDir().mkpath(output("cluster_analysis.db"));
    EXPECT_EQ(run({"--write", "both"}).status, 3);
    EXPECT_EQ(runCli({"cluster", path("absent"), "-o", path("out")}).status, 3);
    EXPECT_EQ(snapshotOf(output()), before);
}

TEST_F(ClusterCommand, KeepsFilesAndTablesThatItDoesNotWriteAnew) {
    fixture::writeJob({.tensor = 2, .data = 1}, path("job"));
    ASSERT_EQ(run({"--write", "both"}).status, 0);
    writeFile(output("recipe/result.csv"), "mine");
    fixture::SqlFile(output("cluster_analysis.db")).run("CREATE TABLE Recipe AS SELECT 42");
    const QByteArray links = query("SELECT count(*) FROM ClusterCommunicationMatrix");
    const QStringList before = files();
    for (const QString form : {"text", "db"})
        EXPECT_EQ(run({"--write", form, "-m", "communication_time"}).status, 0);
    EXPECT_EQ(files(), before);
    EXPECT_EQ(readFile(output("recipe/result.csv")), "mine");
    EXPECT_EQ(query("SELECT * FROM Recipe"), "42");
    EXPECT_GT(links.toInt(), 0);
    EXPECT_EQ(query("SELECT count(*) FROM ClusterCommunicationMatrix"), links);
    EXPECT_EQ(query("SELECT count(*) FROM ClusterStepTraceTime WHERE type = 'rank'"), "4");
}

TEST_F(ClusterCommand, ASummaryOfMoreRanksOrAnotherJobNeedsForce) {
    fixture::writeJob({.tensor = 2, .data = 1}, path("job"));
    ASSERT_EQ(run({"--rank", "0"}).status, 0);
    ASSERT_EQ(run({"--write", "both"}).status, 0);
    fixture::SqlFile(output("cluster_analysis.db")).run("CREATE TABLE Recipe AS SELECT 42");
    const auto before = snapshotOf(path("out"));
    const QByteArray matrix = readFile(output(textFiles[1]));
    EXPECT_THAT(run({"--rank", "0"}).errors, mentions("holds ranks that the new one would lack"));
    fixture::writeJob({.tensor = 2, .data = 1, .idle = [](int, int) { return 0.2; }}, path("job"));
    for (const QString form : {"text", "db"})
        EXPECT_THAT(run({"--write", form}).errors, mentions("another job"));
    EXPECT_EQ(snapshotOf(path("out")), before);

    ASSERT_EQ(run({"--force", "--write", "both", "-m", "communication_time"}).status, 0);
    EXPECT_THAT(files(), Not(Contains(textFiles[1])));
    EXPECT_EQ(readFile(output(textFiles[1] + ".replaced")), matrix);
    EXPECT_EQ(query("SELECT group_concat(name) FROM sqlite_master WHERE name LIKE '%Matrix%'"),
              "ClusterCommunicationMatrix_replaced");
    EXPECT_EQ(query("SELECT * FROM Recipe"), "42");
    EXPECT_EQ(run().status, 0);
}

#ifdef Q_OS_LINUX
TEST_F(ClusterCommand, TheOldOutputStaysUntilTheNewIsWhole) {
    fixture::writeJob({.tensor = 2, .data = 1}, path("job"));
    run();
    const auto before = snapshotOf(output());
    fixture::writeJob({.tensor = 2, .data = 2}, path("job"));
    const FolderWatch oldOutput(output());
    const FolderWatch parent(path("out"));
    ASSERT_EQ(run({"--force"}).status, 0);
    EXPECT_EQ(oldOutput.changes().value(0), "moved away");
    EXPECT_THAT(parent.changes().filter(" cluster_analysis_output"),
                UnorderedElementsAre("renamed to cluster_analysis_output", "moved away cluster_analysis_output"));
    EXPECT_NE(snapshotOf(output()), before);
}
#endif

TEST_F(ClusterCommand, TheNextRunClearsWhatAKillLeft) {
    fixture::writeJob({.tensor = 2, .data = 2}, path("job"));
    run();
    const auto whole = snapshotOf(output());
    const auto hasDraft = [this] {
        return !QDir(path("out"), ".*-writing-*", {}, QDir::Dirs | QDir::Hidden).entryList().isEmpty();
    };
    // A run may end between the sight of its draft and the kill.
    for (int tries = 0; !hasDraft(); ++tries) {
        ASSERT_LT(tries, 200);
        QProcess process;
        process.start(cliProgram(), {"cluster", path("job"), "-o", path("out"), "--force"});
        while (!hasDraft() && process.state() != QProcess::NotRunning)
            process.waitForFinished(1);
        process.kill();
        process.waitForFinished();
    }
    write("out/.cluster_analysis_output-writing-killed/lock", {});
    EXPECT_EQ(snapshotOf(output()), whole);
    EXPECT_EQ(filesOfFreshRun(), textFiles);
    EXPECT_THAT(QDir(path("out")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                ElementsAre("cluster_analysis_output"));
}

TEST_F(ClusterCommand, DeclaredMembersKeepTheirPlaceWhenARankIsMissing) {
    ASSERT_TRUE(QDir(fixture::writeJob({.tensor = 3, .data = 1}, path("job"))[1]).removeRecursively());
    EXPECT_THAT(run().errors, mentions("are missing: 1"));
    const QJsonObject step = json("cluster_communication_matrix.json")["(0, 1, 2)"]["step1"].toObject();
    EXPECT_THAT(step.value(step.keys().filter("Total Op Info").value(0)).toObject().keys(),
                ElementsAre("0-0", "0-1", "2-0", "2-2"));
}

TEST_F(ClusterCommand, CondensesMsprofsOperatorsIntoRows) {
    fixture::writeJob({.tensor = 2, .data = 1}, path("job"), Export::Msprof);
    ASSERT_EQ(run().status, 0);
    const QJsonObject step = json("cluster_communication_matrix.json")["(0, 1)"]["step"].toObject();
    const QString hash = '@' + step.keys().value(0).section('@', 1);
    EXPECT_THAT(step.keys().replaceInStrings(hash, ""),
                ElementsAre("Total Op Info", "allgather-bottom1", "allgather-bottom2", "allgather-bottom3",
                            "allgather-middle", "allgather-top1", "allgather-total"));
    for (const QString row : {"Total Op Info", "allgather-total"})
        EXPECT_EQ(step[row + hash]["0-1"]["Transit Size(MB)"].toDouble(), 12 * 8);
    EXPECT_THAT(step["allgather-top1" + hash]["0-1"]["Op Name"].toString(), mentions("hcom_allGather"));
}

TEST_F(ClusterCommand, IndicesAllowForContextParallelism) {
    for (const QString& capture : fixture::writeJob({.tensor = 4, .data = 2, .pipeline = 2, .steps = 1}, path("job")))
        writeFile(capture + "/profiler_metadata.json", R"({"distributed_args": {"tensor_model_parallel_size": 2,
            "context_parallel_size": "2", "data_parallel_size": 2.0, "pipeline_model_parallel_size": 2, "world_size": 16}})");
    run();
    const auto row = parseCsv(readFile(output("cluster_step_trace_time.csv"))).at(11);
    EXPECT_THAT((QStringList{row["Index"], row["DP Index"], row["PP Index"], row["TP Index"]}),
                ElementsAre("11", "0", "1", "1"));
}

TEST_F(ClusterCommand, WithoutCommunicationItNamesTheLevelAndDerivesStepTimes) {
    fixture::Kernel receive{"hcom_receive_", 300'000, "HCCL"};
    receive.gap = -100'000;
    fixture::writeMsprof({.steps = {{{"MatMul", 500'000}, receive}}}, path("job/PROF_1"));
    EXPECT_THAT(run().errors, mentions("Level1"));
    const auto row = parseCsv(readFile(output("cluster_step_trace_time.csv"))).at(0);
    EXPECT_EQ(row["Step"], "");
    EXPECT_EQ(row["Computing"], "500.0");
    EXPECT_EQ(row["Bubble"], "300.0");
    EXPECT_NEAR(row["Overlapped"].toDouble(), 100, 0.0011);
}

} // namespace npulens
