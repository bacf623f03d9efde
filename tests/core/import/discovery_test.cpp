#include "tests/support/harness.h"
#include "tests/support/sample.h"
#include "tests/support/sql_file.h"

namespace npulens {
namespace {

constexpr Ns minute = 60'000'000'000;

/// One kernel, whose duration tells the captures apart.
fixture::Capture capture(std::optional<int> rank, Ns duration, Ns later = 0) {
    fixture::Capture result{.steps = {{{.duration = duration}}}, .rank = rank, .device = rank.value_or(0)};
    result.start += later;
    return result;
}

class Discover : public InFolder {
protected:
    std::vector<Ns> durations(const QString& name = {}, const LoadOptions& options = {}) const {
        return columnOf(openProfile(path(name), options), &KernelTable::duration);
    }
};

} // namespace

TEST_F(Discover, OpensFromAnyLevelAndCountsEachExportOnce) {
    for (const int rank : {0, 1}) {
        const QString folder = path(QString("job/host_%1_ascend_pt").arg(9 - rank));
        fixture::writeText(capture(rank, 100 + rank), folder);
        fixture::writeDatabase(capture(rank, 100 + rank), folder);
        fixture::writeMsprof(capture(rank, 100 + rank), folder + "/PROF_000001_20251009120000000_X");
    }
    EXPECT_THAT(durations(), ElementsAre(100, 101));
    EXPECT_THAT(durations("job/", {.ranks = {1}}), ElementsAre(101));
    for (const char* below : {"", "/ASCEND_PROFILER_OUTPUT", "/ASCEND_PROFILER_OUTPUT/kernel_details.csv",
                              "/ASCEND_PROFILER_OUTPUT/trace_view.json", "/PROF_000001_20251009120000000_X",
                              "/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_1.db"}) {
        const Dataset data = openProfile(path("job/host_8_ascend_pt") + below);
        EXPECT_THAT(columnOf(data, &KernelTable::duration), ElementsAre(101)) << below;
        EXPECT_THAT(data.profile().rankIds(), ElementsAre(1)) << below;
    }
}

TEST_F(Discover, ReadsTheSourceThatIsAskedFor) {
    fixture::writeText(capture(0, 100), path("a_ascend_pt"));
    EXPECT_EQ(failureOf([&] { durations({}, {Source::Database}); }).code, "no-profile");
    fixture::writeDatabase(capture(0, 200), path("a_ascend_pt"));
    EXPECT_THAT(durations({}, {Source::Text}), ElementsAre(100));
    EXPECT_THAT(durations({}, {Source::Database}), ElementsAre(200));
}

TEST_F(Discover, KeepsTheWindowsOfAScheduleApart) {
    for (const int rank : {0, 1}) {
        fixture::writeText(capture(rank, 100 + rank), path(QString("b%1_ascend_pt").arg(rank)));
        fixture::writeText(capture(rank, 200 + rank, minute), path(QString("a%1_ascend_pt").arg(rank)));
    }
    EXPECT_THAT(durations(), ElementsAre(200, 201));
    EXPECT_THAT(durations({}, {.run = "2"}), ElementsAre(100, 101));
    EXPECT_THAT(diagnosticCodes(openProfile(path())), ElementsAre("several-runs"));
    EXPECT_THROW(durations({}, {.run = "3"}), UsageError);
}

TEST_F(Discover, KeepsJobsInSiblingFoldersApartButJoinsHosts) {
    for (const int rank : {0, 1, 2, 3}) {
        fixture::writeText(capture(rank, 100 + rank),
                           path(QString("old/node%1/r%2_ascend_pt").arg(rank / 2).arg(rank)));
        fixture::writeText(capture(rank, 200 + rank, minute), path(QString("new/r%1_ascend_pt").arg(rank)));
    }
    EXPECT_THAT(durations({}, {.run = "old"}), ElementsAre(100, 101, 102, 103));
    EXPECT_THAT(durations(), ElementsAre(200, 201, 202, 203));
}

TEST_F(Discover, NamesMissingRanks) {
    for (const int rank : {0, 3})
        fixture::writeText(capture(rank, 100), path(QString("r%1_ascend_pt").arg(rank)));
    const Dataset data = openProfile(path());
    ASSERT_THAT(diagnosticCodes(data), ElementsAre("missing-ranks"));
    EXPECT_THAT(english(data.profile().diagnostics[0].cause), mentions("1, 2"));
}

TEST_F(Discover, TakesTheNewestOfRepeatedExports) {
    fixture::writeMsprof(capture(0, 100), path("PROF_1"), "20251009120000");
    fixture::writeMsprof(capture(0, 200), path("PROF_1"), "20251009130000");
    EXPECT_THAT(durations(), ElementsAre(200));
    EXPECT_THAT(diagnosticCodes(openProfile(path())), Contains("repeated-export"));
    EXPECT_THAT(durations("PROF_1/mindstudio_profiler_output/op_summary_20251009120000.csv"), ElementsAre(100));
}

TEST_F(Discover, JoinsSlicesAndNoticesAMissingOne) {
    const auto slice = [&](int number, const char* stamp, int duration) {
        write(QString("PROF_1/mindstudio_profiler_output/op_summary_slice_%1_%2.csv").arg(number).arg(stamp),
              QString("Op Name,Task Type,Task Start Time(us),Task Duration(us)\nk,AI_CORE,%1,%1\n")
                  .arg(duration)
                  .toUtf8());
    };
    slice(0, "20251009110000", 7);
    slice(1, "20251009110001", 8);
    slice(0, "20251009120000", 1);
    slice(1, "20251009120002", 2);
    EXPECT_THAT(durations(), ElementsAre(1000, 2000));
    slice(3, "20251009120003", 4);
    EXPECT_THAT(diagnosticCodes(openProfile(path())), Contains("missing-slices"));
}

TEST_F(Discover, TakesCoresFromTheTaskListAsCann9Needs) {
    fixture::writeMsprof(
        {.steps = {{{.core = "AI_CPU"}, {.core = "AI_VECTOR_CORE"}}}, .taskIdWrap = 1, .kernelLabels = false},
        path("PROF_1"));
    ASSERT_TRUE(QFile::remove(path("PROF_1/mindstudio_profiler_output/msprof_20251009120000.json")));
    EXPECT_THAT(textsOf(openProfile(path()), &KernelTable::core), ElementsAre("AI_CPU", "AI_VECTOR_CORE"));
}

TEST_F(Discover, OpensMindSporeAndMsprofDatabases) {
    fixture::writeDatabase(capture(2, 100), path("a_ascend_ms"));
    const QString results = path("a_ascend_ms/ASCEND_PROFILER_OUTPUT/");
    ASSERT_TRUE(QFile::rename(results + "ascend_pytorch_profiler_2.db", results + "ascend_mindspore_profiler_2.db"));
    EXPECT_EQ(openProfile(path()).profile().ranks.at(0).info.framework, "MindSpore");
    EXPECT_THAT(durations(), ElementsAre(100));

    write("PROF_1/msprof_20251009120000.db", readFile(results + "ascend_mindspore_profiler_2.db"));
    fixture::SqlFile(path("PROF_1/msprof_20251009120000.db")).run("DROP TABLE PYTORCH_API");
    EXPECT_THAT(durations("PROF_1"), ElementsAre(100));
    EXPECT_THAT(openProfile(path("PROF_1")).profile().rankIds(), ElementsAre(2));
}

TEST_F(Discover, ReadsPendingRowsOfADatabaseAndLeavesNoFile) {
    fixture::writeDatabase(capture(0, 100), path("odd #%? name_ascend_pt"));
    const QString file = path("odd #%? name_ascend_pt/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_0.db");
    const auto expectUntouched = [&](Ns duration) {
        const auto before = snapshotOf(path());
        EXPECT_THAT(durations(), ElementsAre(duration));
        EXPECT_EQ(snapshotOf(path()), before);
    };
    fixture::SqlFile(file).run("PRAGMA journal_mode = WAL");
    expectUntouched(100);
    fixture::SqlFile writer(file);
    writer.run("UPDATE TASK SET endNs = endNs + 11");
    expectUntouched(111);
}

TEST_F(Discover, ADamagedRankCostsOnlyItself) {
    for (const int rank : {0, 1})
        fixture::writeDatabase(capture(rank, 100 + rank), path(QString("r%1_ascend_pt").arg(rank)));
    const QString name = "r0_ascend_pt/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_0.db";
    write(name, readFile(path(name)).left(6000));
    const Dataset data = openProfile(path());
    EXPECT_THAT(columnOf(data, &KernelTable::duration), ElementsAre(101));
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("unreadable-file", "no-kernels"));
    EXPECT_TRUE(data.profile().isPartial());
}

TEST_F(Discover, TheBundledSampleIsWhatItsGeneratorWrites) {
    fixture::writeSample(path());
    auto bundled = snapshotOf(NPULENS_SOURCE_DIR "/resources/sample");
    bundled.remove("train.py");
    EXPECT_EQ(bundled, snapshotOf(path())) << "Run build/bin/npulens-make-sample resources/sample";
}

} // namespace npulens
