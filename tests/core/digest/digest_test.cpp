#include "core/import/digest/column_file.h"
#include "core/workflows/shard.h"
#include "tests/support/json_tables.h"
#include "tests/support/same_answers.h"
#include "tests/support/sql_file.h"
#include "tests/support/tagger_job.h"

#include <random>

namespace npulens {
namespace {

class Digests : public InFolder {
protected:
    void SetUp() override { fixture::writeTaggerJob(path("job")); }

    /// The ranks whose digests were written.
    std::vector<qint64> digest(const QStringList& options = {}, const QString& from = "job") const {
        std::vector<qint64> written;
        for (const auto row :
             cliTables(QStringList{"digest", path(from), "-o", path("digests")} + options)["digests"].toArray())
            if (row.toObject()["written"].toBool())
                written.push_back(row.toObject()["rank"].toInteger());
        return written;
    }

    /// What an opened folder says that it has lost.
    QString losses() const {
        QStringList messages;
        const Dataset data = openProfile(path("digests"));
        for (const Diagnostic& each : data.profile().diagnostics)
            if (each.level == Diagnostic::Level::Loss)
                messages << each.code + ' ' + QFileInfo(each.file).fileName() + ' ' + english(each.cause);
        EXPECT_EQ(runCli({"digest", "--check", path("digests")}).status, messages.isEmpty() ? 0 : 3);
        return messages.join('\n');
    }

    /// Moves two of the ranks, as if they lay on a node's own disk.
    QString nodeWith(int firstRank) const {
        QString node = "node" + QString::number(firstRank);
        QDir().mkpath(path(node));
        for (const int rank : {firstRank, firstRank + 1})
            QDir().rename(path("job/rank%1_ascend_pt").arg(rank), path(node + "/rank%1_ascend_pt").arg(rank));
        return node;
    }
};

std::pair<std::int64_t, std::int64_t> shardUnder(const QString& variables, std::optional<std::int64_t> count = {}) {
    QProcessEnvironment environment;
    for (const QString& variable : variables.split(' ', Qt::SkipEmptyParts))
        environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
    const Shard shard = shardOfEnvironment(environment, count);
    return {shard.index, shard.count};
}

} // namespace

TEST_F(Digests, AnswerWithoutTheCapture) {
    digest();
    QDir().rename(path("job"), path("elsewhere"));
    for (const char* command : {"ops", "advise", "kernels", "path", "idle", "memory", "cluster"})
        expectSameAnswer({command, "PATH"}, path("elsewhere"), path("digests"));
    expectSameAnswer({"ops", "PATH", "--rank", "2", "--where", "type~mat"}, path("elsewhere"), path("digests"));
}

TEST_F(Digests, FollowRulesAndMarkersThatComeLater) {
    const QString renames = write("renames.yaml", "version: 1\nkernels: {communication: ['MatMul*', 'IndexPut*']}\n");
    digest();
    for (const char* command : {"info", "ops", "steps"})
        expectSameAnswer({command, "PATH", "--rules", renames}, path("job"), path("digests"));
    QDir(path("digests")).removeRecursively();
    digest({"--rules", renames});
    for (const char* command : {"info", "ops", "steps"})
        expectSameAnswer({command, "PATH"}, path("job"), path("digests"));
    expectSameAnswer({"steps", "PATH", "--step-marker", "aclnnGeluGrad"}, path("job"), path("digests"));
}

TEST_F(Digests, SayWhichFolderHoldsTheRawEventsAndFindItOnceCopied) {
    digest();
    const QJsonObject expected = cliTables({"host", path("job"), "--rank", "1"});
    QDir().rename(path("job"), path("elsewhere"));
    for (const QStringList& command : {QStringList{"host"}, {"flame", "--by", "host"}}) {
        const Outcome outcome = runCli(command + QStringList{path("digests"), "--rank", "1", "--lang", "en"});
        EXPECT_EQ(outcome.status, 3);
        EXPECT_THAT(outcome.errors, mentions("Copy " + path("job/rank1_ascend_pt") + " into " + path("digests")));
    }
    QDir().rename(path("elsewhere/rank1_ascend_pt"), path("digests/rank1_ascend_pt"));
    EXPECT_EQ(cliTables({"host", path("digests"), "--rank", "1"}), expected);
}

TEST_F(Digests, ASecondRunRedoesOnlyWhatIsMissingDamagedOrChanged) {
    const auto before = snapshotOf(path("job"));
    EXPECT_THAT(digest(), ElementsAre(0, 1, 2, 3));
    EXPECT_EQ(snapshotOf(path("job")), before);
    const auto first = snapshotOf(path("digests"));
    EXPECT_THAT(digest(), IsEmpty());
    QFile::remove(path("digests/rank-0.digest"));
    QFile::resize(path("digests/rank-3.digest"), 5000);
    EXPECT_THAT(digest({"--jobs", "1"}), ElementsAre(0, 3));
    EXPECT_EQ(snapshotOf(path("digests")), first);
    edit("job/rank2_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv", "IndexPut", "IndexPutV2");
    EXPECT_THAT(digest({"--shard", "1/2"}), IsEmpty());
    EXPECT_THAT(losses(), mentions("outdated-digest rank-2.digest"));
    EXPECT_THAT(digest(), ElementsAre(2));
    EXPECT_EQ(losses(), "");
}

TEST_F(Digests, ShardsShareTheRanksAndAMissingOneIsNamed) {
    EXPECT_THAT(digest({"--shard", "0/3"}), ElementsAre(0, 3));
    EXPECT_THAT(digest({"--shard", "2/3"}), ElementsAre(2));
    EXPECT_THAT(losses(), mentions("ranks are missing: 1."));
    EXPECT_EQ(runCli({"gate", path("job"), path("digests")}).status, 3);
    EXPECT_THAT(digest({"--shard", "1/3"}), ElementsAre(1));
    EXPECT_EQ(losses(), "");
    QFile::remove(path("digests/" + QDir(path("digests")).entryList({"index-*"}).front()));
    EXPECT_THAT(losses(), mentions("index of these ranks is missing"));
}

TEST_F(Digests, NodesDigestTheirOwnDisksAndASilentOneIsNamed) {
    const QJsonArray expected = runCli({"ops", path("job"), "--format", "json"}).json()["rows"].toArray();
    EXPECT_THAT(digest({"--node-local", "--shard", "1/2"}, nodeWith(2)), ElementsAre(2, 3));
    EXPECT_THAT(losses(), mentions("nodes of these tasks wrote nothing: 0."));
    EXPECT_THAT(digest({"--node-local", "--shard", "0/2"}, nodeWith(0)), ElementsAre(0, 1));
    EXPECT_EQ(losses(), "");
    EXPECT_EQ(runCli({"ops", path("digests"), "--format", "json"}).json()["rows"].toArray(), expected);
}

TEST_F(Digests, NodesThatShareOutTheirOwnDisksByMistakeLeaveAPartialResult) {
    digest({"--shard", "0/2"}, nodeWith(0));
    digest({"--shard", "1/2"}, nodeWith(2));
    EXPECT_THAT(losses(), mentions("ranks are missing: 1, 2."));
}

TEST_F(Digests, NoChangedByteGivesOtherNumbersInSilence) {
    digest();
    const QString file = path("digests/rank-1.digest");
    const QByteArray whole = readFile(file);
    const std::vector<Ns> durations = columnOf(openProfile(path("job")), &KernelTable::duration);
    std::mt19937 random(20);
    int noticed = 0;
    for (int round = 0; round < 30; ++round) {
        QByteArray changed = whole;
        changed[static_cast<qsizetype>(random() % whole.size())] ^= static_cast<char>(1 << random() % 8);
        writeFile(file, changed);
        const Dataset data = openProfile(path("digests"));
        if (data.profile().isPartial())
            noticed += static_cast<int>(diagnosticCodes(data).contains("damaged-digest"));
        else
            EXPECT_EQ(columnOf(data, &KernelTable::duration), durations);
    }
    EXPECT_GT(noticed, 5);
}

TEST_F(Digests, ANewerOneIsRefusedAndKept) {
    digest();
    for (const QString& name : {QString("rank-2.digest"), QDir(path("digests")).entryList({"index-*"}).front()}) {
        fixture::SqlFile(path("digests/" + name)).run("UPDATE digest SET format = format + 1");
        const QByteArray newer = readFile(path("digests/" + name));
        const Diagnostic refusal = failureOf([this] { openProfile(path("digests")); });
        EXPECT_EQ(refusal.code, "newer-digest");
        EXPECT_EQ(refusal.file, path("digests/" + name));
        EXPECT_EQ(runCli({"digest", path("job"), "-o", path("digests")}).status, 3);
        EXPECT_EQ(readFile(path("digests/" + name)), newer);
    }
}

TEST_F(Digests, ThoseOfAnotherCaptureAreNotReplaced) {
    digest();
    const auto first = snapshotOf(path("digests"));
    fixture::writeTaggerJob(path("other"));
    EXPECT_EQ(runCli({"digest", path("other"), "-o", path("digests")}).status, 3);
    EXPECT_EQ(runCli({"ops", path("other"), "-o", path("digests/rank-0.digest"), "--format", "csv"}).status, 3);
    EXPECT_EQ(snapshotOf(path("digests")), first);
    for (const char* inside : {"job", "job/rank0_ascend_pt/digests"})
        EXPECT_EQ(runCli({"digest", path("job"), "-o", path(inside)}).status, 3);
}

TEST_F(Digests, OutlastTheFilesThatTheyWereMadeFrom) {
    digest();
    const auto first = snapshotOf(path("digests"));
    ASSERT_TRUE(QFile::remove(path("job/rank2_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv")));
    const Outcome outcome = runCli({"digest", path("job"), "-o", path("digests"), "--lang", "en"});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.errors, mentions("gone or unreadable: 2."));
    EXPECT_EQ(snapshotOf(path("digests")), first);
    QFile::remove(path("digests/rank-2.digest"));
    EXPECT_THAT(digest(), ElementsAre(2));
}

TEST_F(Digests, ASmallerRunInTheSamePlaceDoesNotMixWithTheEarlierOne) {
    digest();
    const auto first = snapshotOf(path("digests"));
    nodeWith(2);
    for (const int rank : {0, 1})
        edit(QString("job/rank%1_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv").arg(rank), "IndexPut",
             "IndexPutV2");
    EXPECT_EQ(runCli({"digest", path("job"), "-o", path("digests")}).status, 3);
    EXPECT_EQ(snapshotOf(path("digests")), first);
}

TEST_F(Digests, DoNotHideTheCapturesInTheirFolder) {
    fixture::writeTaggerJob(path("runs/other"));
    EXPECT_EQ(runCli({"digest", path("job"), "-o", path("runs")}).status, 3);
    EXPECT_FALSE(QFile::exists(path("runs/rank-0.digest")));
}

TEST_F(Digests, OfARankThatWasNeverParsedDoNotPassTheCheck) {
    QDir(path("job/rank1_ascend_pt/ASCEND_PROFILER_OUTPUT")).removeRecursively();
    digest();
    EXPECT_THAT(losses(), mentions("rank1_ascend_pt"));
    EXPECT_TRUE(runCli({"digest", path("job"), "-o", path("digests"), "--format", "json"}).json()["partial"].toBool());
}

TEST_F(Digests, AReportKeepsOnlyTheLastNameOfTheirCapture) {
    fixture::writeTaggerJob(path("cluster/project/job"));
    QDir(path("cluster/project/job/rank1_ascend_pt/ASCEND_PROFILER_OUTPUT")).removeRecursively();
    digest({}, "cluster/project/job");
    QDir(path("cluster")).removeRecursively();
    ASSERT_EQ(runCli({"report", path("digests"), "-o", path("report.html")}).status, 0);
    EXPECT_TRUE(readFile(path("report.html")).contains("job/rank1_ascend_pt"));
    EXPECT_FALSE(readFile(path("report.html")).contains("cluster/project"));
}

TEST_F(Digests, OpenFromAParentAnArchiveOrAloneAndGiveWayToTheirCapture) {
    ASSERT_EQ(runCli({"digest", path("job"), "-o", path("job/small")}).status, 0);
    const Dataset both = openProfile(path("job"));
    EXPECT_EQ(both.profile().runs.size(), 1U);
    EXPECT_FALSE(both.profile().ranks.front().digested);
    ASSERT_EQ(runProgram("tar", {"-czf", path("small.tar.gz"), "-C", path("job"), "small"}).status, 0);
    EXPECT_EQ(stacksOf(openProfile(path("small.tar.gz"))), stacksOf(both));
    EXPECT_THAT(openProfile(path("job/small/rank-2.digest")).profile().rankIds(), ElementsAre(2));
}

// These files were written once and must open in every later version. The figures are sums over the capture's CSV
// files.
TEST(StoredDigests, OfFormatOneStillOpen) {
    const Dataset data = openProfile(NPULENS_SOURCE_DIR "/tests/core/digest/format-1");
    EXPECT_FALSE(data.profile().isPartial());
    const std::vector<KernelRef> kernels = selectKernels(data, {});
    EXPECT_EQ(kernels.size(), 54);
    EXPECT_EQ(totalDuration(data, kernels), 32'540'803);
    EXPECT_EQ(totalDuration(data, selectKernels(data, {.text = "type=IndexPut train.py"})), 11'420'400);
    EXPECT_EQ(data.profile().ranks.at(0).calls->calls.size(), 3);
}

TEST(DigestColumns, HoldAnyNumbers) {
    std::mt19937_64 random(7);
    for (int round = 0; round < 200; ++round) {
        std::vector<std::int64_t> numbers(random() % 40);
        std::uint64_t level = random();
        for (std::int64_t& number : numbers)
            number = static_cast<std::int64_t>(round % 2 == 0 ? level += random() % 999 : random() >> random() % 64);
        numbers.insert(numbers.end(), {INT64_MIN, INT64_MAX, -1});
        const QByteArray packed = packNumbers(numbers);
        std::vector<std::int64_t> unpacked(numbers.size());
        ASSERT_TRUE(unpackNumbers(packed, unpacked));
        EXPECT_EQ(unpacked, numbers);
        EXPECT_FALSE(unpackNumbers(packed.chopped(1), unpacked));
        EXPECT_FALSE(unpackNumbers(packed + '\0', unpacked));
    }
}

TEST(Shards, ComeFromTheLaunchersVariables) {
    using testing::Pair;
    const QString array = "SLURM_JOB_ID=9 SLURM_PROCID=0 SLURM_ARRAY_TASK_COUNT=4 ";
    EXPECT_THAT(shardUnder(""), Pair(0, 1));
    EXPECT_THAT(shardUnder(array + "SLURM_ARRAY_TASK_ID=3 SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_MAX=4"), Pair(2, 4));
    EXPECT_THAT(shardUnder(array + "SLURM_ARRAY_TASK_ID=6 SLURM_ARRAY_TASK_MAX=6 SLURM_ARRAY_TASK_STEP=2"), Pair(3, 4));
    EXPECT_THAT(shardUnder("SLURM_JOB_ID=9 SLURM_PROCID=0 SLURM_NTASKS=8"), Pair(0, 1)) << "a batch script";
    EXPECT_THAT(shardUnder("SLURM_JOB_ID=9 SLURM_PROCID=5 SLURM_NTASKS=16 SLURM_STEP_NUM_TASKS=8"), Pair(5, 8));
    EXPECT_THAT(shardUnder(array + "SLURM_ARRAY_TASK_ID=1 SLURM_PROCID=2 SLURM_STEP_NUM_TASKS=3"), Pair(5, 12));
    EXPECT_THAT(shardUnder("OMPI_COMM_WORLD_RANK=6 OMPI_COMM_WORLD_SIZE=7 SLURM_PROCID=1 SLURM_NTASKS=2"), Pair(6, 7));
    EXPECT_THAT(shardUnder("JOB_COMPLETION_INDEX=4", 5), Pair(4, 5));
    for (const QString& unclear : {QString("JOB_COMPLETION_INDEX=4"), QString("OMPI_COMM_WORLD_RANK=x"),
                                   array + "SLURM_ARRAY_TASK_ID=3 SLURM_ARRAY_TASK_MAX=8"})
        EXPECT_THROW(shardUnder(unclear), UsageError);
    for (const char* wrong : {"2/2", "-1/2", "1", "a/b", "0/0"})
        EXPECT_THROW(parseShard(wrong), UsageError);
}

} // namespace npulens
