#include "core/import/assemble/run_choice.h"
#include "core/runs/run_listing.h"
#include "core/runs/run_trend.h"
#include "core/runs/run_watch.h"
#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/snapshot_fixture.h"
#include "tests/support/tuning_day.h"

#include <random>

namespace npulens {
namespace {

using fixture::captureAtHour;
using fixture::writeRunAtHour;
using RunState = RunEntry::State;

template <typename T>
std::vector<T> ofEachRun(const RunEntries& runs, T RunEntry::*member) {
    std::vector<T> values;
    values.reserve(runs.size());
    for (const RunEntry& run : runs)
        values.push_back(run.*member);
    return values;
}

class RunHistory : public InFolder {
protected:
    RunListing list(const QString& folder = "day", const QStringList& rules = {}, const LoadOptions& load = {},
                    const std::function<void(RunListing)>& onStage = {}) const {
        Progress progress;
        return listRuns(path(folder), {load, std::make_shared<const AdviceSettings>(AdviceSettings{loadRules(rules)})},
                        Notebook(path("notebook.sqlite")), progress, onStage);
    }

    Outcome cli(const QStringList& arguments, const QString& notebook = "notebook.sqlite") const {
        return runCapped(arguments, {"NPULENS_NOTEBOOK=" + path(notebook)});
    }

    QString idOf(const QString& place, const QString& run = {}) const {
        return runSelector(openProfile(path(place), {.run = run}).profile());
    }

    void pack(const QString& archive, const QString& folder) const {
        ASSERT_EQ(runProgram("tar", {"czf", path(archive), "-C", path(folder), "."}).status, 0);
    }
};

TEST_F(RunHistory, AnIdentityOutlastsNewerRunsMovesPackingAndLostRanks) {
    writeRunAtHour(path("day"), 1, 1'000'000);
    const QString id = idOf("day");
    writeRunAtHour(path("day"), 3, 1'000'000);
    EXPECT_NE(idOf("day"), id);
    EXPECT_EQ(idOf("day", "2"), id);
    EXPECT_EQ(openProfile(path("day"), {.run = id}).profile().run, 1);
    ASSERT_TRUE(QDir().rename(path("day/rank0_1_ascend_pt"), path("renamed")));
    EXPECT_EQ(idOf("renamed"), id);
    pack("sent.tar.gz", "renamed");
    EXPECT_EQ(idOf("sent.tar.gz"), id);
    EXPECT_EQ(failureOf([&] { idOf("day", id); }).code, "no-such-run");
}

TEST_F(RunHistory, DatabasesOfOneShapeDiffer) {
    for (const int hour : {1, 3})
        fixture::writeDatabase(captureAtHour(hour, 1'000'000), path(QString("day/%1_ascend_pt").arg(hour)));
    EXPECT_NE(idOf("day", "1").left(12), idOf("day", "2").left(12));
}

TEST_F(RunHistory, ATableWithoutRowsGivesNoIdentity) {
    for (const int hour : {1, 3}) {
        writeRunAtHour(path("day"), hour, 1'000'000);
        write(QString("day/rank0_%1_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv").arg(hour),
              "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n");
    }
    const QStringList ids = idsOf(list().runs);
    ASSERT_EQ(ids.size(), 2);
    EXPECT_NE(ids[0], ids[1]);
}

TEST_F(RunHistory, CopiesAreToldApartByTheirFolders) {
    writeRunAtHour(path("day/a"), 1, 1'000'000);
    writeRunAtHour(path("day/b"), 1, 1'000'000);
    for (const char* name : {"a", "b"}) {
        const Dataset again = openProfile(path("day"), {.run = idOf("day", name)});
        EXPECT_EQ(again.profile().runs[again.profile().run].name, name);
    }
}

TEST_F(RunHistory, AReloadFindsItsRunOrSaysThatItIsGone) {
    writeRunAtHour(path("day/a"), 1, 1'000'000);
    const LoadOptions again{.defaultRun = sameRunAs(openProfile(path("day")).profile())};
    writeRunAtHour(path("day/b"), 3, 2'000'000);
    EXPECT_EQ(columnOf(openProfile(path("day"), again), &KernelTable::duration)[0], 1'000'000);
    writeRunAtHour(path("day/a"), 1, 1'500'000);
    EXPECT_EQ(columnOf(openProfile(path("day"), again), &KernelTable::duration)[0], 1'500'000);
    QDir(path("day/a")).removeRecursively();
    EXPECT_EQ(failureOf([&] { openProfile(path("day"), again); }).code, "no-such-run");
}

TEST_F(RunHistory, AnUntidyFolderLosesNoRow) {
    writeRunAtHour(path("day/llama"), 1, 1'000'000);
    writeRunAtHour(path("day/llama"), 3, 1'000'000);
    writeRunAtHour(path("day/qwen"), 5, 2'000'000);
    writeRunAtHour(path("elsewhere"), 7, 3'000'000);
    pack("day/packed.tar.gz", "elsewhere");
    write("day/broken.zip", "no archive");
    write("day/other.7z", "packed otherwise");
    write("day/raw/host_1_20251010120000000_ascend_pt/FRAMEWORK/torch.op_range", "raw");
    write("day/junk/x_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv", "what,is\nthis,here\n");
    write("day/train.log", "no capture");

    for (const bool isCached : {false, true}) {
        std::map<QString, RunState> states;
        for (const RunEntry& run : list().runs) {
            states[run.name] = run.state;
            EXPECT_EQ(run.problem.isEmpty(), run.state == RunState::Read) << qPrintable(run.name) << isCached;
        }
        EXPECT_EQ(states, (std::map<QString, RunState>{{"llama/rank0_1_ascend_pt", RunState::Read},
                                                       {"llama/rank0_3_ascend_pt", RunState::Read},
                                                       {"qwen", RunState::Read},
                                                       {"packed.tar.gz", RunState::Read},
                                                       {"broken.zip", RunState::Unreadable},
                                                       {"other.7z", RunState::Unreadable},
                                                       {"raw/host_1_20251010120000000_ascend_pt", RunState::Unparsed},
                                                       {"junk/x_ascend_pt", RunState::Unreadable}}));
    }
}

TEST_F(RunHistory, ASummaryLendsItsRanksToNoOtherRun) {
    fixture::writeJob({.tensor = 2, .data = 2}, path("day/job"));
    writeRunAtHour(path("elsewhere"), 3, 1'000'000);
    write("day/traced/trace_view.json",
          readFile(path("elsewhere/rank0_3_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json")));
    for (const char* place : {"day/job", "day/apart", "day"}) {
        ASSERT_EQ(cli({"cluster", path("day/job"), "-o", path(place)}).status, 0);
        std::map<QString, std::size_t> ranks;
        for (const RunEntry& run : list().runs)
            ranks[run.name] = run.ranks.size();
        EXPECT_EQ(ranks, (std::map<QString, std::size_t>{{"job", 4}, {"traced", 1}})) << place;
        ASSERT_TRUE(QDir(path(place) + '/' + summaryFolderName).removeRecursively());
    }
}

TEST_F(RunHistory, ASnapshotIsNeitherThePreviousRunNorTheNewest) {
    writeRunAtHour(path("day/a"), 1, 1'000'000);
    fixture::writeSnapshots(path("snapshots"));
    write("day/end.pickle", readFile(path("snapshots/fragmented.pickle")));
    ASSERT_EQ(cli({"runs", path("day"), "--label", "first"}).status, 0);
    EXPECT_EQ(Notebook(path("notebook.sqlite")).notes().of(idOf("day/a")).label, "first");
    for (const bool isCached : {false, true}) {
        RunEntries runs = list().runs;
        ASSERT_THAT(ofEachRun(runs, &RunEntry::standing), ElementsAre(Standing::MemorySnapshot, Standing::Whole))
            << isCached;
        EXPECT_EQ(previousRun(runs, 0), std::nullopt);
        std::ranges::reverse(runs);
        EXPECT_EQ(previousRun(runs, 0), std::nullopt);
    }
}

TEST_F(RunHistory, DigestsKeepTheirRunsIdentityAndDate) {
    writeRunAtHour(path("elsewhere"), 1, 1'000'000);
    ASSERT_EQ(cli({"digest", path("elsewhere"), "-o", path("day/digested")}).status, 0);
    writeRunAtHour(path("day/later"), 3, 1'000'000);
    const RunEntries runs = list().runs;
    ASSERT_THAT(ofEachRun(runs, &RunEntry::name), ElementsAre("later", "digested"));
    EXPECT_EQ(runs[1].id, idOf("elsewhere"));
    EXPECT_EQ(runs[0].captured.value() - runs[1].captured.value(), 2 * 3'600'000'000'000);
}

TEST_F(RunHistory, ARunWithoutKernelTypesStaysInItsJobsTrend) {
    writeRunAtHour(path("day/a"), 1, 1'000'000);
    for (const int rank : {0, 1}) {
        fixture::Capture capture = captureAtHour(3, 2'000'000, rank);
        capture.kernelLabels = false;
        fixture::writeText(capture, path(QString("day/b/rank%1_ascend_pt").arg(rank)));
    }
    EXPECT_NEAR(trendOf(list().runs).steps.at(0).value().change, 1, 0.2);
}

TEST_F(RunHistory, AcceptedFindingsAreNoCleanBill) {
    fixture::Capture capture = captureAtHour(1, 1'000'000);
    for (std::vector<fixture::Kernel>& step : capture.steps)
        step.push_back({.type = "Sort", .duration = 1'000'000, .core = "AI_CPU"});
    fixture::writeText(capture, path("day/rank0_ascend_pt"));
    QByteArray text = "version: 1\nchecks:\n  aicpu-operator: {accept: [{ranks: 0, reason: Known.}]}\n";
    for (const QString& id : loadRules().checks.keys())
        text += id == "aicpu-operator" ? QByteArray() : QByteArray("  " + id.toUtf8() + ": {mute: true}\n");
    const RunFigures figures = list("day", {write("own.yaml", text)}).runs.at(0).figures;
    EXPECT_TRUE(figures.finding.in(Language::English).startsWith("Only accepted findings"));
}

TEST_F(RunHistory, AFileThatIsReadTwiceSharesTheCache) {
    writeRunAtHour(path("day"), 1, 1'000'000);
    const QString rules = write("own.yaml", "version: 1\nchecks: {frequent-aclnn: {mute: true}}\n");
    EXPECT_EQ(list("day", {rules}).runsRead, 1);
    EXPECT_EQ(list("day", {rules, rules}).runsRead, 0);
    EXPECT_EQ(loadRules({rules, rules}).usersFiles, QStringList{rules});
}

TEST_F(RunHistory, OnlyWhatHasChangedIsReadAgain) {
    writeRunAtHour(path("day/a"), 1, 1'000'000);
    writeRunAtHour(path("day/b"), 3, 2'000'000);
    const auto before = snapshotOf(path("day"));
    const RunListing first = list();
    EXPECT_EQ(first.runsRead, 2);
    EXPECT_EQ(snapshotOf(path("day")), before);
    const RunListing second = list();
    EXPECT_EQ(second.runsRead, 0);
    EXPECT_EQ(second.runs[0].figures.step, first.runs[0].figures.step);
    EXPECT_EQ(second.runs[0].captured, first.runs[0].captured);
    EXPECT_EQ(second.runs[0].figures.finding.in(Language::Chinese),
              first.runs[0].figures.finding.in(Language::Chinese));

    ASSERT_TRUE(QDir().rename(path("day/a"), path("day/moved")));
    writeRunAtHour(path("day/c"), 5, 3'000'000);
    const RunListing third = list();
    EXPECT_EQ(third.runsRead, 1);
    EXPECT_THAT(ofEachRun(third.runs, &RunEntry::name), ElementsAre("c", "b", "moved"));

    // Not the rank that gives the identity.
    fixture::writeText(captureAtHour(3, 4'000'000, 1), path("day/b/rank1_3_ascend_pt"));
    const RunListing fourth = list();
    EXPECT_EQ(fourth.runsRead, 1);
    EXPECT_NEAR(fourth.runs[1].figures.step.value().step.mean - first.runs[0].figures.step.value().step.mean, 1e6, 1e3);

    const QString rules = write("own.yaml", "version: 1\nchecks: {frequent-aclnn: {mute: true}}\n");
    EXPECT_EQ(list("day", {rules}).runsRead, 3);
    EXPECT_EQ(list("day", {rules}).runsRead, 0);
    edit("own.yaml", "true", "false");
    EXPECT_EQ(list("day", {rules}).runsRead, 3);
    EXPECT_EQ(list("day", {}, {.givenPeak = {.teraflops = 100}}).runsRead, 3);
}

TEST_F(RunHistory, AnotherBuildDoesNotTrustTheCache) {
    if (qEnvironmentVariableIsSet("NPULENS_EMULATED"))
        GTEST_SKIP() << "It would copy the script that starts the emulator, and not the program.";
    const Notebook notebook(path("notebook.sqlite"));
    writeRunAtHour(path("day"), 1, 1'000'000);
    const auto methodsAfter = [&](const QString& program) {
        runProgram("env", {"NPULENS_NOTEBOOK=" + notebook.path(), program, "runs", path("day")});
        return runProgram(NPULENS_PYTHON,
                          {"-c",
                           "import sqlite3, sys\n"
                           "print(len(set(sqlite3.connect(sys.argv[1]).execute('SELECT method FROM summaries'))))",
                           notebook.path()})
            .output.trimmed();
    };
    EXPECT_EQ(methodsAfter(cliProgram()), "1");
    EXPECT_EQ(methodsAfter(cliProgram()), "1");
    ASSERT_TRUE(QFile::copy(cliProgram(), path("npulens-cli")));
    EXPECT_EQ(methodsAfter(path("npulens-cli")), "2");
}

TEST_F(RunHistory, ALargeFolderShowsRowsBeforeItIsSearched) {
    for (int run = 0; run < 50; ++run)
        write(QString("day/%1/kernel_details.csv").arg(run),
              "Name,Type,Accelerator Core,Start Time(us),Duration(us)\na,A,AI_CORE,1," + QByteArray::number(run + 1) +
                  '\n');
    std::vector<std::size_t> sizes;
    EXPECT_EQ(
        list("day", {}, {}, [&sizes](const RunListing& stage) { sizes.push_back(stage.runs.size()); }).runs.size(), 50);
    ASSERT_THAT(sizes, Not(IsEmpty()));
    EXPECT_EQ(sizes.front(), 16);
}

TEST_F(RunHistory, APinFromAboveLeavesOtherFoldersTheirBaselines) {
    writeRunAtHour(path("all/monday/first"), 1, 2'000'000);
    writeRunAtHour(path("all/monday/second"), 3, 2'100'000);
    writeRunAtHour(path("all/tuesday/third"), 5, 2'200'000);
    writeRunAtHour(path("all/tuesday/fourth"), 7, 2'300'000);
    const auto pinnedIn = [this](const char* folder) {
        QStringList names;
        const QJsonObject listed = cli({"runs", path(folder), "--format", "json"}).json();
        for (const auto each : listed["tables"]["runs"].toArray())
            if (const QJsonObject run = each.toObject(); run["pinned"].toBool())
                names << run["name"].toString();
        return names.join(' ');
    };
    for (const auto& [folder, run] : {std::pair("all/monday", "first"), {"all/tuesday", "third"}, {"all", "second"}})
        ASSERT_EQ(cli({"runs", path(folder), "--run", run, "--pin"}).status, 0);
    EXPECT_EQ(pinnedIn("all"), "monday/second");
    EXPECT_EQ(pinnedIn("all/monday"), "second");
    EXPECT_EQ(pinnedIn("all/tuesday"), "third");
    ASSERT_EQ(cli({"runs", path("all/monday"), "--unpin"}).status, 0);
    EXPECT_EQ(pinnedIn("all/monday"), "");
}

TEST_F(RunHistory, TheCommandLabelsPinsAndHandsOver) {
    writeRunAtHour(path("day/first"), 1, 2'000'000);
    ASSERT_EQ(cli({"runs", path("day"), "--label", "before", "--note", "as it came", "--pin"}).status, 0);
    writeRunAtHour(path("day/second"), 3, 1'000'000);
    const QJsonObject listed = cli({"runs", path("day"), "--export", path("sent.sqlite"), "--format", "json"}).json();
    const QJsonValue second = listed["tables"]["runs"][0];
    const QJsonValue first = listed["tables"]["runs"][1];
    EXPECT_EQ(first["name"], "first");
    EXPECT_EQ(first["label"], "before");
    EXPECT_EQ(first["pinned"], true);
    EXPECT_EQ(first["ranks"], 2);
    // The fixture's day begins at 08:53:20 UTC.
    EXPECT_EQ(first["captured"].toString(), "2025-10-09T09:53:20Z");
    EXPECT_NEAR(first["step_ns"].toDouble() - second["step_ns"].toDouble(), 1e6, 10);
    EXPECT_EQ(second["trend"], "faster");
    EXPECT_TRUE(second["label"].isNull() && second["tokens"].isNull() && second["peak_memory_bytes"].isNull());

    for (const QString& run : {first["run"].toString(), QString("before"), QString("2"), QString("fir")})
        EXPECT_EQ(cli({"info", path("day"), "--run", run, "--format", "json"}).json()["run"], 2) << qPrintable(run);
    ASSERT_EQ(cli({"runs", path("day"), "--run", "second", "--label", "before"}).status, 0);
    EXPECT_EQ(cli({"info", path("day"), "--run", "before"}).status, 2);
    EXPECT_EQ(cli({"runs", path("day"), "--export", path("notebook.sqlite")}).status, 3);

    ASSERT_TRUE(QDir().rename(path("day"), path("their day")));
    const QJsonObject theirs =
        cli({"runs", path("their day"), "--import", path("sent.sqlite"), "--format", "json"}, "theirs.sqlite").json();
    for (const char* key : {"run", "label", "note", "pinned"})
        EXPECT_EQ(theirs["tables"]["runs"][1][key], first[key]) << key;

    // The newest has no identity yet, and the label must not land on the one before.
    write("their day/host_1_20301010120000000_ascend_pt/FRAMEWORK/torch.op_range", "raw");
    EXPECT_EQ(cli({"runs", path("their day"), "--label", "early"}).status, 2);
}

TEST_F(RunHistory, AReportTakesItsNamesAndBaselineFromTheNotebook) {
    writeRunAtHour(path("day/first"), 1, 2'000'000);
    ASSERT_EQ(cli({"runs", path("day"), "--label", "plain", "--note", "as it came", "--pin"}).status, 0);
    writeRunAtHour(path("day/second"), 3, 1'000'000);
    ASSERT_EQ(cli({"runs", path("day"), "--label", "fused"}).status, 0);
    const auto report = [this](const QStringList& options) {
        const Outcome outcome = cli(QStringList{"report", path("day"), "--lang", "en", "-o", path("a.html")} + options);
        return outcome.status == 0 ? QString(readFile(path("a.html"))) : outcome.errors;
    };
    EXPECT_THAT(report({}), testing::AllOf(mentions("<h1>fused vs plain</h1>"), mentions("as it came")));
    EXPECT_THAT(report({"--baseline-label", "old", "--baseline-note", ""}),
                testing::AllOf(mentions("<h1>fused vs old</h1>"), Not(mentions("as it came"))));
    EXPECT_THAT(report({"--no-baseline"}), mentions("<h1>fused</h1>"));
    EXPECT_THAT(report({"--no-baseline", "--tokens", "1000"}), mentions("--baseline is needed"));
    // A pinned run that lacks the chosen rank costs only the comparison.
    ASSERT_TRUE(QDir(path("day/first/rank1_1_ascend_pt")).removeRecursively());
    EXPECT_THAT(report({"--rank", "1"}), mentions("<h1>fused</h1>"));
}

TEST_F(RunHistory, TheWatchWaitsForEveryRankAndFile) {
    writeRunAtHour(path("day/a"), 1, 1'000'000);
    RunWatch watch(path("day"), std::nullopt);
    Progress progress;
    const auto lookTwice = [&] {
        EXPECT_THAT(watch.look(progress).arrivals, IsEmpty());
        return watch.look(progress).arrivals;
    };
    EXPECT_THAT(lookTwice(), IsEmpty());
    write("day/b/rank0_3_ascend_pt/FRAMEWORK/torch.op_range", "raw");
    EXPECT_THAT(lookTwice(), IsEmpty());
    fixture::writeText(captureAtHour(3, 1'000'000), path("day/b/rank0_3_ascend_pt"));
    EXPECT_THAT(lookTwice(), IsEmpty());

    writeRunAtHour(path("day/b"), 3, 1'000'000);
    const QString trace = "day/b/rank1_3_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json";
    const QByteArray whole = readFile(path(trace));
    QFile::remove(path(trace));
    EXPECT_THAT(lookTwice(), IsEmpty());
    write(trace, whole.first(whole.lastIndexOf("\"ts\"")));
    EXPECT_THAT(lookTwice(), IsEmpty());
    write(trace, whole);
    const std::vector<Arrival> arrivals = lookTwice();
    ASSERT_EQ(arrivals.size(), 1);
    EXPECT_EQ(arrivals[0].run.name + " after " + arrivals[0].previous.value().name, "b after a");
    EXPECT_TRUE(arrivals[0].seemsWhole);
    EXPECT_THAT(lookTwice(), IsEmpty());

    writeRunAtHour(path("elsewhere"), 5, 1'000'000);
    pack("day/c.tar.gz", "elsewhere");
    EXPECT_EQ(lookTwice().at(0).run.name, "c.tar.gz");
}

TEST_F(RunHistory, TheWatchGivesUpWaitingAndSaysSo) {
    writeRunAtHour(path("day/a"), 1, 1'000'000);
    RunWatch watch(path("day"), QSet<QString>{idOf("day")}, {});
    fixture::writeText(captureAtHour(3, 1'000'000), path("day/b/rank0_3_ascend_pt"));
    Progress progress;
    EXPECT_THAT(watch.look(progress).arrivals, IsEmpty());
    EXPECT_FALSE(watch.look(progress).arrivals.at(0).seemsWhole);
}

/// Adds a newer run, whose eight steps scatter by 1 %.
void addMadeUpRun(RunEntries& runs, const QString& name, double step, std::mt19937& random,
                  std::int64_t tokens = 1000) {
    std::vector<double> steps(8);
    std::ranges::generate(steps, [&] { return step * (1 + (static_cast<double>(random() % 2001) - 1000) / 57'735); });
    const Spread spread = spreadOfValues(steps);
    runs.insert(runs.begin(), RunEntry{.name = name,
                                       .id = name,
                                       .state = RunState::Read,
                                       .figures = {StepSpread{spread, spread}, StepTokens{tokens, 8}}});
    runs.front().figures.kernelTypes = {1, 2, 3};
}

TEST(RunTrend, MarksAStepAndADriftButNoNoise) {
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat
    RunEntries runs;
    for (int run = 0; run < 20; ++run)
        addMadeUpRun(runs, QString::number(run), run < 12 ? 100 : 95, random);
    const Trend trend = trendOf(runs);
    ASSERT_EQ(trend.levels.size(), 2);
    EXPECT_EQ(runs[trend.levels[1].front()].name, "12");
    EXPECT_NEAR(trend.steps[trend.levels[1].front()].value().change, -0.05, 0.01);

    runs.clear();
    for (int run = 0; run < 20; ++run)
        addMadeUpRun(runs, QString::number(run), 100 + 0.4 * run, random);
    EXPECT_GT(trendOf(runs).levels.size(), 1);
}

TEST(RunTrend, JudgesAsAComparisonDoes) {
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat
    RunEntries runs;
    addMadeUpRun(runs, "8 devices", 100, random);
    addMadeUpRun(runs, "16 devices", 60, random);
    runs.front().figures.tokens = StepTokens{1000, 16};
    runs.front().figures.profiler = {"Level2", ""};
    EXPECT_NEAR(trendOf(runs).steps[0].value().change, -0.4, 0.01);
    EXPECT_EQ(trendOf(runs).steps[0].value().verdict, Difference::Verdict::Real);
    runs.back().figures.profiler = {"Level0", ""};
    EXPECT_EQ(trendOf(runs).steps[0].value().verdict, Difference::Verdict::Unsure);
    EXPECT_TRUE(trendOf(runs).steps[0].value().hasOtherProfiler);
}

TEST(RunTrend, JudgesEachJobByItselfAndMoreTokensByTheToken) {
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat
    RunEntries runs;
    addMadeUpRun(runs, "llama/1/profile", 100, random);
    addMadeUpRun(runs, "qwen/1", 300, random);
    addMadeUpRun(runs, "llama/2/profile", 160, random, 2000);
    addMadeUpRun(runs, "qwen/2", 300, random);
    addMadeUpRun(runs, "qwen/cut short", 10, random);
    runs.front().state = RunState::Partial;
    const Trend trend = trendOf(runs);
    EXPECT_FALSE(trend.steps[0] || trend.steps[3] || trend.steps[4]);
    EXPECT_EQ(trend.steps[1].value().verdict, Difference::Verdict::Noise);
    EXPECT_TRUE(trend.steps[2].value().isPerToken);
    EXPECT_NEAR(trend.steps[2].value().change, -0.2, 0.01);
    EXPECT_EQ(previousRun(runs, 2), 4);

    addMadeUpRun(runs, "qwen/another model", 10, random);
    runs.front().figures.kernelTypes = {1, 8, 9};
    EXPECT_FALSE(trendOf(runs).steps[0]);
    runs.front().figures.kernelTypes = {1, 2, 9};
    EXPECT_TRUE(trendOf(runs).steps[0]);
}

} // namespace
} // namespace npulens
