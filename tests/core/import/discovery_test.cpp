#include "tests/core/import/capture_names.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"

#include <filesystem>

namespace npulens {
namespace {

constexpr Ns minute = 60'000'000'000;
constexpr Ns hour = 60 * minute;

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

    /// The kernel table of a capture that lies elsewhere.
    static QByteArray tableOf(const fixture::Capture& other) {
        const QTemporaryDir folder;
        fixture::writeText(other, folder.path());
        return readFile(folder.filePath("ASCEND_PROFILER_OUTPUT/kernel_details.csv"));
    }

    /// Only its name and its table tell when it was made.
    void writeBare(const QString& folder, int rank, Ns duration, Ns later = 0) const {
        write(folder + "/ASCEND_PROFILER_OUTPUT/kernel_details.csv", tableOf(capture(rank, duration, later)));
        write(folder + QString("/profiler_info_%1.json").arg(rank), "{}");
    }

    void writeRaw(const QString& folder, std::optional<int> rank) const {
        write(folder + "/FRAMEWORK/torch.op_range", "raw");
        if (rank)
            write(folder + QString("/profiler_info_%1.json").arg(*rank), "{}");
    }

    /// Those of the level Loss.
    QStringList lostFiles() const {
        const Dataset data = openProfile(path());
        QStringList names;
        for (const Diagnostic& about : data.profile().diagnostics)
            if (about.level == Diagnostic::Level::Loss)
                names << QFileInfo(about.file).fileName();
        return names;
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

TEST_F(Discover, AStrayTableDisplacesNoCaptureWhereverItLies) {
    for (const int rank : {0, 1, 2, 3})
        fixture::writeText(capture(rank, 100 + rank), path(QString("node%1/r%2_ascend_pt").arg(rank / 2).arg(rank)));
    for (const char* folder :
         {"", "node0/", "node1/notes/", "node0/r0_ascend_pt/", "node0/r1_ascend_pt/ASCEND_PROFILER_OUTPUT/"}) {
        for (const char* name : {"notes.csv", "rank0.csv", "rank7_top.csv", "kernel_details.csv", "op_summary.csv",
                                 "kernel_details_20270101120000.csv"}) {
            const QString stray = QString(folder) + name;
            if (QFile::exists(path(stray)))
                continue;
            write(stray, tableOf(capture(0, 5, minute)));
            EXPECT_THAT(durations(), ElementsAre(100, 101, 102, 103)) << stray.toStdString();
            EXPECT_THAT(lostFiles(), IsEmpty());
            ASSERT_TRUE(QFile::remove(path(stray)));
        }
    }
    write("notes.csv", tableOf(capture(0, 5)));
    EXPECT_THAT(diagnosticCodes(openProfile(path())), ElementsAre("stray-file"));
    EXPECT_THAT(durations("notes.csv"), ElementsAre(5));
}

TEST_F(Discover, ARankOfWhichOnlyTheTableWasCopiedStillJoins) {
    fixture::writeText(capture(0, 100), path("r0_ascend_pt"));
    write("rank1/kernel_details.csv", tableOf(capture(1, 101)));
    EXPECT_THAT(durations(), ElementsAre(100, 101));
}

TEST_F(Discover, ATableOfAnotherCaptureNeverBeatsTheDatabase) {
    fixture::writeDatabase(capture(0, 50'000), path("a_ascend_pt"));
    write("flat/ascend_pytorch_profiler.db", readFile(path(results + "ascend_pytorch_profiler_0.db")));
    for (const QString& folder : QStringList{results, "a_ascend_pt/", "flat/"}) {
        for (const char* name : {"kernel_details.csv", "other.csv"}) {
            for (const Ns later : {Ns(0), hour}) {
                const QString stray = write(folder + name, tableOf(capture(0, 7000, later)));
                SCOPED_TRACE(stray.toStdString());
                EXPECT_THAT(durations(folder), ElementsAre(50'000));
                EXPECT_THAT(diagnosticCodes(openProfile(path(folder))), Contains("stray-file"));
                EXPECT_THAT(durations(folder + name), ElementsAre(7000));
                ASSERT_TRUE(QFile::remove(stray));
            }
        }
    }
    fixture::writeText(capture(0, 50'000), path("a_ascend_pt"));
    EXPECT_THAT(diagnosticCodes(openProfile(path("a_ascend_pt"))), IsEmpty());
}

TEST_F(Discover, ATableOfAnotherDayDisplacesNoTrace) {
    fixture::writeText(capture(0, 100), path("a_ascend_pt"));
    write("flat/trace.json", readFile(path("a_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json")));
    write("flat/notes.csv", tableOf(capture(0, 5, 24 * hour)));
    EXPECT_THAT(durations("flat"), ElementsAre(100));
}

TEST_F(Discover, CapturesHoursApartAreRunsAndMinutesApartAreRanks) {
    for (const Ns later : {20 * minute, 3 * hour}) {
        const QString job = QString::number(later);
        for (const int rank : {0, 1}) {
            const fixture::Capture made = capture(rank, 100 + rank, rank * later);
            const QString name = QString("/rank%1_ascend_pt").arg(rank);
            fixture::writeText(made, path(job + "/text" + name));
            fixture::writeDatabase(made, path(job + "/database" + name));
            writeBare(job + "/bare" + name, rank, 100 + rank, rank * later);
            write(job + QString("/traces/rank%1.json").arg(rank),
                  readFile(path(job + "/text" + name + "/ASCEND_PROFILER_OUTPUT/trace_view.json")));
        }
        for (const char* form : {"/text", "/database", "/bare", "/traces"})
            EXPECT_EQ(openProfile(path(job + form)).profile().runs.size(), later < hour ? 1 : 2) << form;
    }
}

TEST_F(Discover, HostsInOtherTimeZonesAreOneRun) {
    writeBare("a_1_20251009090000000_ascend_pt", 0, 100);
    writeBare("b_1_20251009170000000_ascend_pt", 1, 101);
    EXPECT_THAT(durations(), ElementsAre(100, 101));
}

TEST_F(Discover, CapturesThatDisagreeOnTheWorldsSizeAreRuns) {
    for (const int rank : {0, 1, 2}) {
        const QString folder = QString("r%1_ascend_pt").arg(rank);
        fixture::writeText(capture(rank, 100 + rank, rank * minute), path(folder));
        write(folder + "/profiler_metadata.json",
              QString(R"({"distributed_args": {"world_size": %1}})").arg(rank == 1 ? 8 : 4).toUtf8());
    }
    EXPECT_THAT(durations(), ElementsAre(100, 102));
    EXPECT_THAT(durations({}, {.run = "2"}), ElementsAre(101));
}

TEST_F(Discover, WhatCannotBeReachedIsNamedAndPartial) {
    writeBare("r0_ascend_pt", 0, 100);
    writeBare(QString("d/").repeated(12) + "r1_ascend_pt", 1, 101);
    write("r0_ascend_pt.zip", "where its neighbour came from");
    EXPECT_THAT(durations(), ElementsAre(100, 101));
    EXPECT_THAT(lostFiles(), IsEmpty());

    writeBare(QString("e/").repeated(40) + "r2_ascend_pt", 2, 102);
    write("r3_ascend_pt.tar.gz", "packed");
    EXPECT_THAT(lostFiles(), UnorderedElementsAre("e", "r3_ascend_pt.tar.gz"));
}

#ifdef Q_OS_LINUX
TEST_F(Discover, FoldersWithOtherEncodingsAndBrokenLinksAreNamedAndPartial) {
    writeBare("r0_ascend_pt", 0, 100);
    writeBare("r1_ascend_pt", 1, 101);
    const std::filesystem::path root = path().toStdString();
    std::filesystem::rename(root / "r1_ascend_pt", root / "caf\xe9");
    std::filesystem::create_directory(root / "empty\xe9");
    std::filesystem::create_symlink("unmounted", root / "r2_ascend_pt");
    EXPECT_THAT(lostFiles(), ElementsAre("caf%E9", "r2_ascend_pt"));
    // Qt cannot remove them either.
    std::filesystem::remove_all(root);
    std::filesystem::create_directory(root);
}
#endif

TEST_F(Discover, SaysWhenANewerCaptureIsNotParsed) {
    writeBare("h_1_20251009120000000_ascend_pt", 0, 100);
    writeRaw("h_2_20251008120000000_ascend_pt", 0);
    EXPECT_THAT(diagnosticCodes(openProfile(path())), ElementsAre("raw-capture"));
    for (const std::optional<int> rank : {std::optional<int>(), {0}, {1}}) {
        const QString newer = "h_3_20251009150000000_ascend_pt";
        writeRaw(newer, rank);
        const Dataset data = openProfile(path());
        const Diagnostics& all = data.profile().diagnostics;
        const auto about = std::ranges::find(all, QString("newer-unparsed"), &Diagnostic::code);
        ASSERT_NE(about, all.end());
        EXPECT_EQ(about->file, path(newer));
        EXPECT_THAT(english(about->nextStep), mentions("profiler.analyse("));
        EXPECT_FALSE(data.profile().isPartial());
        EXPECT_THAT(diagnosticCodes(openProfile(path(), {.run = "1"})), Each(QString("raw-capture")));
        ASSERT_TRUE(QDir(path(newer)).removeRecursively());
    }
}

TEST_F(Discover, ARawRankOfTheRunThatOpensIsALoss) {
    // The name is in local time, eight hours after the time that the parsed rank records.
    fixture::writeText(capture(0, 100), path("h_1_20251009165320000_ascend_pt"));
    writeRaw("h_2_20251009165321000_ascend_pt", 1);
    writeRaw("h_3_20251009165319000_ascend_pt", std::nullopt);
    EXPECT_THAT(lostFiles(),
                UnorderedElementsAre("h_2_20251009165321000_ascend_pt", "h_3_20251009165319000_ascend_pt"));
}

TEST_F(Discover, EnginesThatStartedTogetherAreOneRunForEachWindow) {
    for (const int window : {0, 1})
        for (const int engine : {0, 1, 2})
            for (const int rank : {0, 1})
                writeBare(QString("dp%1_pp0_tp%2_rank%2_7%1%2_20251009120%3%1%2000_ascend_pt")
                              .arg(engine)
                              .arg(rank)
                              .arg(window),
                          rank, 1000 * window + 10 * engine + rank + 1, window * minute);
    EXPECT_THAT(durations(), ElementsAre(1001, 1002, 1011, 1012, 1021, 1022));
    EXPECT_THAT(durations({}, {.run = "2"}), ElementsAre(1, 2, 11, 12, 21, 22));
    EXPECT_THAT(openProfile(path()).profile().rankIds(), ElementsAre(0, 1, 2, 3, 4, 5));
}

TEST_F(Discover, OnlyProcessesOfOneKindThatStartedTogetherAreEngines) {
    const auto runsOf = [this](const QString& one, const QString& other, Ns later) {
        const QString job = one + other;
        writeBare(job + '/' + one + "_ascend_pt", 0, 100);
        writeBare(job + '/' + other + "_ascend_pt", 0, 200, later);
        return openProfile(path(job)).profile().runs.size();
    };
    EXPECT_EQ(runsOf("host_7_20251009120000000", "host_8_20251009120001000", 0), 1);
    EXPECT_EQ(runsOf("host_7_20251009120000000", "host_7_20251009120001000", 0), 2);
    EXPECT_EQ(runsOf("host_7_20251009120000000", "host_8_20251009120100000", minute), 2);
    EXPECT_EQ(runsOf("actor_7_20251009120000000", "critic_8_20251009120000000", 0), 2);
    EXPECT_EQ(runsOf("dp0_rank0_7_20251009120000000", "dp1_rank0_8_20251009123000000", 30 * minute), 2);
}

} // namespace npulens
