#include "core/derive/cluster/resolve.h"
#include "core/import/assemble/timeline_loader.h"
#include "core/query/kernel_details.h"
#include "tests/core/import/capture_names.h"
#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"

#include <QJsonDocument>

// Odd but real kinds of input. Those that concern one reader are tested beside it.
namespace npulens {
namespace {

const QStringList stack{"a.py(1): f"};
const fixture::Capture twoKernels{.steps = {{{.duration = 700, .stack = stack}, {.duration = 900, .stack = stack}}}};

class FieldNotes : public InFolder {
protected:
    std::vector<Ns> durations(const QString& name = {}) const {
        return columnOf(openProfile(path(name)), &KernelTable::duration);
    }

    void changeEvents(const std::function<void(QJsonObject&)>& change) const {
        QJsonArray changed;
        for (const QJsonValueRef value : QJsonDocument::fromJson(readFile(path(results + "trace_view.json"))).array()) {
            QJsonObject event = value.toObject();
            change(event);
            if (!event.isEmpty())
                changed.append(event);
        }
        write(results + "trace_view.json", QJsonDocument(changed).toJson());
    }
};

} // namespace

TEST_F(FieldNotes, AMixedKernelsSecondTaskIsNoKernel) {
    fixture::writeDatabase(twoKernels, path("a_ascend_pt"));
    fixture::SqlFile(path(results + "ascend_pytorch_profiler_0.db"))
        .run("INSERT INTO TASK (startNs, endNs, connectionId, globalTaskId, taskType) SELECT startNs, endNs, "
             "connectionId, globalTaskId + 77000, taskType FROM TASK");
    EXPECT_THAT(durations(), ElementsAre(700, 900));
}

TEST_F(FieldNotes, IntermediateDatabasesAreIgnored) {
    fixture::writeMsprof(twoKernels, path("PROF_1"));
    write("PROF_1/device_0/sqlite/ascend_task.db", "");
    write("PROF_1/host/sqlite/api_event.db", "SQLite format 3");
    EXPECT_THAT(durations(), ElementsAre(700, 900));
    EXPECT_THAT(diagnosticCodes(openProfile(path())), IsEmpty());
}

TEST_F(FieldNotes, CapturesOfOneDeviceOrOneRankAreRunsAndNeverSummed) {
    fixture::Capture later{
        .steps = {{{.duration = 5}}}, .rank = std::nullopt, .start = twoKernels.start + 3'600'000'000'000};
    fixture::writeMsprof({.steps = twoKernels.steps, .rank = std::nullopt},
                         path("one/PROF_000001_20251009120000000_A"));
    fixture::writeMsprof(later, path("one/PROF_000001_20251009130000000_B"), "20251009130000");
    later.rank = 0;
    fixture::writeText(twoKernels, path("roles/actor/a_ascend_pt"));
    fixture::writeText(later, path("roles/rollout/a_ascend_pt"));
    for (const char* folder : {"one", "roles"}) {
        EXPECT_THAT(durations(folder), ElementsAre(5)) << folder;
        EXPECT_THAT(diagnosticCodes(openProfile(path(folder))), Contains("several-runs"));
    }
}

TEST_F(FieldNotes, RenamedFilesInAFlatFolderAreKnownByContent) {
    fixture::writeText(twoKernels, path("a_ascend_pt"));
    write("flat/表.csv", readFile(path(results + "kernel_details.csv")));
    write("flat/slow run.json", readFile(path(results + "trace_view.json")));
    EXPECT_THAT(stacksOf(openProfile(path("flat"))), ElementsAre(stack, stack));
}

TEST_F(FieldNotes, RankAndDeviceAreSeparateFacts) {
    for (const int rank : {1, 9}) {
        fixture::writeText({.steps = twoKernels.steps, .rank = std::nullopt, .device = 1},
                           path(QString("%1_ascend_pt").arg(10 - rank)));
        write(QString("%1_ascend_pt/profiler_info.json").arg(10 - rank),
              rank == 9 ? R"({"rank_id": "9"})" : R"({"rank_id": 1})");
    }
    const Dataset data = openProfile(path());
    EXPECT_THAT(data.profile().rankIds(), ElementsAre(1, 9));
    EXPECT_THAT(columnOf(data, &KernelTable::device), ElementsAre(1, 1, 1, 1));
}

TEST_F(FieldNotes, ARawRankIsNamedWithItsCommandAndTheRestOpens) {
    write("b_ascend_pt/FRAMEWORK/torch.op_range", "raw");
    write("b_ascend_pt/profiler_info_1.json", R"({"rank_id": 1})");
    EXPECT_THAT(english(failureOf([&] { durations(); }).message()), mentions("profiler.analyse("));
    fixture::writeText(twoKernels, path("a_ascend_pt"));
    EXPECT_THAT(durations(), ElementsAre(700, 900));
    EXPECT_THAT(diagnosticCodes(openProfile(path())), Contains("raw-capture"));
}

TEST_F(FieldNotes, ARankWithoutCommunicationFilesIsNamed) {
    const QStringList folders = fixture::writeJob({.tensor = 2, .data = 2}, path());
    ASSERT_TRUE(QFile::remove(folders[2] + "/ASCEND_PROFILER_OUTPUT/communication.json"));
    EXPECT_THAT(runCli({"advise", path()}).errors, mentions("leave them out: 2. Copy their communication.json"));
}

TEST_F(FieldNotes, AHostOnlyCaptureOpensAndSaysWhatToCapture) {
    write(results + "trace_view.json",
          R"([{"ph": "X", "cat": "cpu_op", "name": "aten::add", "pid": 1, "tid": 1, "ts": 5, "dur": 2}])");
    const Dataset data = openProfile(path());
    EXPECT_THAT(english(whyNoKernels(data, {})), mentions("ProfilerActivity.NPU"));
    EXPECT_THAT(runCli({"flame", path(), "--by", "host"}).output, mentions("aten::add 2000"));
}

TEST_F(FieldNotes, AReplayedKernelsStackSaysSo) {
    fixture::writeText({.steps = {{{.stack = stack, .graph = 3}}}, .stepMarkers = false}, path());
    EXPECT_THAT(runCli({"ops", path(), "--by", "stack"}).output, mentions("graph replay"));
    EXPECT_EQ(english(keyLabel(openProfile(path()), GroupKey::Step, {})), "Whole capture");
}

TEST_F(FieldNotes, ATraceRewrittenForPerfettoStillJoins) {
    fixture::writeText(twoKernels, path("a_ascend_pt"));
    std::map<qint64, int> ids;
    changeEvents([&ids](QJsonObject& event) {
        if (event.contains("ts"))
            event["ts"] =
                static_cast<double>(event["ts"].toString().remove('.').toLongLong() - twoKernels.start) / 1000;
        if (event.contains("id"))
            event["id"] = ids.try_emplace(event["id"].toInteger(), ids.size()).first->second;
    });
    const Dataset data = openProfile(path());
    EXPECT_THAT(stacksOf(data), ElementsAre(stack, stack));
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("shifted-trace"));
}

TEST_F(FieldNotes, AnEventAtTimeZeroIsNamedAndStretchesNothing) {
    fixture::writeText(twoKernels, path("a_ascend_pt"));
    edit(results + "trace_view.json", "[{",
         R"([{"ph": "X", "cat": "cpu_op", "name": "early", "pid": 1, "tid": 1, "ts": 0, "dur": 2}, {)");
    const Dataset data = openProfile(path());
    ASSERT_THAT(diagnosticCodes(data), ElementsAre("stray-times"));
    EXPECT_THAT(english(data.profile().diagnostics[0].cause), mentions("early"));
    EXPECT_FALSE(data.profile().isPartial());
    Progress progress;
    EXPECT_GE(loadTimeline(data.profile(), data.profile().ranks[0], progress).extent.start, twoKernels.start);

    const Dataset table = openProfile(write(
        "lone/kernel_details.csv",
        "Name,Task Type,Start "
        "Time(us),Duration(us)\nearly,AI_CORE,0,1\na,AI_CORE,1760000000000000,1\nb,AI_CORE,1760000000000005,1\n"));
    EXPECT_EQ(table.profile().ranks[0].stepTimes.at(0).total(), 6000);
    EXPECT_TRUE(table.profile().isPartial());
}

TEST_F(FieldNotes, AMatrixWithoutAStepBelongsToTheOnlyStep) {
    for (const QString& folder : fixture::writeJob({.tensor = 2, .data = 1, .steps = 1}, path()))
        edit(QDir(path()).relativeFilePath(folder) + "/ASCEND_PROFILER_OUTPUT/communication_matrix.json", "\"step1\"",
             "\"step\"");
    const Dataset data = openProfile(path());
    const auto& links = clusterOf(data.profile()).groups.at(0).links;
    EXPECT_THAT(links, testing::AllOf(Not(IsEmpty()), Each(testing::Field(&Link::step, 1))));
}

TEST_F(FieldNotes, ASummaryWithoutItsMatrixOpensAndStaysAsItIs) {
    fixture::writeJob({.tensor = 2, .data = 1}, path("job"));
    ASSERT_EQ(runCli({"cluster", path("job"), "-o", path("out"), "-m", "communication_time"}).status, 0);
    const auto before = snapshotOf(path());
    EXPECT_FALSE(clusterOf(openProfile(path("out")).profile()).groups.at(0).operations.empty());
    EXPECT_EQ(snapshotOf(path()), before);
}

TEST_F(FieldNotes, ImpossibleCountersAreShownFlaggedAndKeptOutOfAdvice) {
    const auto open = [this](double ratio) {
        fixture::writeText(
            {.steps = {{{.duration = 900'000, .busyRatio = ratio}, {"Cast", 900'000, "AI_CPU", {}, "0.25;17", "3"}}}},
            path());
        return openProfile(path());
    };
    // The fixture has ratios and no pipe times.
    EXPECT_EQ(adviceOf("operator-no-bound", open(0.3)).findings.size(), 1);
    const Dataset data = open(294.67);
    const PipeRatio ratio = pipeRatios(data, selectKernels(data, {})).at(0);
    EXPECT_TRUE(ratio.impossible);
    EXPECT_NEAR(ratio.mean, 294.67, 1e-3);
    for (const char* check : {"operator-no-bound", "cube-performance"})
        EXPECT_THAT(adviceOf(check, data).findings, IsEmpty()) << check;
    EXPECT_EQ(english(keyLabel(data, GroupKey::Dtype, {0, 1})), "0.25;17 → 3 (impossible values, as read)");
    EXPECT_THAT(runCli({"advise", path()}).output, testing::AllOf(mentions("Cast"), Not(mentions("has no AI Core"))));
}

TEST_F(FieldNotes, AMangledNameIsShownReadablyAndKept) {
    fixture::writeText({.steps = {{{.type = "_Z10add_customPhS_", .name = "_Z10add_customPhS_"}}}}, path());
    EXPECT_THAT(runCli({"ops", path()}).output, mentions("add_custom(unsigned char*, unsigned char*)"));
    EXPECT_THAT(runCli({"ops", path(), "--format", "json"}).output, mentions("_Z10add_customPhS_"));
}

TEST_F(FieldNotes, OtherFormatsAreNamedWithWhatIsSupported) {
    for (const char* file : {"old/aicore_intermediate_0_detail.csv", "op/OPPROF_2025/OpBasicInfo.csv"}) {
        write(file, "a,b\n1,2\n");
        const Diagnostic refusal = failureOf([&] { durations(QString(file).section('/', 0, 0)); });
        EXPECT_EQ(refusal.code, "unsupported-input");
        EXPECT_THAT(english(refusal.message()), mentions("kernel_details.csv"));
    }
}

} // namespace npulens
